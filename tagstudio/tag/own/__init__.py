"""Parsing with grammars that people write, and combining their trees by hand."""
