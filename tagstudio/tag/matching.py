"""Finding supertags by shape or property.

NP1 PP          these nodes, in this order, with anything between them
V◇ NP↓          a mark or a role narrows a node; ! @ + ~ stand for ↓ ◇ ◆ ε
passive rel     features, or their first letters
voice:pas_by    a tree property
-relative       not that
"""

import re

from tagstudio.model.supertag import MARKS, Node, Supertag, with_marks
from tagstudio.tag.properties import features, properties

_TERM = re.compile(r"[^\s()]+")
_NODE = re.compile(rf"(.*?)(\d?)([{MARKS}]?)")
_SHORTEST_FEATURE = 3  # letters; fewer would be taken for the start of one when they are a node


class Query:
    def __init__(self, text: str) -> None:
        self._terms = _TERM.findall(text.lower())

    def matches(self, supertag: Supertag) -> bool:
        nodes = iter(supertag.nodes.values())
        for term in self._terms:
            if term.startswith("-") and term[1:]:
                if _has(supertag, term[1:]) or any(
                    _fits(node, term[1:]) for node in supertag.nodes.values()
                ):
                    return False
            elif not (_has(supertag, term) or any(_fits(node, term) for node in nodes)):
                return False
        return True


def _has(supertag: Supertag, term: str) -> bool:
    if ":" in term[1:]:
        pairs = [pair.lower() for pair in properties(supertag).pairs()]
        return any(pair.startswith(term) for pair in pairs) if term[-1] == ":" else term in pairs
    if (len(term) < _SHORTEST_FEATURE and term != "wh") or not term.replace("-", "").isalpha():
        return False
    return any(feature.startswith(term) for feature in features(supertag))


def _fits(node: Node, term: str) -> bool:
    match = _NODE.fullmatch(with_marks(term))
    assert match, "the pattern matches any term"
    category, role, mark = match.groups()
    if category not in ("", node.category.lower()) or role not in ("", str(node.role)):
        return False
    return mark in ("", node.kind, *(child.kind for child in node.children if not child.category))
