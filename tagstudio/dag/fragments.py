"""What transducers write: sequences of phrases, words and variables."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from tagstudio.dag.rules import Fragment, Phrase, Repeat, Rule
from tagstudio.model.tree import WRAPPERS, Tree, escape, unescape

Match = dict[int, Fragment]  # what each variable stands for


def from_tree(tree: Tree) -> Fragment:
    """Return a tree as rules write it. A tag is a phrase over its word; a wrapper is dropped."""
    if tree.word is not None:
        below: Fragment = (unescape(tree.word),)
    else:
        below = tuple(item for child in tree.children for item in from_tree(child))
    return below if tree.label in WRAPPERS else (Phrase(tree.label, below),)


def to_tree(fragment: Fragment) -> Tree:
    """Return the tree of a fragment without variables. Words are leaves labelled ""."""
    trees = _trees(fragment)
    return trees[0] if len(trees) == 1 else Tree("", trees)


def _trees(fragment: Fragment) -> tuple[Tree, ...]:
    trees = []
    for item in fragment:
        if isinstance(item, Phrase):
            trees.append(Tree(item.label, _trees(item.children)))
        else:
            trees.append(Tree("", word=escape(str(item))))
    return tuple(trees)


def leaves(fragment: Fragment) -> Iterator[str | int]:
    """Yield the words and variables from left to right."""
    pending = list(reversed(fragment))
    while pending:
        item = pending.pop()
        if isinstance(item, Phrase | Repeat):
            pending.extend(reversed(item.children))
        else:
            yield item


def variables(fragment: Fragment) -> list[int]:
    return [leaf for leaf in leaves(fragment) if isinstance(leaf, int)]


def substitute(fragment: Fragment, filling: Callable[[int], Fragment]) -> Fragment:
    """Put a fragment in place of each variable."""
    items: list[Phrase | Repeat | str | int] = []
    for item in fragment:
        if isinstance(item, int):
            items += filling(item)
        elif isinstance(item, str):
            items.append(item)
        else:
            items.append(replace(item, children=substitute(item.children, filling)))
    return tuple(items)


def spoken(fragment: Fragment) -> Fragment:
    """Return the words and variables alone, without phrases, case or punctuation."""
    bare = (leaf if isinstance(leaf, int) else _bare(leaf) for leaf in leaves(fragment))
    return tuple(leaf for leaf in bare if leaf != "")


def flattened(rule: Rule) -> Rule:
    """Return a plain rule that writes only what is `spoken`."""
    return replace(rule, outputs=tuple(map(spoken, rule.outputs)), origin=rule.source)


def _bare(word: str) -> str:
    found = re.search(r"\w(.*\w)?", word.casefold())
    return found[0] if found else ""


def matches(
    pattern: Fragment, target: Fragment, allows: Callable[[int, Fragment], bool]
) -> Iterator[Match]:
    """Yield each way to fill a pattern's variables, with what `allows` lets them stand for."""
    fixed = [index for index, item in enumerate(pattern) if not isinstance(item, int)]
    if len(fixed) > len(target):
        return
    pending: list[tuple[int, int, Match]] = [(0, 0, {})]
    while pending:
        index, start, found = pending.pop()
        if index == len(pattern):
            if start == len(target):
                yield found
            continue
        item = pattern[index]
        if isinstance(item, int):
            last = len(target) - sum(place > index for place in fixed)
            after = pattern[index + 1] if index + 1 < len(pattern) else None
            for end in range(start if after is not None else last, last + 1):
                fits = not isinstance(after, str) or target[end] == after
                if fits and end >= start and allows(item, target[start:end]):
                    pending.append((index + 1, end, found | {item: target[start:end]}))
        elif start < len(target):
            other = target[start]
            if isinstance(item, Phrase) and isinstance(other, Phrase):
                if item.label == other.label:
                    below = matches(item.children, other.children, allows)
                    pending.extend((index + 1, start + 1, found | more) for more in below)
            elif item == other:
                pending.append((index + 1, start + 1, found))
