"""Editing dependencies: arcs, the table of columns, pins and repair."""
