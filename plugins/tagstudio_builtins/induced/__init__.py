"""Grammar induction from raw text: Olney's (2007) latent semantic method, and ours."""

from tagstudio.plugin import CommandSpec, Deferred, Field, ParserSpec, Plugin, ViewSpec
from tagstudio_builtins.induced.variants import VARIANTS

BUNDLED = "induced"
SHORT = 10  # the most words of a sentence in the experiment

plugin = Plugin(
    parsers=(
        ParserSpec(
            name="induced",
            summary="dependencies and brackets, induced from raw text",
            layers=("syntax", "dependencies"),
            load=Deferred(f"{__name__}.parser:InducedParser"),
            default_model=f"induced/{BUNDLED}",
            pins=("head",),
        ),
    ),
    commands=(
        CommandSpec(
            "induce",
            "Induce a parser from raw text, without a treebank.",
            Deferred(f"{__name__}.commands:induce").load,
        ),
        CommandSpec(
            "induction",
            "Score every induced variant against the baselines.",
            Deferred(f"{__name__}.commands:induction").load,
        ),
    ),
    views=(
        ViewSpec(
            "induced",
            "Induced graph",
            "The weighted graph, each pair's substitute, and the cycle contractions.",
            Deferred(f"{__name__}.view:SearchTrace"),
            parser="induced",
            fields=(Field("variant", "Variant", "choice", options=tuple(VARIANTS)),),
        ),
        ViewSpec(
            "induce",
            "Induce a parser",
            "Induce a parser from raw text in any language that is written with spaces.",
            Deferred(f"{__name__}.pages:induce_for"),
            fields=(
                Field("raw", "Raw text", "files", hint="Plain text, or any corpus's words"),
                Field("folder", "Model folder", "new folder", hint="Default: among your models"),
            ),
        ),
        ViewSpec(
            "induction",
            "Induction scores",
            "Score Olney's variants and ours against the baselines, on treebanks' short sentences.",
            Deferred(f"{__name__}.pages:experiment_for"),
            fields=(
                Field("gold", "Treebanks", "files", hint="Default: this project"),
                Field("model", "Model folder", "folder", hint="Default: the bundled English one"),
                Field("words", "Most words", "choice", options=(str(SHORT), "20", "40", "any")),
                Field("punctuation", "Punctuation", "choice", options=("removed", "kept")),
            ),
        ),
    ),
)
