"""Annotation and the rating study: the forms that people fill in, and the files they send back."""
