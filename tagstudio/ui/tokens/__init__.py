"""Editing tokens, and splitting, joining, adding and deleting sentences."""
