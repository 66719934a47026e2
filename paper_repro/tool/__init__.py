"""The table of systems, the Python call, the command and the HTML view."""
