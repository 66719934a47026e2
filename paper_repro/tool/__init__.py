"""From a user's files and options to written highlights: the command and the Python call."""
