"""The recursive chunking parser of Collobert (2011): one network tags a tree level by level."""

from tagstudio.plugin import Deferred, ParserSpec, Plugin, ViewSpec

BUNDLED = "chunk"

plugin = Plugin(
    parsers=(
        ParserSpec(
            name="chunk",
            summary="Penn trees, as levels of chunks",
            layers=("syntax",),
            load=Deferred(f"{__name__}.parser:ChunkParser"),
            default_model=f"chunk/{BUNDLED}",
            pins=("tag",),
            train=Deferred(f"{__name__}.training:train"),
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
            trace=Deferred(f"{__name__}.tracing:trace"),
            parser="chunk",
        ),
    ),
)
