"""What the parsers that read supertags rather than words have in common."""
