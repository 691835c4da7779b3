"""The parsers that come with TAG Studio, written against its public plugin interface."""
