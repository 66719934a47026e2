"""From stories to the forms that people fill in, and from saved forms to their answers."""
