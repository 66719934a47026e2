"""From files to stories: the readers, cleaning and sentence splitting."""
