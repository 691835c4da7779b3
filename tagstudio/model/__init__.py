"""Frozen values and pure edits. Nothing here imports the rest of TAG Studio."""
