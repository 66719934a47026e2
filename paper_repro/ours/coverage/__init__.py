"""Our system for ROUGE: from a story, through a predictor and an ILP, to highlights."""
