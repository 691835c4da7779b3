"""Whose analyses a project holds, by the names under which they are compared."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tagstudio.analysis.disputes import agree
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import LAYERS, Layer
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.tag import HeadRules

if TYPE_CHECKING:
    from tagstudio.store import Analysis, Contribution, Found, Project, SentenceView

ADJUDICATED = "adjudicated"
_Result = TypeVar("_Result")


def on_project(
    path: Path,
    annotator: str | None,
    work: Callable[..., _Result],
    progress: Progress = no_progress,
) -> _Result:
    """Open a project as an annotator, perhaps in another process, and run `work` on it."""
    from tagstudio.store import Project  # comparing files should not load SQLAlchemy

    with Project.open(path, annotator=annotator) as project:
        return work(project, progress=progress)


def name_of(work: Analysis | Contribution) -> str:
    return work.kind if work.kind == ADJUDICATED else work.author or work.kind


def by_name(analyses: Iterable[Analysis], layer: Layer) -> dict[str, Analysis]:
    """Return a sentence's analyses, people's first. A name that has several keeps its latest."""
    own = sorted((a for a in analyses if a.layer == layer), key=lambda a: a.changed_at)
    latest = {name_of(each): each for each in own}
    return dict(sorted(latest.items(), key=lambda item: (item[1].kind != "annotated", item[0])))


def authors(project: Project) -> tuple[list[str], list[str]]:
    """Return the names that are compared unless others are chosen, and then all of them.

    Those are the annotators. With fewer than two, imported and attached files count as well.
    """
    refuse_if_blind(project)
    work = project.contributions(project.documents())
    people = {name_of(each) for each in work if each.kind == "annotated"}
    if len(people) < 2:
        # A parser proposes as "parser/model", and an attached file under a plain name.
        files = (each for each in work if each.kind != "proposed" or "/" not in each.author)
        people = set(map(name_of, files)) - {ADJUDICATED}
    return sorted(people), sorted(set(map(name_of, work)))


def rivals(
    project: Project, layer: Layer, names: Collection[str]
) -> Iterator[tuple[dict[str, Found], bool]]:
    """Yield each sentence's analyses by two or more of the names, and whether it is adjudicated."""
    for _, group in groupby(project.stream(layer, rivalled=True), key=lambda found: found.number):
        held = {found.analysis: found for found in group if found.words or layer == "graph"}
        named = by_name(held, layer)
        wanted = {name: held[named[name]] for name in sorted(named) if name in names}
        if len(wanted) > 1:
            yield wanted, is_settled(named)


def is_settled(named: dict[str, Analysis]) -> bool:
    return ADJUDICATED in named and named[ADJUDICATED].status == "accepted"


def differ(analyses: Sequence[Analysis], rules: HeadRules) -> bool:
    first, *others = analyses
    return any(
        other.encoded != first.encoded and not agree(first.value, other.value, rules)
        for other in others
    )


def refuse_if_blind(project: Project) -> None:
    if project.is_blind():
        raise TagStudioError(
            f"{project.annotator} is annotating blind, so other people's work is hidden."
        )


def is_disputed(view: SentenceView, layers: Iterable[Layer], rules: HeadRules) -> bool:
    """Whether annotators differ in more than the pins by which each reached an analysis."""
    for layer in layers:
        work = [a for a in (*view.analyses, *view.deletions) if a.layer == layer and a.is_human]
        if len(work) > 1 and all(each.kind != ADJUDICATED for each in work):
            kept = [each for each in work if each not in view.deletions]
            if kept and (kept != work or differ(kept, rules)):
                return True
    return bool(view.dissenters)


def cut_differently(project: Project) -> list[SentenceView]:
    """Return the first sentence of each passage whose tokens or splits are in dispute."""
    found, seen = [], set[str]()
    views = project.views(project.disputed(project.documents(), []))
    for view in sorted(views, key=lambda view: view.number):
        if view.id not in seen:
            found.append(view)
            seen.update(each.id for cut in project.cuts(view) for each in cut.views)
    return found


def open_disputes(
    project: Project, progress: Progress = no_progress
) -> list[tuple[int, Layer | None]]:
    """List what is left to adjudicate, in order. A dispute over tokens or splits has no layer."""
    names, _ = authors(project)
    rules = project.rules
    cuts = {view.number for view in cut_differently(project)}
    found: list[tuple[int, Layer | None]] = [(number, None) for number in cuts]
    for layer in LAYERS if len(names) > 1 else ():
        for named, is_adjudicated in rivals(project, layer, names):
            number = next(iter(named.values())).number
            progress(number, None)
            analyses = [each.analysis for each in named.values()]
            if not is_adjudicated and number not in cuts and differ(analyses, rules):
                found.append((number, layer))
    return sorted(found, key=lambda each: each[0])
