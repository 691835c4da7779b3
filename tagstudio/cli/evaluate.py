"""`tagstudio evaluate`: scores against gold annotation."""

from pathlib import Path
from typing import Annotated

import typer

from tagstudio.addresses import shown
from tagstudio.cli.shared import (
    Encoding,
    From,
    Grammar,
    Json,
    Reporter,
    print_json,
    progress_bar,
    read_options,
    say,
)

_NAMES = {
    "precision": "Bracket precision",
    "recall": "Bracket recall",
    "f1": "Bracket F1",
    "unlabelled_f1": "Unlabelled F1",
    "exact": "Exact match",
    "function_f1": "Function tag F1",
    "supertag": "Supertag accuracy",
    "uas": "UAS",
    "las": "LAS",
    "upos": "UPOS accuracy",
    "lemma": "Lemma accuracy",
    "role_precision": "Role precision",
    "role_recall": "Role recall",
    "role_f1": "Role F1, heads",
    "role_span_f1": "Role F1, spans",
    "predicate_f1": "Predicate F1",
    "sense": "Sense accuracy",
    "smatch_precision": "Smatch precision",
    "smatch_recall": "Smatch recall",
    "smatch": "Smatch F1",
}
_SMATCH_CONVENTION = (
    "Smatch counts concepts, roles and the top, under the best node mapping. Inverse roles are "
    "turned round and :mod is :domain-of; case, quotes and repeats are ignored; nothing is reified."
)


def evaluate(
    gold: Annotated[Path, typer.Argument(help="The file or project with the right analyses.")],
    system: Annotated[Path, typer.Argument(help="The file or project to score.")],
    format: From = None,
    encoding: Encoding = None,
    grammar: Grammar = None,
    json: Json = False,
) -> None:
    """Score trees, supertags, dependencies, roles and graphs against gold ones, in percent."""
    from tagstudio.operations import evaluating

    reporter = Reporter()
    with progress_bar("Scoring") as progress:
        options = read_options(format, encoding, grammar=grammar)
        result = evaluating.evaluate(gold, system, options, reporter, progress)
    if result.failed:
        say(f"Counted as wrong, having no analysis: {result.failed:,} of {result.sentences:,}.")
    for number in result.treeless:
        say(
            f"{shown(system)}: sentence {number} has an invalid derivation, "
            "so its brackets are missed."
        )
    if json:
        print_json({**result.scores, "sentences": result.sentences, "failed": result.failed})
    else:
        print(f"{'Sentences':<18}{result.sentences:>7,}")
        for key, value in result.scores.items():
            print(f"{_NAMES[key]:<18}{value:>7.2f}")
        if "smatch" in result.scores:
            say(_SMATCH_CONVENTION)
    reporter.exit()
