"""Grammar induction from raw text: Olney's (2007) latent semantic method, and ours."""

from collections.abc import Callable

from tagstudio.plugin import (
    CommandSpec,
    Field,
    Parser,
    ParserSpec,
    Plugin,
    Request,
    Trace,
    ViewSpec,
)
from tagstudio_builtins.induced.variants import VARIANTS

BUNDLED = "induced"
SHORT = 10  # the most words of a sentence in the experiment


def _load(model: str | None) -> Parser:
    from tagstudio_builtins.induced.parser import InducedParser

    return InducedParser(model or BUNDLED)


def _induce() -> Callable[..., None]:
    from tagstudio_builtins.induced.commands import induce

    return induce


def _induction() -> Callable[..., None]:
    from tagstudio_builtins.induced.commands import induction

    return induction


def _trace_search(request: Request) -> Trace:
    from tagstudio_builtins.induced.view import SearchTrace

    return SearchTrace(request)


def _trace_inducing(request: Request) -> Trace:
    from tagstudio_builtins.induced.pages import induce_for

    return induce_for(request)


def _trace_experiment(request: Request) -> Trace:
    from tagstudio_builtins.induced.pages import experiment_for

    return experiment_for(request)


plugin = Plugin(
    parsers=(
        ParserSpec(
            name="induced",
            summary="dependencies and brackets, induced from raw text",
            layers=("syntax", "dependencies"),
            load=_load,
            default_model=f"induced/{BUNDLED}",
            pins=("head",),
        ),
    ),
    commands=(
        CommandSpec("induce", "Induce a parser from raw text, without a treebank.", _induce),
        CommandSpec("induction", "Score every induced variant against the baselines.", _induction),
    ),
    views=(
        ViewSpec(
            "induced",
            "Induced graph",
            "The weighted graph, each pair's substitute, and the cycle contractions.",
            _trace_search,
            parser="induced",
            fields=(Field("variant", "Variant", "choice", options=tuple(VARIANTS)),),
        ),
        ViewSpec(
            "induce",
            "Induce a parser",
            "Induce a parser from raw text in any language that is written with spaces.",
            _trace_inducing,
            fields=(
                Field("raw", "Raw text", "files", hint="Plain text, or any corpus's words"),
                Field("folder", "Model folder", "new folder", hint="Default: among your models"),
            ),
        ),
        ViewSpec(
            "induction",
            "Induction scores",
            "Score Olney's variants and ours against the baselines, on treebanks' short sentences.",
            _trace_experiment,
            fields=(
                Field("gold", "Treebanks", "files", hint="Trees or dependencies"),
                Field("model", "Model folder", "folder", hint="Default: the bundled English one"),
                Field("words", "Most words", "choice", options=(str(SHORT), "20", "40", "any")),
                Field("punctuation", "Punctuation", "choice", options=("removed", "kept")),
            ),
        ),
    ),
)
