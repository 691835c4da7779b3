"""What the window asks of its parser's process, beyond one sentence's repair and odds."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice, takewhile
from pathlib import Path

from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.supertag import Supertag, read_supertag, with_marks
from tagstudio.model.syntax import Pin, Syntax
from tagstudio.operations import parsing, suggesting
from tagstudio.operations.sources import rules_of
from tagstudio.store import Project, SentenceView
from tagstudio.tag import HeadRules, derive
from tagstudio.tag.matching import Query
from tagstudio.tag.odds import Explanation
from tagstudio.tag.pins import pins_of

FOUND_AT_MOST = 60
_SURVEYED = 200  # sentences among which the least certain is sought


@dataclass(frozen=True, slots=True)
class Briefing:
    """What the parser's process must know first: the project's model, and its accepted work."""

    project: Path
    model: str | None
    serial: int  # a project that is opened again may have changed

    def __call__(self) -> None:
        parsing.choose_model(self.model)
        suggesting.recall(self.project)


def search_supertags(
    text: str, words: Sequence[str], token: int, others: Sequence[Supertag] = ()
) -> list[Supertag]:
    """Return the model's supertags and any others that match, the likeliest for the word first.

    Text that is itself a supertag comes before them all.
    """
    sheet, query = suggesting.score_sheet(words), Query(text)
    ranked = [sheet.supertags[tag] for tag in (-sheet.supertag_scores[token - 1]).argsort()]
    every = dict.fromkeys([*ranked, *suggesting.known_supertags(), *others])
    found = list(islice(filter(query.matches, every), FOUND_AT_MOST))
    with suppress(TagStudioError):
        if (typed := read_supertag(with_marks(text.strip()))).kind != "name":
            return list(dict.fromkeys([typed, *found]))
    return found


def why_not_supertag(
    syntax: Syntax, token: int, text: str, rules: HeadRules
) -> tuple[Supertag, Explanation]:
    """Explain the first supertag that a search finds."""
    found = search_supertags(text, derive(syntax, rules).words, token)
    if not found:
        raise EditRefused(f'No supertag of the grammar matches "{text}".')
    return found[0], suggesting.why_not(syntax, [Pin(token, found[0])])


def gold_of(view: SentenceView) -> Syntax | None:
    """Return the sentence's adjudicated, else imported, else accepted syntax."""
    ranks = {"adjudicated": 0, "imported": 1}
    vouched = [
        each
        for each in view.analyses
        if each.layer == "syntax" and (each.kind in ranks or each.status == "accepted")
    ]
    vouched.sort(key=lambda each: ranks.get(each.kind, 2))
    values = (each.value for each in vouched)
    return next((v for v in values if isinstance(v, Syntax) and v.tree and not v.unfinished), None)


def why_not_gold(gold: Syntax, rules: HeadRules) -> Explanation:
    """Explain why the parser, left to itself, does not choose this analysis."""
    derivation = derive(gold, rules)
    return suggesting.why_not(Syntax(gold.tree, derivation), pins_of(derivation))


def unchecked(path: Path, start: int, visited: Collection[str]) -> list[str]:
    """Return the ids of the next sentences whose syntax is neither accepted nor flagged."""
    with Project.open(path) as project:
        later, every = (project.stream("syntax", best=True, after=after) for after in (start, 0))
        found = (
            each.sentence_id
            for each in chain(later, takewhile(lambda each: each.number < start, every))
            if each.words
            if each.analysis.status in ("new", "in progress") and each.sentence_id not in visited
        )
        return list(islice(found, _SURVEYED))


def certainties(path: Path, ids: Sequence[str]) -> dict[str, float]:
    """Return the probability of each sentence's least certain word."""
    found, rules = {}, rules_of(path)
    with Project.open(path) as project:
        for view in project.views(ids):
            if syntax := view.sentence.syntax:
                derivation, found[view.id] = derive(syntax, rules), 0.0
                with suppress(TagStudioError):  # what cannot be weighed needs a look most
                    odds = suggesting.weigh(replace(syntax, derivation=derivation))
                    found[view.id] = min(odds.certainty(derivation))
    return found
