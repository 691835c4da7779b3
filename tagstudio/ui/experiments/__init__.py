"""The Models page: models, learning from corrections, and training."""
