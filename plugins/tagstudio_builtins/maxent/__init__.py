"""The baseline, as MICA has it: a maximum-entropy supertagger in front of the chart parser."""

from tagstudio.plugin import Parser, ParserSpec, Plugin, TrainingJob

NAME = "maxent"


def _load(model: str | None) -> Parser:
    from tagstudio_builtins.maxent.parser import MaxEntParser

    return MaxEntParser(model or NAME)


def _train(job: TrainingJob) -> None:
    from tagstudio_builtins.maxent.training import train

    train(job)


plugin = Plugin(
    parsers=(
        ParserSpec(
            name=NAME,
            summary="TAG derivations from a maximum-entropy supertagger",
            layers=("syntax",),
            load=_load,
            default_model=f"{NAME}/{NAME}",
            train=_train,
        ),
    )
)
