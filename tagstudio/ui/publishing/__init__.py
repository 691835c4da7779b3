"""Exporting and copying the drawing in use, whichever workspace it is in."""
