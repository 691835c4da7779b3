"""Editing the derived tree directly, and the layout that shows nothing else."""
