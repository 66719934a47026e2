"""For our own systems: from a parse to what may be cut, and what a line leans on."""
