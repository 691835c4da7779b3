"""Cutting a tree into one fragment for each edge of a DAG (after Galley et al. 2004).

Each node has one primary incoming edge, and these form a spanning tree. A primary edge takes the
highest constituents that cover the words aligned below it and none aligned elsewhere. Any other
edge takes a word that is aligned to it, or nothing. Where a node has no such constituents it is
fused with its parent, which writes its words.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from tagstudio.dag.graphs import ROOT_EDGE, Dag, EdgeId
from tagstudio.dag.rules import Fragment, Phrase, Repeat


@dataclass(frozen=True, slots=True)
class Alignment:
    """Words count from 0, and each belongs to at most one node or edge."""

    words: Mapping[int, Sequence[int]]  # by node
    primary: Sequence[EdgeId]  # by node
    pronouns: Mapping[EdgeId, int] = field(default_factory=dict)  # of the other edges


class Cut(NamedTuple):
    """What one edge writes. Its variables are positions among the edges of its target."""

    fragment: Fragment
    words: range = range(0)
    label: str = ""  # of its constituent; "" if it is silent or fused


@dataclass(eq=False, slots=True)
class _Item:
    """A constituent or a word."""

    value: Phrase | Repeat | str | int
    parent: _Item | None
    start: int
    end: int = 0
    children: list[_Item] = field(default_factory=list)


class _Extent(NamedTuple):
    first: int
    last: int
    words: int


_Run = list[_Item]  # sisters side by side


def cut(dag: Dag, tree: Fragment, alignment: Alignment) -> dict[EdgeId, Cut]:
    """Return a cut for every edge. Put together, their fragments are the tree."""
    cutter = _Cutter(dag, tree, alignment)
    cuts = {edge: Cut(()) for edges in dag.incoming() for edge in edges}
    runs = {ROOT_EDGE: cutter.top.children}
    for node, edge in enumerate(alignment.primary):
        if run := runs.get(edge):
            below = cutter.runs_below(node, run)
            runs |= {(node, position): each for position, each in below.items()}
            holes = {each[0]: (position, len(each)) for position, each in below.items()}
            silent = (p for p in range(len(dag.nodes[node].arcs)) if p not in below)
            fragment = (*silent, *_fragment(run, holes))
            label = "" if node in cutter.fused else _label(run)
            cuts[edge] = Cut(fragment, range(run[0].start, run[-1].end), label)
        else:
            cuts[edge] = Cut(tuple(range(len(dag.nodes[node].arcs))))
    for edge in alignment.pronouns.keys() & runs.keys():
        run = runs[edge]
        cuts[edge] = Cut(_fragment(run, {}), range(run[0].start, run[-1].end), _label(run))
    return cuts


class _Cutter:
    def __init__(self, dag: Dag, tree: Fragment, alignment: Alignment) -> None:
        self.leaves: list[_Item] = []
        self.top = self._index(Phrase("", tree), None)
        taken = {*alignment.pronouns.values(), *(w for ws in alignment.words.values() for w in ws)}
        self.aligned_before = [0, *accumulate(word in taken for word in range(len(self.leaves)))]
        self.runs: defaultdict[int, dict[int, _Run]] = defaultdict(dict)  # by node, then position
        self.fused: set[int] = set()
        extents: defaultdict[int, list[_Extent]] = defaultdict(list)
        for (source, position), word in alignment.pronouns.items():
            extents[source].append(_Extent(word, word, 1))
            self.runs[source][position] = self._cover(extents[source][-1]) or []
        for node in range(len(dag.nodes) - 1, 0, -1):
            parts = extents[node] + [_Extent(w, w, 1) for w in alignment.words.get(node, ())]
            if parts:
                firsts, lasts, counts = zip(*parts, strict=True)
                extent = _Extent(min(firsts), max(lasts), sum(counts))
                source, position = alignment.primary[node]
                extents[source].append(extent)
                self.runs[source][position] = self._cover(extent) or self._fuse(node)

    def runs_below(self, node: int, run: _Run) -> dict[int, _Run]:
        start, end = run[0].start, run[-1].end
        inside = self.runs[node].items()
        return {p: each for p, each in inside if each and start <= each[0].start < end}

    def _fuse(self, node: int) -> _Run:
        """A fused node still passes on the output of its largest child."""
        self.fused.add(node)
        runs = filter(None, self.runs[node].values())
        return max(runs, key=lambda run: run[-1].end - run[0].start, default=[])

    def _cover(self, extent: _Extent) -> _Run | None:
        item = self.leaves[extent.first]
        while item.parent and item.end <= extent.last:
            item = item.parent
        run = [c for c in item.children if c.end > extent.first and c.start <= extent.last]
        run = run or [item]
        if self._aligned(run[0].start, run[-1].end) > extent.words:
            return None
        while (above := run[0].parent) and above.parent:
            if self._aligned(above.start, above.end) > extent.words:
                break
            run = [above]
        return run

    def _aligned(self, start: int, end: int) -> int:
        return self.aligned_before[end] - self.aligned_before[start]

    def _index(self, value: Phrase | Repeat | str | int, parent: _Item | None) -> _Item:
        item = _Item(value, parent, len(self.leaves))
        if isinstance(value, Phrase):
            item.children = [self._index(child, item) for child in value.children]
        else:
            self.leaves.append(item)
        item.end = len(self.leaves)
        return item


def _fragment(run: _Run, holes: Mapping[_Item, tuple[int, int]]) -> Fragment:
    items: list[Phrase | Repeat | str | int] = []
    index = 0
    while index < len(run):
        item, width = run[index], 1
        if item in holes:
            position, width = holes[item]
            items.append(position)
        elif isinstance(item.value, Phrase):
            items.append(Phrase(item.value.label, _fragment(item.children, holes)))
        else:
            items.append(item.value)
        index += width
    return tuple(items)


def _label(run: _Run) -> str:
    labels = (item.value.label if isinstance(item.value, Phrase) else "word" for item in run)
    return "+".join(labels)
