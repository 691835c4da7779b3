"""The experiment of Kasai et al. (2017): each parser on gold and on predicted supertags."""

from collections.abc import Callable

from tagstudio.plugin import CommandSpec, Field, Plugin, Request, Trace, ViewSpec

_SUMMARY = "Score the TAG parsers on a treebank, with gold and with predicted supertags."


def _command() -> Callable[..., None]:
    from tagstudio_builtins.comparison.command import compare_parsers

    return compare_parsers


def _trace(request: Request) -> Trace:
    from tagstudio_builtins.comparison.view import trace

    return trace(request)


plugin = Plugin(
    commands=(CommandSpec("compare-parsers", _SUMMARY, _command),),
    views=(
        ViewSpec(
            name="parser-comparison",
            title="Parser comparison",
            summary=_SUMMARY,
            trace=_trace,
            fields=(
                Field("treebank", "Treebank", "file", hint="Gold trees, such as MASC's test split"),
                Field("model", "Supertagger", "choice", options=("accurate", "fast")),
                Field("sentences", "Sentences", hint="All, or the first so many"),
            ),
        ),
    ),
)
