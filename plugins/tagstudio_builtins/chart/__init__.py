"""A chart parser after MICA (Bangalore et al. 2009), which reads ten supertags a word."""

from tagstudio.plugin import Deferred, ParserSpec, Plugin, ViewSpec

NAME = "chart"

plugin = Plugin(
    parsers=(
        ParserSpec(
            name=NAME,
            summary="TAG derivations from each word's ten best supertags",
            layers=("syntax",),
            load=Deferred(f"{__name__}.parser:ChartParser"),
            default_model=f"{NAME}/{NAME}",
            pins=("supertag", "head", "label"),
            train=Deferred(f"{__name__}.training:train"),
        ),
    ),
    views=(
        ViewSpec(
            NAME,
            "Chart",
            "The chart, whose cells open their items.",
            Deferred(f"{__name__}.view:trace"),
            NAME,
        ),
    ),
)
