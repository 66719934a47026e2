"""From a user's files to stories: formats, cleaning, sentences, and whose word each is."""
