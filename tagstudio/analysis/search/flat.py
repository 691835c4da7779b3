"""A tree as lists in preorder, and Tregex's relations between its nodes. Words are nodes too."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from tagstudio.analysis.search.hits import Budget, Part
from tagstudio.formats.values import decode_value
from tagstudio.model.tree import ASIDES, EMPTY_TAG, Tree
from tagstudio.tag import HeadRules
from tagstudio.tag.heads import HeadFinder, Phrase
from tagstudio.tag.rules import category_of

Nodes = Sequence[int]


class FlatTree:
    """Node `i` dominates the nodes after it and before `ends[i]`. The root's parent is -1."""

    def __init__(self, stored: list[Any], rules: HeadRules) -> None:
        self._stored, self._rules = stored, rules
        self.budget = Budget()
        self.known: dict[tuple[int, int], bool] = {}  # by a pattern's id and a node
        self.labels: list[str] = []
        self.parents: list[int] = []
        self.ends: list[int] = []
        self._words: list[int] = []
        self._add(stored, -1)

    def _add(self, phrase: list[Any], parent: int) -> None:
        labels, parents, ends = self.labels, self.parents, self.ends
        index = len(labels)
        labels.append(phrase[0])
        parents.append(parent)
        ends.append(0)
        for child in phrase[1:]:
            place = len(labels)
            if type(child) is str:
                labels.append(child)
                parents.append(index)
                ends.append(place + 1)
                self._words.append(place)
            elif len(child) == 2 and type(child[1]) is str:  # most nodes, so spare them a call
                labels += child
                parents += index, place
                ends += place + 2, place + 2
                self._words.append(place + 1)
            else:
                self._add(child, index)
        ends[index] = len(labels)

    def children(self, node: int) -> Nodes:
        found, ends, child = [], self.ends, node + 1
        while child < ends[node]:
            found.append(child)
            child = ends[child]
        return found

    def parent(self, node: int) -> Nodes:
        return (self.parents[node],) if node else ()

    def below(self, node: int) -> Nodes:
        return range(node + 1, self.ends[node])

    def leaves(self, node: int) -> Nodes:
        return [each for each in self.below(node) if self.ends[each] == each + 1]

    def left_sisters(self, node: int) -> Nodes:
        return [each for each in self.children(self.parents[node]) if each < node] if node else ()

    def right_sisters(self, node: int) -> Nodes:
        return [each for each in self.children(self.parents[node]) if each > node] if node else ()

    def just_after(self, node: int) -> Nodes:
        first = self.ends[node]
        return (first, *_leftmost(self, first)) if first < len(self.ends) else ()

    def just_before(self, node: int) -> Nodes:
        last = (node, *RELATIONS[">>,"](self, node))[-1] - 1
        return (last, *RELATIONS[">>-"](self, last)) if last > 0 else ()

    def head(self, node: int) -> Nodes:
        return (self._heads[node],) if node in self._heads else self.children(node)[:1]

    @cached_property
    def _heads(self) -> dict[int, int]:
        tree, heads = decode_value(Tree, self._stored), {}
        finder = HeadFinder(self._rules, tree)

        def visit(node: int, phrase: Phrase) -> None:
            pairs = zip(self.children(node), phrase.children, strict=False)
            children = {index: child for index, child in pairs if not child.tree.is_aside}
            if any(child.tokens for child in children.values()):
                position = finder.head(category_of(phrase.label), list(children.values()))
                heads[node] = list(children)[position]
            for index, child in children.items():
                visit(index, child)

        visit(0, Phrase.of(tree))
        return heads

    @cached_property
    def _tokens(self) -> list[int]:
        """The leaves that are the sentence's words."""
        labels, words = self.labels, self._words
        if not ASIDES.isdisjoint(labels):
            asides = [node for node, label in enumerate(labels) if label in ASIDES]
            aside = {each for node in asides for each in self.below(node)}
            words = [leaf for leaf in words if leaf not in aside]
        return [
            leaf
            for leaf in words
            if labels[leaf - 1] != EMPTY_TAG
            and not (
                labels[leaf][:1] in "*0-"
                and Tree(labels[leaf - 1], (), labels[leaf]).is_empty_element
            )
        ]

    def part(self, node: int) -> Part:
        labels, ends, words = self.labels, self.ends, self._tokens
        tokens = range(bisect_left(words, node) + 1, bisect_left(words, ends[node]) + 1)
        if ends[node] == node + 1 and node in self._words:
            return Part("leaf", self._address(node - 1), tokens, {"label": labels[node]})
        children = " ".join([labels[child] for child in self.children(node)])
        features = {"label": labels[node], "children": children}
        is_tag = ends[node] == node + 2 and node + 1 in self._words
        return Part("tag" if is_tag else "phrase", self._address(node), tokens, features)

    def _address(self, node: int) -> tuple[int, ...]:
        address, ends, above = [], self.ends, 0
        while above != node:
            above, position = above + 1, 1
            while ends[above] <= node:
                above, position = ends[above], position + 1
            address.append(position)
        return tuple(address)


Relation = Callable[[FlatTree, int], Nodes]


def _nth(relation: Relation, position: int) -> Relation:
    """Count from 1, or backwards from -1."""
    start = position - (position > 0)
    return lambda tree, node: relation(tree, node)[start : start + 1 or None]


def _upwards(relation: Relation) -> Relation:
    """Turn round a relation between a node and some of its children."""
    return lambda tree, node: [up for up in tree.parent(node) if node in relation(tree, up)]


def _repeated(step: Relation) -> Relation:
    """Follow a step that leads to at most one node, for as far as it goes."""

    def follow(tree: FlatTree, node: int) -> Iterator[int]:
        while further := step(tree, node):
            yield (node := further[0])

    return lambda tree, node: list(follow(tree, node))


def _only_child(tree: FlatTree, node: int) -> Nodes:
    return children if len(children := tree.children(node)) == 1 else ()


def through(step: Relation, fits: Callable[[str], bool]) -> Relation:
    """Take one step, and go on from every node whose label fits."""

    def reach(tree: FlatTree, node: int) -> Nodes:
        reached, pending = set(), list(step(tree, node))
        while pending:
            if (node := pending.pop()) not in reached:
                reached.add(node)
                pending += step(tree, node) if fits(tree.labels[node]) else ()
        return sorted(reached)

    return reach


def numbered(symbol: str, position: int) -> Relation:
    """Return `<2`, `>-1` or `<<<3`."""
    relation = _nth(FlatTree.leaves if symbol == "<<<" else FlatTree.children, position)
    return _upwards(relation) if symbol == ">" else relation


_first, _last = numbered("<", 1), numbered("<", -1)
_leftmost = _repeated(_first)
_DOWNWARDS = {",": _first, "-": _last, "`": _last, ":": _only_child, "#": FlatTree.head}
RELATIONS: dict[str, Relation] = {
    "<": FlatTree.children,
    ">": FlatTree.parent,
    "<<": FlatTree.below,
    ">>": _repeated(FlatTree.parent),
    "<<<": FlatTree.leaves,
    **{f"<{sign}": step for sign, step in _DOWNWARDS.items()},
    **{f">{sign}": _upwards(step) for sign, step in _DOWNWARDS.items()},
    **{f"<<{sign}": _repeated(step) for sign, step in _DOWNWARDS.items()},
    **{f">>{sign}": _repeated(_upwards(step)) for sign, step in _DOWNWARDS.items()},
    ".": FlatTree.just_after,
    ",": FlatTree.just_before,
    "..": lambda tree, node: range(tree.ends[node], len(tree.ends)),
    ",,": lambda tree, node: [each for each in range(node) if tree.ends[each] <= node],
    "$": lambda tree, node: [*tree.left_sisters(node), *tree.right_sisters(node)],
    **dict.fromkeys(("$++", "$.."), FlatTree.right_sisters),
    **dict.fromkeys(("$--", "$,,"), FlatTree.left_sisters),
    **dict.fromkeys(("$+", "$."), _nth(FlatTree.right_sisters, 1)),
    **dict.fromkeys(("$-", "$,"), _nth(FlatTree.left_sisters, -1)),
    "==": lambda tree, node: (node,),
    "<=": lambda tree, node: (node, *tree.children(node)),
}
