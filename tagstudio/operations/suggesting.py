"""Asking the parser about a sentence: its alternatives, its scores and its reasons."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path

from tagstudio.model.derivation import Derivation
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import Bracket, Pin, Syntax
from tagstudio.operations.parsing import default_parser
from tagstudio.operations.sources import rules_of
from tagstudio.plugin import Explanation, Odds, ScoreSheet
from tagstudio.store import Project
from tagstudio.store.views import HUMAN_KINDS
from tagstudio.tag import derive

_RECALLED = 100  # sentences; scoring more would hold up the first repair


def weigh(syntax: Syntax) -> Odds:
    return default_parser().weigh(syntax)


def best_parses(syntax: Syntax, count: int = 8) -> list[tuple[Syntax, float]]:
    return default_parser().best_parses(syntax, count)


def weigh_brackets(syntax: Syntax) -> list[tuple[Bracket, float]]:
    return default_parser().weigh_brackets(syntax)


def score_sheet(words: Sequence[str]) -> ScoreSheet:
    return default_parser().score_sheet(words)


def known_supertags() -> list[Supertag]:
    return default_parser().known_supertags()


def why_not(syntax: Syntax, wish: Sequence[Pin]) -> Explanation:
    return default_parser().explain(syntax, wish)


def learn(derivation: Derivation) -> None:
    """Learn from a sentence that has just been accepted."""
    default_parser().learn([derivation])


def recall(path: Path) -> None:
    """Forget any other project, and learn from this one's last accepted sentences."""
    rules = rules_of(path)
    with Project.open(path) as project:
        accepted = project.stream("syntax", kinds=HUMAN_KINDS, statuses=["accepted"], best=True)
        values = [found.analysis.value for found in deque(accepted, _RECALLED)]
        finished = [value for value in values if isinstance(value, Syntax) and not value.unfinished]
        default_parser().learn([derive(syntax, rules) for syntax in finished], afresh=True)
