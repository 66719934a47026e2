"""The `coverage` system: guarded cuts and rewrites, chosen by an ILP for what they cover."""
