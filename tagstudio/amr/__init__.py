"""Editing, checking and completing AMR graphs. Everything here is pure."""
