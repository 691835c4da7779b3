"""A phrase-structure tree after a token edit, and after a sentence is split or joined."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tagstudio.model.errors import EditRefused
from tagstudio.model.label_edits import chains, drop_orphans, indices_of, text_of
from tagstudio.model.limits import MAX_DEPTH
from tagstudio.model.splice import Splice, is_punctuation
from tagstudio.model.supertag import Address
from tagstudio.model.tree import WRAPPERS, Tree, escape, split_label
from tagstudio.model.tree_edits import relabel

_UNKNOWN = "XX"
_HOLE = Tree("")  # where a wrapper's phrase belongs
_MARK_TAGS = {
    ",": ",",
    ".?!": ".",
    "-": "HYPH",
    "([{": "-LRB-",
    ")]}": "-RRB-",
    "“‘`": "``",
    "”’'\"": "''",
}


def flat(words: Sequence[str]) -> Tree:
    """Return a stand-in for words that nobody has analysed."""
    return Tree("", (Tree("X", tuple(_leaf(word, _UNKNOWN) for word in words)),))


def _leaf(form: str, tag: str) -> Tree:
    if is_punctuation(form):
        tag = next((its for marks, its in _MARK_TAGS.items() if form[0] in marks), ":")
    return Tree(tag, (), escape(form))


def spliced(tree: Tree, splice: Splice, top: int) -> Tree:
    """Put the new words where the token `top` stood, or beside it if they are inserted."""
    count, old = len(tree.tokens()), tree.tokens()[top - 1]
    leaves = [_leaf(form, old.label if splice.old else _UNKNOWN) for form in splice.forms]
    if not splice.old:
        leaves.insert(0 if top < splice.first else len(leaves), old)
    elif leaves:
        leaves[splice.main] = replace(old, word=leaves[splice.main].word)
    # A full stop that has come loose from the last word belongs to the whole sentence.
    stop = []
    if splice.last == count and len(leaves) > 1 and is_punctuation(splice.forms[-1]):
        stop = [leaves.pop()]

    def become(token: int, leaf: Tree) -> list[Tree]:
        return leaves if token == top else [] if token in splice.old else [leaf]

    wrapper, root = _unwrapped(tree)
    (root,) = _rebuilt(root, become, lambda *_: True)
    if stop:
        root = replace(root, children=(*root.children, *stop))
    edited = _wrapped(wrapper, root)
    if len(edited.tokens()) != count + len(splice.new) - len(splice.old):
        raise EditRefused("In this tree, that would be read as an empty element.")
    return drop_orphans(tree, edited)


def halves(tree: Tree, token: int, second_id: str | None) -> list[Tree]:
    """Split before a token. A phrase that the cut goes through is divided."""
    wrapper, root = _unwrapped(tree)
    found = []
    for is_second in False, True:

        def become(its: int, leaf: Tree, is_second: bool = is_second) -> list[Tree]:
            return [leaf] * ((its >= token) == is_second)

        def stays(node: Tree, before: int, span: range, is_second: bool = is_second) -> bool:
            if not span.start < token < span.stop:
                return (span.start >= token) == is_second
            leads = node.is_aside or "SBJ" in split_label(node.label).functions
            return (before + leads > token - 1) == is_second

        (half,) = _rebuilt(root, become, stays)
        while len(half.children) == 1 and half.children[0].children and half not in root.subtrees():
            half = half.children[0]
        outer = _renamed(wrapper, second_id) if wrapper and is_second else wrapper
        found.append(drop_orphans(tree, _wrapped(outer, half)))
    return found


def joined(first: Tree, second: Tree) -> Tree:
    second = _reindexed(second, max(chains(first), default=0))
    (wrapper, one), (its_wrapper, other) = _unwrapped(first), _unwrapped(second)
    categories = {split_label(each.label).category or "S" for each in (one, other)}
    rest = [each for each in _filled(its_wrapper, other) if each.label != "ID"]
    both = (*_filled(None, one), *rest)
    tree = _wrapped(wrapper, Tree(categories.pop() if len(categories) == 1 else "S", both))
    if any(len(address) >= MAX_DEPTH - 1 for address, _ in tree.walk()):
        raise EditRefused(f"The joined tree would be nested more than {MAX_DEPTH} deep.")
    return tree


def _reindexed(tree: Tree, by: int) -> Tree:
    for address in {address for bearers in chains(tree).values() for address in bearers}:
        node = tree.at(address)
        indices = "".join(f"{sign}{index + by}" for index, sign in indices_of(node).items())
        tree = relabel(tree, address, re.sub(r"([-=]\d+)+$", indices, text_of(node))).tree
    return tree


def _unwrapped(tree: Tree) -> tuple[Tree | None, Tree]:
    """Return the outer bracket, with any id or codes in it, and the phrase that it holds."""
    inner = [child for child in tree.children if not child.is_aside]
    if tree.label in WRAPPERS and len(inner) == 1 and inner[0].children:
        children = tuple(_HOLE if child is inner[0] else child for child in tree.children)
        return replace(tree, children=children), inner[0]
    if tree.label in WRAPPERS and tree.children:
        ids = [child for child in tree.children if child.label == "ID"]
        rest = tuple(child for child in tree.children if child.label != "ID")
        return replace(tree, children=(_HOLE, *ids)), Tree("", rest)
    return None, tree if tree.children else Tree("", (tree,))


def _wrapped(wrapper: Tree | None, root: Tree) -> Tree:
    return replace(wrapper, children=_filled(wrapper, root)) if wrapper else root


def _filled(wrapper: Tree | None, root: Tree) -> tuple[Tree, ...]:
    inner = (root,) if root.label else root.children
    around = wrapper.children if wrapper else (_HOLE,)
    return tuple(part for each in around for part in (inner if each is _HOLE else [each]))


def _renamed(wrapper: Tree, id: str | None) -> Tree:
    """Return the outer bracket for a second half, with an id of its own and no codes."""
    has_id = id and any(child.label == "ID" for child in wrapper.children)
    return replace(wrapper, children=(_HOLE, Tree("ID", (), id)) if has_id else (_HOLE,))


def _rebuilt(
    root: Tree,
    become: Callable[[int, Tree], list[Tree]],
    stays: Callable[[Tree, int, range], bool],
) -> list[Tree]:
    """Replace each word, and drop the phrases that are left without any.

    `stays` decides on a wordless node, given the number of words before it and its parent's.
    """
    spans = root.spans()

    def visit(node: Tree, address: Address, before: int) -> Iterator[Tree]:
        if not spans.get(address):
            yield from [node] * stays(node, before, spans[address[:-1]])
            return
        if node.word is not None:
            yield from become(before + 1, node)
            return
        children: list[Tree] = []
        for position, child in enumerate(node.children, 1):
            children += visit(child, (*address, position), before)
            before += len(spans.get((*address, position), ()))
        if not any(child.tokens() for child in children):
            yield from (child for child in children if child.is_aside)
        elif len(children) == 1 < len(node.children) and _repeats(node, children[0]):
            yield replace(node, children=children[0].children)
        else:
            yield replace(node, children=tuple(children))

    return list(visit(root, (), 0))


def _repeats(node: Tree, child: Tree) -> bool:
    return bool(child.children) and child.label == split_label(node.label).category
