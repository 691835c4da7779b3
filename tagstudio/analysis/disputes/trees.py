"""Syntax in parts: each word's tag, each span's phrases, and the supertags made by hand."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tagstudio.analysis.disputes.parts import Key, Part, Parts, Place
from tagstudio.model.errors import InvalidDerivation
from tagstudio.model.label_edits import indices_of
from tagstudio.model.supertag import Address
from tagstudio.model.syntax import Syntax
from tagstudio.model.tree import WRAPPERS, Tree, split_label, unescape
from tagstudio.tag import HeadRules, extract, replay
from tagstudio.tag.rederiving import rederive, unusual_words

_SUPERTAGS = ("supertags",)


class _Level(NamedTuple):
    """One of the phrases over a span, with its wordless children, each before a token."""

    label: str
    empties: tuple[tuple[int, Tree], ...]


class Trees:
    def __init__(self, rules: HeadRules) -> None:
        self._rules = rules

    def split(self, syntax: Syntax) -> Parts:
        if syntax.tree is None:
            return {}
        parts, derivation = _split(syntax.tree), syntax.derivation
        if derivation and not syntax.unfinished:
            usual = extract(syntax.tree, self._rules)
            if tokens := sorted(unusual_words(derivation, usual)):
                entries = [derivation.entry(token) for token in tokens]
                parts[_SUPERTAGS] = Part(
                    tuple((each.word, each.supertag, each.attachment.head) for each in entries),
                    "Supertags not by the head rules",
                    ", ".join(f"{each.word} {each.supertag}" for each in entries),
                    len(derivation.entries) + 1,
                    tuple(("word", token) for token in tokens),
                    derivation,
                )
        return parts

    def ties(self, keys: Collection[Key], left: Parts, right: Parts) -> Iterator[list[Key]]:
        spans = [key for key in keys if key[0] == "span"]
        sharing: dict[tuple[str, int], list[Key]] = defaultdict(list)
        for key in spans:
            for link in _links(left.get(key)) ^ _links(right.get(key)):
                sharing[link[:2]].append(key)
        yield from sharing.values()
        ours, theirs = ([key for key in spans if key not in other] for other in (right, left))
        moved = []
        for one, other in product(ours, theirs):
            (_, a, b), (_, c, d) = one, other
            if a < c <= b < d or c < a <= d < b:
                yield [one, other]
            elif (a == c or b == d) and _category(left[one]) == _category(right[other]):
                moved.append((abs(a - c) + abs(b - d), one, other))
        used: set[Key] = set()
        for _, one, other in sorted(moved):  # the same phrase, with one end elsewhere
            if used.isdisjoint((one, other)):
                used |= {one, other}
                yield [one, other]

    def join(self, parts: Parts) -> Syntax | None:
        phrases = {key: part for key, part in parts.items() if key != _SUPERTAGS}
        tree = _grow(phrases)
        if tree is None or _split(tree) != phrases:
            return None
        try:
            if _SUPERTAGS in parts:
                derivation = rederive(parts[_SUPERTAGS].written, tree, self._rules)
            else:
                derivation = extract(tree, self._rules)
            return Syntax(replay(derivation), derivation, baseline=derivation)
        except InvalidDerivation:
            return None


def _split(tree: Tree) -> Parts:
    words, parts = tree.words, Parts()
    chains: dict[tuple[int, int], list[tuple[_Level, list[Place]]]] = defaultdict(list)

    def visit(node: Tree, address: Address, first: int) -> int:
        """Note a node that starts at this token, and return the token after it."""
        if node.is_aside or node.is_empty_element:
            return first
        if node.word is not None:
            topic = f"Tag of “{words[first - 1]}”"
            parts["tag", first] = Part(
                node.label, topic, unescape(node.label), first, (("word", first),), node.word
            )
            return first + 1
        token, empties = first, []
        places: list[Place] = [("node", address)]
        for position, child in enumerate(node.children, 1):
            after = visit(child, (*address, position), token)
            if after == token:
                empties.append((token, child))
            token = after
        if token > first:
            chains[first, token - 1].insert(0, (_Level(node.label, tuple(empties)), places))
        return token

    visit(tree, (), 1)
    for (first, last), chain in chains.items():
        levels = tuple(level for level, _ in chain)
        places = tuple(place for _, own in chain for place in own)
        text = _written(levels, words[first - 1 : last])
        parts["span", first, last] = Part(levels, "Phrase", text, first, places)
    return parts


def _written(levels: Sequence[_Level], words: Sequence[str]) -> str:
    text = " ".join(words if len(words) < 5 else (*words[:2], "…", words[-1]))
    for label, empties in reversed(levels):
        if label not in WRAPPERS:
            unsaid = (each.word or "" for _, empty in empties for each in empty.subtrees())
            text = f"[{' '.join(filter(None, (unescape(label), *unsaid, text)))}]"
    return text


def _grow(parts: Parts) -> Tree | None:
    """Return the tree with these tags and spans, or None if two spans cross."""
    ends: dict[int, list[int]] = defaultdict(list)
    for _, first, last in sorted(key for key in parts if key[0] == "span"):
        ends[first].append(last)

    def grow(first: int, limit: int) -> tuple[Tree | None, int]:
        if not ends[first]:
            leaf = parts["tag", first]
            return Tree(str(leaf.value), (), leaf.written), first
        last = ends[first].pop()
        if last > limit:
            return None, last
        children, token = [], first
        while token <= last:
            child, end = grow(token, last)
            if child is None:
                return None, last
            children.append((token, child))
            token = end + 1
        for label, empties in reversed(_levels(parts["span", first, last])):
            ordered = sorted([*empties, *children], key=lambda each: each[0])
            children = [(first, Tree(label, tuple(child for _, child in ordered)))]
        return children[0][1], last

    return grow(1, len(parts))[0] if parts else None


def _levels(part: Part | None) -> tuple[_Level, ...]:
    return part.value if part and isinstance(part.value, tuple) else ()


def _category(part: Part) -> str:
    return split_label(_levels(part)[0].label).category


def _links(part: Part | None) -> set[tuple[str, int, str]]:
    """List a span's indices and the gaps with its empty elements, which it shares with others."""
    links = set()
    for label, empties in _levels(part):
        links |= {("index", index, "") for index in indices_of(Tree(label))}
        for gap, empty in empties:
            links.add(("gap", gap, str(empty)))
            links |= {("index", i, str(empty)) for n in empty.subtrees() for i in indices_of(n)}
    return links
