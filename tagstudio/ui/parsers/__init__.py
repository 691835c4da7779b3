"""The Parsers workspace: where a parser goes wrong, and why."""
