"""From a story and its highlights to HTML, and the escaping that keeps text as text."""
