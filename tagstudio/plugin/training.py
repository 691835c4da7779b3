"""For plugins that train: encoders, the training loop and export. Needs the `train` extra."""

from tagstudio.neural.export import export_network
from tagstudio.neural.layers import Biaffine, BiLSTMEncoder, composed_classifier, projection
from tagstudio.neural.models import write_vocabulary
from tagstudio.neural.training import IGNORED, Batch, Example, Network, fit

__all__ = [
    "IGNORED",
    "Batch",
    "BiLSTMEncoder",
    "Biaffine",
    "Example",
    "Network",
    "composed_classifier",
    "export_network",
    "fit",
    "projection",
    "write_vocabulary",
]
