"""Comments on sentences and their analyses."""
