"""From highlights and ratings to scores, intervals and a verdict on each claim."""
