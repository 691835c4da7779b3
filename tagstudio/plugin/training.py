"""For plugins that train: tasks, their layers and the trainer. Needs the `train` extra."""

from tagstudio.neural.corpus import runs_of
from tagstudio.neural.export import export_module, read_encoder, read_weights
from tagstudio.neural.layers import Biaffine, BiLSTM, ComposedClassifier, at_heads, projection
from tagstudio.neural.network import Head, best_device, half_precision, without_padding
from tagstudio.neural.quantised import rounded
from tagstudio.neural.tasks import Numbering, Task
from tagstudio.neural.training import Course
from tagstudio.plugin.trainer import train_course, train_tasks

__all__ = [
    "BiLSTM",
    "Biaffine",
    "ComposedClassifier",
    "Course",
    "Head",
    "Numbering",
    "Task",
    "at_heads",
    "best_device",
    "export_module",
    "half_precision",
    "projection",
    "read_encoder",
    "read_weights",
    "rounded",
    "runs_of",
    "train_course",
    "train_tasks",
    "without_padding",
]
