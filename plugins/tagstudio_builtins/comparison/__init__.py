"""The experiment of Kasai et al. (2017): each parser on gold and on predicted supertags."""

from tagstudio.plugin import CommandSpec, Deferred, Field, Plugin, ViewSpec

_SUMMARY = "Score the TAG parsers on a treebank, with gold and with predicted supertags."

plugin = Plugin(
    commands=(
        CommandSpec(
            "compare-parsers", _SUMMARY, Deferred(f"{__name__}.command:compare_parsers").load
        ),
    ),
    views=(
        ViewSpec(
            name="parser-comparison",
            title="Parser comparison",
            summary=_SUMMARY,
            trace=Deferred(f"{__name__}.view:trace"),
            fields=(
                Field("treebank", "Treebank", "file", hint="Gold trees. Default: this project"),
                Field("model", "Supertagger", "choice", options=("accurate", "fast")),
                Field("sentences", "Sentences", hint="Only the first so many. Default: all"),
            ),
        ),
    ),
)
