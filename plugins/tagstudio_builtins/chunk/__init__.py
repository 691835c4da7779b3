"""The recursive chunking parser of Collobert (2011): one network tags a tree level by level."""

from tagstudio.plugin import Parser, ParserSpec, Plugin, Request, Trace, TrainingJob, ViewSpec

BUNDLED = "chunk"


def _load(model: str | None) -> Parser:
    from tagstudio_builtins.chunk.parser import ChunkParser

    return ChunkParser(model or BUNDLED)


def _train(job: TrainingJob) -> None:
    from tagstudio_builtins.chunk.training import train

    train(job)


def _trace(request: Request) -> Trace:
    from tagstudio_builtins.chunk.tracing import trace

    return trace(request)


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
    views=(
        ViewSpec(
            name="chunk",
            title="Chunk levels",
            summary="The tags of each level, their lattice, and the winners of the max-pooling.",
            trace=_trace,
            parser="chunk",
        ),
    ),
)
