"""Training this parser, and beside it the dependency parser if the treebanks allow."""

from tagstudio.plugin import TrainingJob
from tagstudio.plugin.training import train_tasks
from tagstudio_builtins.dependencies.task import DependencyTask
from tagstudio_builtins.joint.task import JointTask


def train(job: TrainingJob) -> list[str]:
    return train_tasks(job, [JointTask, DependencyTask])
