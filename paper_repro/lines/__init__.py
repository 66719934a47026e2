"""What every system is given and gives back: limits, highlights, the cut and the solver."""
