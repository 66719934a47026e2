"""Beyond the paper: `briefing` for readers, `coverage` for ROUGE, and the rules they share."""
