"""The recursive chunking parser of Collobert (2011): one network tags a tree level by level."""

from tagstudio.plugin import Parser, ParserSpec, Plugin, TrainingJob

BUNDLED = "chunk"


def _load(model: str | None) -> Parser:
    from tagstudio_builtins.chunk.parser import ChunkParser

    return ChunkParser(model or BUNDLED)


def _train(job: TrainingJob) -> None:
    from tagstudio_builtins.chunk.training import train

    train(job)


plugin = Plugin(
    parsers=(
        ParserSpec(
            name="chunk",
            summary="Penn trees, as levels of chunks",
            layers=("syntax",),
            load=_load,
            default_model=f"chunk/{BUNDLED}",
            pins=("tag",),
            train=_train,
            variants=(
                ("window", "Window network"),
                ("no-transitions", "No transitions"),
                ("no-history", "No history"),
                ("own-vectors", "New word vectors"),
            ),
        ),
    ),
)
