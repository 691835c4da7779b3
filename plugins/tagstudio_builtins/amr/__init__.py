"""Drafts of AMR graphs: the guidelines as rules over our parses, corrected by small networks."""

from tagstudio.plugin import Parser, ParserSpec, Plugin, TrainingJob

BUNDLED = "amr"


def _load(model: str | None) -> Parser:
    from tagstudio_builtins.amr.parser import AmrParser

    return AmrParser(model or BUNDLED)


def _train(job: TrainingJob) -> None:
    from tagstudio_builtins.amr.training import train

    train(job)


plugin = Plugin(
    parsers=(
        ParserSpec(
            name="amr",
            summary="AMR graphs",
            layers=("graph",),
            load=_load,
            default_model=f"amr/{BUNDLED}",
            train=_train,
        ),
    )
)
