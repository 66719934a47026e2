"""The stages of the study, from `make` variables to a run's folder of scores and data."""
