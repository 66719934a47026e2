"""Ours, for readers, and the default: from a story to its main news and what best follows it."""
