"""The arc-eager parser of Kasai et al. (2017), which reads supertags and no words."""

from tagstudio.plugin import (
    Field,
    Parser,
    ParserSpec,
    Plugin,
    Request,
    Trace,
    TrainingJob,
    ViewSpec,
)

NAME = "arc-eager"


def _load(model: str | None) -> Parser:
    from tagstudio_builtins.arc_eager.parser import ArcEagerParser

    return ArcEagerParser(model)


def _train(job: TrainingJob) -> None:
    from tagstudio_builtins.arc_eager.training import train

    train(job)


def _trace(request: Request) -> Trace:
    from tagstudio_builtins.arc_eager.tracing import trace

    return trace(request)


plugin = Plugin(
    parsers=(
        ParserSpec(
            name=NAME,
            summary="TAG derivations from transitions over supertags",
            layers=("syntax",),
            load=_load,
            default_model=f"{NAME}/{NAME}",
            pins=("supertag", "head", "label"),
            train=_train,
        ),
    ),
    views=(
        ViewSpec(
            name=NAME,
            title="Arc-eager transitions",
            summary="The stack, the buffer and the scored actions of each hypothesis in the beam",
            trace=_trace,
            parser=NAME,
            fields=(Field("supertags", "Supertags", "choice", options=("predicted", "gold")),),
        ),
    ),
)
