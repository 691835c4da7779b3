"""Parsers side by side."""
