"""From a sentence to its parse: one adapter a parser, listed in `parsers.py`, and the cache."""
