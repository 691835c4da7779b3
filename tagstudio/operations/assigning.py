"""Dealing sentences out to annotators."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from tagstudio.model.errors import EditRefused
from tagstudio.operations.portions import read_numbers
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.store import Change, DocumentInfo, Project

Item = TypeVar("Item")


def deal(
    sentences: Sequence[Item], names: Sequence[str], overlap: float = 0, copies: int = 2
) -> dict[str, list[Item]]:
    """Share sentences out evenly, giving `overlap` percent of them to `copies` annotators each.

    Those are spread through the text and over the pairs. The rest go out in unbroken runs,
    which keeps their context.
    """
    if not names:
        raise EditRefused("Name the annotators.")
    if not 0 <= overlap <= 100:
        raise EditRefused("The overlap is a percentage, from 0 to 100.")
    if overlap and not 2 <= copies <= len(names):
        raise EditRefused(f"An overlap of {copies} annotators a sentence needs {copies} names.")
    count = len(sentences)
    doubled = max(bool(overlap and count), round(count * overlap / 100))
    shared = {index * count // doubled for index in range(doubled)}
    shares: dict[str, list[int]] = {name: [] for name in names}
    met: Counter[frozenset[str]] = Counter()
    for place in sorted(shared):
        team: list[str] = []
        while len(team) < copies:
            loads = {
                name: (len(shares[name]), sum(met[frozenset((name, each))] for each in team))
                for name in names
                if name not in team
            }
            team.append(min(loads, key=loads.__getitem__))
        met.update(map(frozenset, combinations(team, 2)))
        for name in team:
            shares[name].append(place)
    rest = [place for place in range(count) if place not in shared]
    least, extra = divmod(len(rest) + copies * doubled, len(names))
    busiest = sorted(names, key=lambda name: -len(shares[name]))[:extra]
    for name in names:
        room = least + (name in busiest) - len(shares[name])
        shares[name], rest = sorted(shares[name] + rest[:room]), rest[room:]
    return {name: [sentences[place] for place in places] for name, places in shares.items()}


def clean_names(names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(name.split()) for name in names))))


def _unassigned(
    project: Project, documents: Sequence[DocumentInfo] | None, numbers: str, progress: Progress
) -> list[str]:
    """Return the ids of the chosen sentences that have words and that nobody has been given."""
    wanted = _chosen(project, documents, numbers)
    wanted -= {each.number for each in project.assignments()}
    views = tracked(project.numbered(sorted(wanted)), progress, len(wanted))
    return [view.id for view in views if view.bare.words]


def assign(
    project: Project,
    names: Sequence[str],
    overlap: float = 0,
    copies: int = 2,
    documents: Sequence[DocumentInfo] | None = None,
    numbers: str = "",
    blind: bool | None = None,
    progress: Progress = no_progress,
) -> Change:
    """Deal out the chosen sentences that nobody has yet, in one undo step.

    If there are none, `blind` still says how these annotators work.
    """
    sentences = _unassigned(project, documents, numbers, progress)
    shares = deal(sentences, clean_names(names), overlap, copies)
    if not sentences and blind is None:
        raise EditRefused("None of these sentences is left to assign. Take some back first.")
    counts = ", ".join(f"{len(ids):,} to {name}" for name, ids in shares.items())
    return replace(project.assign(shares, blind), description=f"Sentences assigned: {counts}")


def take_back(
    project: Project,
    names: Collection[str],
    documents: Sequence[DocumentInfo] | None = None,
    numbers: str = "",
    progress: Progress = no_progress,
) -> Change:
    """Withdraw the sentences that these annotators have not begun."""
    wanted = _chosen(project, documents, numbers)
    shares: dict[str, list[str]] = {}
    for each in tracked(project.assignments(), progress):
        if each.annotator in names and each.status == "new" and each.number in wanted:
            shares.setdefault(each.annotator, []).append(each.sentence_id)
    if not shares:
        raise EditRefused(f"There is no unstarted sentence to take back from {', '.join(names)}.")
    counts = ", ".join(f"{len(ids):,} from {name}" for name, ids in shares.items())
    return replace(project.unassign(shares), description=f"Sentences taken back: {counts}")


def _chosen(project: Project, documents: Sequence[DocumentInfo] | None, numbers: str) -> set[int]:
    homes = project.documents() if documents is None else documents
    held = {number for home in homes for number in range(home.first, home.first + home.size)}
    return held & read_numbers(numbers, project.count()) if numbers.strip() else held
