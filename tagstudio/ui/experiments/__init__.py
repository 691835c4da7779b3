"""The Experiments workspace: models, learning from corrections, and training."""
