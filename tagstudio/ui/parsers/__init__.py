"""The Errors page: where a parser goes wrong, and why."""
