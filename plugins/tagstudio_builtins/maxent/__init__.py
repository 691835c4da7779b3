"""The baseline, as MICA has it: a maximum-entropy supertagger in front of the chart parser."""

from tagstudio.plugin import Deferred, ParserSpec, Plugin

NAME = "maxent"

plugin = Plugin(
    parsers=(
        ParserSpec(
            name=NAME,
            summary="TAG derivations from a maximum-entropy supertagger",
            layers=("syntax",),
            load=Deferred(f"{__name__}.parser:MaxEntParser"),
            default_model=f"{NAME}/{NAME}",
            train=Deferred(f"{__name__}.training:train"),
        ),
    )
)
