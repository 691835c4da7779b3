"""Supertag embeddings: their plot, neighbours and analogies."""
