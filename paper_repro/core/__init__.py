"""What all else shares: stories, parses, highlights, limits, errors, files and the solver."""
