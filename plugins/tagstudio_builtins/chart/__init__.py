"""A chart parser after MICA (Bangalore et al. 2009), which reads ten supertags a word."""

from tagstudio.plugin import Parser, ParserSpec, Plugin, Request, Trace, TrainingJob, ViewSpec

NAME = "chart"


def _load(model: str | None) -> Parser:
    from tagstudio_builtins.chart.parser import ChartParser

    return ChartParser(model)


def _train(job: TrainingJob) -> None:
    from tagstudio_builtins.chart.training import train

    train(job)


def _trace(request: Request) -> Trace:
    from tagstudio_builtins.chart.view import trace

    return trace(request)


plugin = Plugin(
    parsers=(
        ParserSpec(
            name=NAME,
            summary="TAG derivations from each word's ten best supertags",
            layers=("syntax",),
            load=_load,
            default_model=f"{NAME}/{NAME}",
            pins=("supertag", "head", "label"),
            train=_train,
        ),
    ),
    views=(ViewSpec(NAME, "Chart", "The chart, whose cells open their items", _trace, NAME),),
)
