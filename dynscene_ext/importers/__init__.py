"""Users' files to assets and robots."""
