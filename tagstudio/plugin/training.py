"""For plugins that train: tasks, their layers and the trainer. Needs the `train` extra."""

from tagstudio.neural.layers import Biaffine, ComposedClassifier, at_heads, projection
from tagstudio.neural.network import Head, without_padding
from tagstudio.neural.tasks import Numbering, Task
from tagstudio.plugin.trainer import train_tasks

__all__ = [
    "Biaffine",
    "ComposedClassifier",
    "Head",
    "Numbering",
    "Task",
    "at_heads",
    "projection",
    "train_tasks",
    "without_padding",
]
