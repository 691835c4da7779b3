"""Encoders, vocabularies, the training loop and model files.

`lexicons`, `models` and `running` work without torch; the other modules need the `train` extra.
"""
