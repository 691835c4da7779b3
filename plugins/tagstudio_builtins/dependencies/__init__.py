"""A biaffine parser for Universal Dependencies, with tags, features and lemmas."""

from tagstudio.plugin import Parser, ParserSpec, Plugin, TrainingJob

_DEFAULT = "accurate"


def _load(model: str | None) -> Parser:
    from tagstudio_builtins.dependencies.parser import BiaffineParser

    return BiaffineParser(model or _DEFAULT)


def _train(job: TrainingJob) -> list[str]:
    from tagstudio.plugin.training import train_tasks
    from tagstudio_builtins.dependencies.task import DependencyTask
    from tagstudio_builtins.joint.task import JointTask

    return train_tasks(job, [DependencyTask, JointTask])


plugin = Plugin(
    parsers=(
        ParserSpec(
            name="dependencies",
            summary="dependency trees",
            layers=("dependencies",),
            load=_load,
            default_model=f"dependencies/{_DEFAULT}",
            pins=("head", "label"),
            train=_train,
        ),
    )
)
