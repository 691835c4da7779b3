"""Textual entailment from derivations alone, after Xu et al. (2017)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tagstudio.plugin import CommandSpec, Deferred, Field, Plugin, ViewSpec

if TYPE_CHECKING:
    from tagstudio_builtins.entailment.judging import Text
    from tagstudio_builtins.entailment.verdicts import Verdict

ARC_CHOICES = ("At the hypothesis's words", "All")


def entail(premise: Text, hypothesis: Text, parser: Any = None, best_only: bool = False) -> Verdict:
    """Judge two sentences, each a text, a list of words, or a derivation to use as it is."""
    from tagstudio_builtins.entailment.judging import Judge

    return Judge(parser, best_only=best_only)(premise, hypothesis)


plugin = Plugin(
    commands=(
        CommandSpec(
            "entail",
            "Say whether premises entail their hypotheses.",
            Deferred(f"{__name__}.command:entail").load,
        ),
    ),
    views=(
        ViewSpec(
            name="entailment",
            title="Entailment",
            summary="Whether one sentence's derivation holds all the relations of another's.",
            trace=Deferred(f"{__name__}.view:trace"),
            fields=(
                Field("premise", "Premise", hint="The baker who repaired the oven sold a cake."),
                Field("hypothesis", "Hypothesis", hint="The oven was repaired."),
                Field(
                    "pairs",
                    "File of pairs",
                    "file",
                    hint="Premise TAB hypothesis, a pair a line. An empty form shows the example.",
                ),
                Field("arcs", "Added arcs", "choice", options=ARC_CHOICES),
            ),
            is_quick=True,
        ),
    ),
)
