"""The joint parser of Kasai et al. (2018): tags, supertags and labelled arcs from one network."""

from tagstudio.plugin import Deferred, ParserSpec, Plugin

BUNDLED = "accurate"

plugin = Plugin(
    parsers=(
        ParserSpec(
            name="joint",
            summary="TAG derivations and Penn trees",
            layers=("syntax",),
            load=Deferred(f"{__name__}.parser:JointParser"),
            default_model=f"joint/{BUNDLED}",
            pins=("supertag", "head", "label"),
            train=Deferred(f"{__name__}.training:train"),
        ),
    )
)
