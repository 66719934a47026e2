"""The study's data sets: CNN, DUC-2002 and the sample, and their splits."""
