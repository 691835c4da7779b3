"""Linking a parser's traces to their antecedents, by rule.

`*T*` takes the nearest WH or topicalised phrase above it, and `*` the nearest subject. Other
empty elements, such as `*PRO*` and `*ICH*`, are left for the annotator.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from tagstudio.model.derivation import Derivation, Mark
from tagstudio.model.supertag import Address, NodeKind
from tagstudio.model.tree import split_label

_Place = tuple[int, Address]  # a token, and a node of its supertag
_INDICES = re.compile(r"[-=](\d+)")


def coindex(derivation: Derivation, tokens: set[int]) -> Derivation:
    """Index the bare traces of these tokens' trees. The derivation must be valid."""
    for token in sorted(tokens):
        for trace in derivation.entry(token).marks:
            if trace.word in ("*T*", "*") and (found := _antecedent(derivation, token, trace)):
                derivation = _share_index(derivation, token, trace, found)
    return derivation


def _antecedent(derivation: Derivation, token: int, trace: Mark) -> _Place | None:
    phrase = derivation.entry(token).supertag.nodes[trace.address[:-1]].category
    for place in _commanding(derivation, token, trace.address[:-1]):
        label = split_label(derivation.entry(place[0]).label_at(place[1]))
        if trace.word == "*":
            if "SBJ" in label.functions:
                return place
        elif label.category == f"WH{phrase}" or (
            "TPC" in label.functions and label.category[:1] == phrase[:1]
        ):
            return place
    return None


def _commanding(derivation: Derivation, token: int, address: Address) -> Iterator[_Place]:
    """Yield the phrases beside the node and beside each node above it, the nearest first."""
    dependents, below = derivation.dependents(), 0
    for head in derivation.ancestry(token):
        entry = derivation.entry(head)
        for depth in reversed(range(len(address) + 1)):
            parent = address[:depth]
            for position, child in enumerate(entry.supertag.nodes[parent].children, 1):
                if child.kind is NodeKind.PHRASE and (*parent, position) != address[: depth + 1]:
                    yield head, (*parent, position)
            for other in dependents[head]:
                joined = derivation.entry(other)
                at = joined.attachment.address or ()
                is_phrase = bool(joined.supertag.nodes[joined.supertag.top].children)
                if (
                    other != below
                    and is_phrase
                    and parent == (at if joined.supertag.adjoins else at[:-1])
                ):
                    yield other, joined.supertag.top
        address, below = entry.attachment.address or (), head


def _share_index(derivation: Derivation, token: int, trace: Mark, antecedent: _Place) -> Derivation:
    owner, address = antecedent
    label = derivation.entry(owner).label_at(address)
    index = split_label(label).indices.partition("=")[0]
    if not index:
        written = (f"{m.label} {m.word}" for entry in derivation.entries for m in entry.marks)
        used = [int(number) for text in written for number in _INDICES.findall(text)]
        index = f"-{max(used, default=0) + 1}"
        derivation = derivation.with_mark(owner, Mark(address, 0, label + index))
    return derivation.with_mark(token, replace(trace, word=f"{trace.word}{index}"))
