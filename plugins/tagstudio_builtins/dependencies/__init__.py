"""A biaffine parser for Universal Dependencies, with tags, features and lemmas."""

from tagstudio.plugin import Deferred, ParserSpec, Plugin

BUNDLED = "accurate"

plugin = Plugin(
    parsers=(
        ParserSpec(
            name="dependencies",
            summary="dependency trees",
            layers=("dependencies",),
            load=Deferred(f"{__name__}.parser:BiaffineParser"),
            default_model=f"dependencies/{BUNDLED}",
            pins=("head", "label"),
            train=Deferred(f"{__name__}.training:train"),
        ),
    )
)
