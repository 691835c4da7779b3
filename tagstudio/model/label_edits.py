"""Pure edits of function tags and indices in a phrase-structure tree."""

import re

from tagstudio.model.errors import EditRefused
from tagstudio.model.supertag import Address
from tagstudio.model.tree import Tree, split_label
from tagstudio.model.tree_edits import Edited, is_syntax, relabel

_INDEX = re.compile(r"([-=])(\d+)")
_INDICES = re.compile(r"(?<=.)([-=]\d+)+$")


def text_of(node: Tree) -> str:
    """Return what `relabel` changes: an empty element's text, or else the label."""
    return node.word or "" if node.is_empty_element else node.label


def toggle_function(tree: Tree, address: Address, tag: str) -> Edited:
    """Add a function tag such as SBJ to a phrase, or take it away if it is there."""
    node, tag = tree.at(address), tag.removeprefix("-")
    if node.word is not None:
        raise EditRefused("Function tags belong to phrases. Select the phrase above.")
    if not tag or tag.isdigit():
        raise EditRefused("A function tag is a name, such as SBJ or TMP.")
    label = split_label(node.label)
    stem = node.label.removesuffix(label.indices)
    if tag in label.functions:
        stem = re.sub(rf"[-=;]{re.escape(tag)}(?=[-=;]|$)", "", stem)
    else:
        stem += f"-{tag}"
    return relabel(tree, address, stem + label.indices)


def indices_of(node: Tree) -> dict[int, str]:
    """Return a node's indices, each with its sign: `-` for identity, `=` for gapping."""
    if node.word is not None and not node.is_empty_element:
        return {}
    found = _INDICES.search(text_of(node))
    return {int(number): sign for sign, number in _INDEX.findall(found[0] if found else "")}


def chains(tree: Tree) -> dict[int, list[Address]]:
    """Return the nodes that bear each index."""
    found: dict[int, list[Address]] = {}
    for address, node in tree.walk():
        if (indices := indices_of(node)) and is_syntax(tree, address):
            for index in indices:
                found.setdefault(index, []).append(address)
    return found


def coindex(tree: Tree, address: Address, antecedent: Address, gapping: bool = False) -> Edited:
    """Give a node its antecedent's index, or take it away if they share one already."""
    node, other = tree.at(address), tree.at(antecedent)
    if address == antecedent or any(n.word and not n.is_empty_element for n in (node, other)):
        raise EditRefused("An index links a phrase or an empty element with another.")
    if shared := indices_of(node).keys() & indices_of(other).keys():
        return Edited(_unlink(tree, address, min(shared)), address)
    if other.is_empty_element and not node.is_empty_element:
        return Edited(coindex(tree, antecedent, address, gapping).tree, address)
    sign = "=" if gapping else "-"
    for old in (index for index, its in indices_of(node).items() if its == sign):
        if node.is_empty_element or gapping:  # it can have only one antecedent
            tree = _unlink(tree, address, old)
    taken = [index for index, its in indices_of(tree.at(antecedent)).items() if its == "-"]
    index = taken[0] if taken else max(chains(tree), default=0) + 1
    if not taken:
        tree = relabel(tree, antecedent, f"{text_of(tree.at(antecedent))}-{index}").tree
    return relabel(tree, address, f"{text_of(tree.at(address))}{sign}{index}")


def drop_orphans(old: Tree, new: Tree) -> Tree:
    """Take away each index whose other bearers an edit has removed."""
    before = chains(old)
    for index, bearers in chains(new).items():
        if len(bearers) == 1 < len(before.get(index, ())):
            new = _without_index(new, bearers[0], index)
    return new


def _unlink(tree: Tree, address: Address, index: int) -> Tree:
    return drop_orphans(tree, _without_index(tree, address, index))


def _without_index(tree: Tree, address: Address, index: int) -> Tree:
    node = tree.at(address)
    kept = (f"{sign}{other}" for other, sign in indices_of(node).items() if other != index)
    return relabel(tree, address, _INDICES.sub("", text_of(node)) + "".join(kept)).tree
