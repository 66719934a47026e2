"""From parsed stories and labels to the paper's scores: alignment, features and SVMs."""
