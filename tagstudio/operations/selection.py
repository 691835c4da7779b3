"""Whose analyses an export takes, and what stands in for work that cannot be written."""

from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import chain

from tagstudio.addresses import shown
from tagstudio.formats import holds
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import LAYERS, Layer
from tagstudio.model.syntax import Syntax
from tagstudio.operations.annotators import is_disputed, refuse_if_blind
from tagstudio.store import (
    HUMAN_KINDS,
    Analysis,
    DocumentInfo,
    Project,
    SentenceView,
    Status,
    choose,
)


class Disagreement(TagStudioError):
    """Annotators differ, and nothing is adjudicated. Export again, naming one of `authors`."""

    def __init__(self, authors: Sequence[str], numbers: Sequence[int]) -> None:
        super().__init__(authors, numbers)
        self.authors, self.numbers = tuple(authors), tuple(numbers)

    def __str__(self) -> str:
        more = f" and {len(self.numbers) - 1:,} more" if len(self.numbers) > 1 else ""
        return (
            f"Annotators disagree on sentence {self.numbers[0]}{more}. "
            f"Say whose work to take with --author: {', '.join(self.authors)}."
        )


@dataclass(frozen=True, slots=True)
class Selection:
    layers: frozenset[Layer]  # those that anybody has analysed
    annotator: str  # whose annotation comes first
    author: str | None
    # Where the author is a model or a file, its layers hold its analyses or none, so that gold
    # never fills the gaps in a system's output.
    exclusive: frozenset[Layer]
    status: Status | None

    def settle(
        self,
        project: Project,
        documents: Sequence[DocumentInfo],
        format: str,
        numbers: Collection[int] | None = None,
    ) -> None:
        """Raise `Disagreement` unless it is clear whose work to write in this format."""
        if self.author:
            return
        rules = project.rules
        suspects = project.views(project.disputed(documents, list(LAYERS)))
        suspects = (view for view in suspects if numbers is None or view.number in numbers)
        disputed = [v for v in suspects if is_disputed(v, self._at_stake(v, format), rules)]
        if disputed:
            authors = {each.author for view in disputed for each in view.analyses if each.is_human}
            authors.update(*(view.dissenters for view in disputed))
            raise Disagreement(sorted(authors), sorted(view.number for view in disputed))

    def _at_stake(self, view: SentenceView, format: str) -> Set[Layer]:
        """Return the layers in which somebody's work on a sentence could be written."""
        layers = holds(format) or frozenset(LAYERS)
        if "dependencies" in layers and format != "up" and "dependencies" not in view.shown:
            layers |= {"syntax"}  # the derivation stands in
        if self.status is None:
            return layers
        return layers & {a.layer for a in view.analyses if a.is_human and a.status == self.status}

    def of(self, view: SentenceView, held: Collection[Layer]) -> dict[Layer, Analysis] | None:
        """Return the analyses to write, or None to leave the sentence out."""
        chosen = view.shown
        if self.author and view.bare.words:
            chosen = choose(filter(self._admits, view.analyses + view.deletions), self.annotator)
        if self.status is None:
            return chosen
        kept = {layer: each for layer, each in chosen.items() if each.status == self.status}
        deciding = chosen.keys() & held or chosen.keys()
        unanalysed = "flagged" if view.flagged_blanks else "new"
        return (
            kept if kept.keys() & deciding or (not chosen and self.status == unanalysed) else None
        )

    def _admits(self, analysis: Analysis) -> bool:
        return analysis.layer not in self.exclusive or analysis.author == self.author


def select(
    project: Project, documents: Sequence[DocumentInfo], author: str | None, status: Status | None
) -> Selection:
    everybody = project.contributions(documents)
    theirs = [each for each in everybody if each.author == author]
    if author and not theirs and author not in _dissenters(project, documents):
        known = ", ".join(sorted({each.author for each in everybody} - {""})) or "none"
        raise TagStudioError(
            f'{shown(project.path)} has no analyses by "{author}". Its authors: {known}.'
        )
    is_person = any(each.kind in HUMAN_KINDS for each in theirs)
    if is_person and author != project.annotator:
        refuse_if_blind(project)
    size = sum(each.size - each.broken for each in documents)
    # A few proposed roles must not turn a file of CoNLL-U into one of Universal Propositions.
    counting = (
        each
        for each in everybody
        if (each.layer, each.kind) != ("roles", "proposed") or each in theirs or each.count >= size
    )
    return Selection(
        layers=frozenset(each.layer for each in counting),
        annotator=author or project.annotator,
        author=author,
        exclusive=frozenset(each.layer for each in theirs if not is_person),
        status=status,
    )


def _dissenters(project: Project, documents: Sequence[DocumentInfo]) -> set[str]:
    disputed = project.views(project.disputed(documents, []))
    return {name for view in disputed for name in view.dissenters}


def versions(
    project: Project, view: SentenceView, chosen: dict[Layer, Analysis], keep_unfinished: bool
) -> Iterator[list[Analysis]]:
    """Yield the analyses to try writing: as they are, then with edited layers going back in time.

    A layer's past is its earlier values, and then what was imported or proposed.
    """
    current = dict(chosen)
    edited = [each for each in chosen.values() if each.is_human]
    for analysis in edited:
        if not keep_unfinished and _is_unfinished(analysis):
            current[analysis.layer] = next(_past(project, view, analysis), analysis)
    yield list(current.values())
    for analysis in edited:
        for earlier in _past(project, view, analysis):
            yield list((current | {analysis.layer: earlier}).values())


def _past(project: Project, view: SentenceView, analysis: Analysis) -> Iterator[Analysis]:
    earlier = (replace(analysis, encoded=each) for each in project.earlier_values(view, analysis))
    base = choose(
        (each for each in view.analyses if each.layer == analysis.layer and not each.is_human), ""
    )
    return (each for each in chain(earlier, base.values()) if not _is_unfinished(each))


def _is_unfinished(analysis: Analysis) -> bool:
    """Supertags from an unknown grammar never had a tree, and pass through as they are."""
    value = analysis.value
    return isinstance(value, Syntax) and value.unfinished and value.tree is not None
