"""Encoders, vocabularies, the training loop and model files.

`vocabulary` and `models` run without torch; the other modules need the `train` extra.
"""
