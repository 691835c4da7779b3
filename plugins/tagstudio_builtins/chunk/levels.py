"""A tree as a stack of chunkings, and back.

(S But (NP stocks) (VP kept (S (VP falling))))

level 1         [NP stocks]        [S#VP falling]
level 2                      [VP kept    falling]
level 3  [S But     stocks       kept    falling]
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tagstudio.plugin import WRAPPERS, Tree, split_label

Label = tuple[str, ...]  # a unary chain, top first
LONGEST_CHAIN = 3
_LOOSE = "TOP"  # labels a sentence that has no one phrase around it


class Chunk(NamedTuple):
    """The words from `start`, counted from 0, up to but without `stop`."""

    start: int
    stop: int
    label: Label


def name_of(label: Label) -> str:
    return "#".join(label)


def chunks_of(tree: Tree) -> list[Chunk]:
    """Return the phrases that have words, children first, without their function tags."""
    chains: dict[tuple[int, int], Label] = {}

    def visit(node: Tree, start: int) -> int:
        if node.is_aside or node.is_empty_element:
            return start
        stop = start + (node.word is not None)
        for child in node.children:
            stop = visit(child, stop)
        if node.children and stop > start and node.label not in WRAPPERS:
            chains[start, stop] = (split_label(node.label).category, *chains.get((start, stop), ()))
        return stop

    chains.setdefault((0, visit(tree, 0)), (_LOOSE,))
    return [Chunk(*span, label) for span, label in chains.items()]


def common_labels(chunks: Iterable[Chunk], merged: int, single: int) -> list[Label]:
    """Return the chains seen `merged` times. Others count for their top, which needs `single`."""
    counts: Counter[Label] = Counter()
    for label, count in Counter(chunk.label for chunk in chunks).items():
        counts[label if count >= merged and len(label) <= LONGEST_CHAIN else label[:1]] += count
    return [label for label, count in counts.most_common() if count >= single]


def levels_of(chunks: Sequence[Chunk]) -> list[list[Chunk]]:
    """Put each chunk at the level of its height. Children must come before their parents."""
    levels: list[list[Chunk]] = []
    heights = [0] * max((chunk.stop for chunk in chunks), default=0)
    for chunk in chunks:
        below = max(heights[chunk.start : chunk.stop])
        heights[chunk.start] = below + 1
        if below == len(levels):
            levels.append([])
        levels[below].append(chunk)
    return levels


def tree_of(leaves: Sequence[Tree], chunks: Iterable[Chunk]) -> Tree:
    """Build the tree, in an outer bracket. Children must come before their parents."""
    # The largest phrases so far, at their first words.
    tops: list[tuple[Tree, ...]] = [(leaf,) for leaf in leaves]
    ends = list(range(1, len(leaves) + 1))
    for start, stop, label in (*chunks, Chunk(0, len(leaves), ())):
        nodes: tuple[Tree, ...] = ()
        at = start
        while at < stop:
            nodes, at = nodes + tops[at], ends[at]
        for category in reversed(label):
            nodes = nodes if category == _LOOSE else (Tree(category, nodes),)
        tops[start], ends[start] = nodes, stop
    return Tree("", tops[0])
