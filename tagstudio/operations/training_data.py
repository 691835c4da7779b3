"""The sentences that training reads: a project's trustworthy ones, and a held-out part."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

from tagstudio.model.sentence import Layer, Sentence
from tagstudio.model.tree import WRAPPERS
from tagstudio.operations.progress import Progress, tracked
from tagstudio.tag import HeadRules
from tagstudio.tag.rules import category_of

if TYPE_CHECKING:
    from tagstudio.store import Analysis

FEWEST = 30  # sentences to learn from; with fewer, the held-out ones would show nothing
_HELD_OUT, _MOST_HELD_OUT = 0.2, 200  # a share of the sentences, and a count
_UNRULED = 0.2  # of the branching phrases; English treebanks have a few in a hundred


def vouched(path: Path, imported: bool, progress: Progress) -> Iterator[Sentence]:
    """Yield a project's sentences with their accepted, and perhaps their imported, analyses."""
    from tagstudio.store.views import with_analyses

    for words, analyses in _vouched(path, imported, progress):
        yield with_analyses(Sentence(words), analyses)


def count_vouched(path: Path, imported: bool, progress: Progress) -> Counter[Layer]:
    return Counter(each.layer for _, found in _vouched(path, imported, progress) for each in found)


def _vouched(
    path: Path, imported: bool, progress: Progress
) -> Iterator[tuple[tuple[str, ...], list[Analysis]]]:
    """Proposals and work in progress are left out: a parser would only learn its own mistakes."""
    from tagstudio.store import Project  # training on files should not load SQLAlchemy

    def counts(analysis: Analysis) -> bool:
        kinds = ("adjudicated", "imported") if imported else ("adjudicated",)
        return analysis.status == "accepted" or (
            analysis.kind in kinds and analysis.status == "new"
        )

    with Project.open(path) as project:
        for view in tracked(project.views(), progress, project.count()):
            if view.bare.words and (analyses := list(filter(counts, view.shown.values()))):
                yield view.bare.words, analyses


def with_plentiful_layers(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Leave out the layers that too few sentences have."""
    counts = Counter(layer for sentence in sentences for layer in sentence.layers)
    scarce: dict[str, Any] = {layer: None for layer, count in counts.items() if count < FEWEST}
    return [kept for sentence in sentences if (kept := replace(sentence, **scarce)).layers]


def held_out(sentences: Sequence[Sentence]) -> tuple[list[Sentence], list[Sentence]]:
    """Split the sentences into those to train on and about a fifth to score on.

    A sentence's words decide, so as a project grows no model is scored on what an earlier one
    has seen, and a repeated sentence stays on one side.
    """
    lots = [crc32(" ".join(sentence.words).encode()) / 2**32 for sentence in sentences]
    by_layers: dict[frozenset[Layer], set[float]] = defaultdict(set)
    for sentence, lot in zip(sentences, lots, strict=True):
        by_layers[frozenset(sentence.layers)].add(lot)
    held: set[float] = set()
    for group in by_layers.values():
        count = max(sum(lot < _HELD_OUT for lot in group), len(group) // 10, 1)
        held.update(sorted(group)[: min(count, len(group) // 3, _MOST_HELD_OUT)])
    pairs = list(zip(sentences, lots, strict=True))
    return [s for s, lot in pairs if lot not in held], [s for s, lot in pairs if lot in held]


def unruled_phrases(sentences: Sequence[Sentence], rules: HeadRules) -> list[str]:
    """Return the commonest categories that have no head rule, if such phrases are many."""
    categories = Counter(
        category_of(node.label)
        for sentence in sentences[:2_000]
        if sentence.syntax and sentence.syntax.tree
        for node in sentence.syntax.tree.subtrees()
        if len(node.children) > 1 and node.label not in WRAPPERS
    )
    unruled = Counter({name: n for name, n in categories.items() if name not in rules.heads})
    is_many = unruled.total() > _UNRULED * categories.total()
    return [name for name, _ in unruled.most_common(5)] if is_many else []
