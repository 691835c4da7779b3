"""The joint parser of Kasai et al. (2018): tags, supertags and labelled arcs from one network."""

from tagstudio.plugin import Parser, ParserSpec, Plugin, TrainingJob

_DEFAULT = "accurate"


def _load(model: str | None) -> Parser:
    from tagstudio_builtins.joint.parser import JointParser

    return JointParser(model or _DEFAULT)


def _train(job: TrainingJob) -> list[str]:
    from tagstudio.plugin.training import train_tasks
    from tagstudio_builtins.dependencies.task import DependencyTask
    from tagstudio_builtins.joint.task import JointTask

    return train_tasks(job, [JointTask, DependencyTask])


plugin = Plugin(
    parsers=(
        ParserSpec(
            name="joint",
            summary="TAG derivations and Penn trees",
            layers=("syntax",),
            load=_load,
            default_model=f"joint/{_DEFAULT}",
            pins=("supertag", "head", "label"),
            train=_train,
        ),
    )
)
