"""Drafts of AMR graphs: the guidelines as rules over our parses, corrected by small networks."""

from tagstudio.plugin import Deferred, ParserSpec, Plugin

BUNDLED = "amr"

plugin = Plugin(
    parsers=(
        ParserSpec(
            name="amr",
            summary="AMR graphs",
            layers=("graph",),
            load=Deferred(f"{__name__}.parser:AmrParser"),
            default_model=f"amr/{BUNDLED}",
            train=Deferred(f"{__name__}.training:train"),
        ),
    )
)
