"""The arc-eager parser of Kasai et al. (2017), which reads supertags and no words."""

from tagstudio.plugin import Deferred, Field, ParserSpec, Plugin, ViewSpec

NAME = "arc-eager"

plugin = Plugin(
    parsers=(
        ParserSpec(
            name=NAME,
            summary="TAG derivations from transitions over supertags",
            layers=("syntax",),
            load=Deferred(f"{__name__}.parser:ArcEagerParser"),
            default_model=f"{NAME}/{NAME}",
            pins=("supertag", "head", "label"),
            train=Deferred(f"{__name__}.training:train"),
        ),
    ),
    views=(
        ViewSpec(
            name=NAME,
            title="Arc-eager transitions",
            summary="The stack, the buffer and the scored actions of each hypothesis in the beam.",
            trace=Deferred(f"{__name__}.tracing:trace"),
            parser=NAME,
            fields=(Field("supertags", "Supertags", "choice", options=("predicted", "gold")),),
        ),
    ),
)
