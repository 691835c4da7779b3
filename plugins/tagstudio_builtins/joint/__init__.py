"""The joint parser of Kasai et al. (2018): tags, supertags and labelled arcs from one network."""

from tagstudio.plugin import Parser, ParserSpec, Plugin, TrainingJob

_DEFAULT = "fast"


def _load(model: str | None) -> Parser:
    from tagstudio_builtins.joint.parser import JointParser

    return JointParser(model or _DEFAULT)


def _train(job: TrainingJob) -> None:
    from tagstudio_builtins.joint.training import train

    train(job)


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
