"""Nine transformations of elementary trees (Friedman et al. 2017), and the pairs that they relate.

Each rewrites a tree. Two supertags are a pair if one rewrite turns the first into the second, so
that they differ in nothing else.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from tagstudio.model.supertag import Address, Node, NodeKind, Supertag, read_node

_CLAUSES = ("S", "SQ")
_PREPOSITIONS = ("IN", "TO", "P")  # treebanks differ in how they tag "to" and "by"
_AGENTS = [[read_node(f"PP({by}◆ NP0↓)")] for by in _PREPOSITIONS]
_GAP = (Node("", NodeKind.EMPTY),)


class Pair(NamedTuple):
    plain: Supertag
    transformed: Supertag


@dataclass(frozen=True, slots=True)
class _Clause:
    """A tree, with the addresses of its predicate's verb phrase and subject."""

    root: Node
    nodes: dict[Address, Node]
    phrase: Address
    subject: Address | None
    verb: int | None  # the anchor's index in the verb phrase, if it is a verb

    @property
    def complements(self) -> tuple[Node, ...]:
        return self.nodes[self.phrase].children

    @property
    def has_fronting(self) -> bool:
        return any(node.category.startswith("WH") for node in self.nodes.values())

    def find(self, label: str) -> int | None:
        return next((i for i, node in enumerate(self.complements) if node.label == label), None)

    def with_complements(self, complements: Iterable[Node]) -> Node:
        phrase = replace(self.nodes[self.phrase], children=tuple(complements))
        return _put(self.root, self.phrase, phrase)


def _put(root: Node, address: Address, node: Node) -> Node:
    if not address:
        return node
    children = list(root.children)
    children[address[0] - 1] = _put(children[address[0] - 1], address[1:], node)
    return replace(root, children=tuple(children))


def _gap(role: int | None) -> Node:
    return Node("NP", role=role, children=_GAP)


def _slot(role: int | None, category: str = "NP") -> Node:
    return Node(category, NodeKind.SLOT, role)


def _extract(clause: _Clause, role: int, is_relative: bool) -> Iterator[Node]:
    """Front an argument of an active declarative clause, leaving its trace."""
    if clause.root.category != "S" or clause.subject != (1,) or clause.nodes[1,] != _slot(0):
        return
    at = next((at for at, node in clause.nodes.items() if node == _slot(role)), None)
    if at is None or (role and at[:-1] != clause.phrase):
        return
    for fronted in (
        Node("SBAR", children=(_slot(role, "WHNP"), _put(clause.root, at, _gap(role)))),
        # Chen's grammar and XTAG have neither SBAR nor WHNP, and number only one of the two.
        Node("S", children=(_slot(role), _put(clause.root, at, _gap(None)))),
        Node("S", children=(_slot(None), _put(clause.root, at, _gap(role)))),
    ):
        yield Node("NP", children=(Node("NP", NodeKind.FOOT), fronted)) if is_relative else fronted


def _transitivize(clause: _Clause) -> Iterator[Node]:
    if clause.verb is not None and not any(node.role for node in clause.nodes.values()):
        after = clause.verb + 1
        after += [node.category for node in clause.complements[after : after + 1]] == ["PRT"]
        yield clause.with_complements(
            [*clause.complements[:after], _slot(1), *clause.complements[after:]]
        )


def _passivize(clause: _Clause, has_agent: bool) -> Iterator[Node]:
    """Make the object the subject. A clause with a wh-phrase would extract another role too."""
    index = clause.find("NP1↓")
    if clause.verb is None or index is None or clause.has_fronting:
        return
    traces = [[_gap(1)]]
    if clause.subject:
        subject = clause.nodes[clause.subject]
        if (subject.category, subject.role) != ("NP", 0):
            return
        clause = replace(clause, root=_put(clause.root, clause.subject, replace(subject, role=1)))
        traces += [[_gap(None)], []]  # as in other grammars
    before, after = clause.complements[:index], clause.complements[index + 1 :]
    for trace, agent in product(traces, _AGENTS if has_agent else [[]]):
        yield clause.with_complements([*before, *trace, *after, *agent])


def _infinitivize(clause: _Clause) -> Iterator[Node]:
    if clause.subject and (subject := clause.nodes[clause.subject]) == _slot(subject.role):
        yield _put(clause.root, clause.subject, _gap(subject.role))


def _shift_dative(clause: _Clause) -> Iterator[Node]:
    index = clause.find("NP1↓")
    if clause.verb is not None and index is not None:
        before, after = clause.complements[:index], clause.complements[index + 1 :]
        if after and str(after[0]) in {f"PP({to}◆ NP2↓)" for to in _PREPOSITIONS}:
            yield clause.with_complements([*before, _slot(2), _slot(1), *after[1:]])


_REWRITES: dict[str, Callable[[_Clause], Iterator[Node]]] = {
    "subject relative": partial(_extract, role=0, is_relative=True),
    "object relative": partial(_extract, role=1, is_relative=True),
    "subject wh": partial(_extract, role=0, is_relative=False),
    "object wh": partial(_extract, role=1, is_relative=False),
    "transitive": _transitivize,
    "passive with by": partial(_passivize, has_agent=True),
    "passive": partial(_passivize, has_agent=False),
    "infinitive": _infinitivize,
    "dative shift": _shift_dative,
}
TRANSFORMATIONS = tuple(_REWRITES)


@lru_cache(maxsize=32_768)
def _transformed(supertag: Supertag) -> tuple[tuple[str, Supertag], ...]:
    nodes, anchor = supertag.nodes, supertag.anchor_address
    spine = (anchor[:depth] for depth in range(len(anchor) - 1, len(supertag.top) - 1, -1))
    phrase = next((at for at in spine if nodes[at].category == "VP"), None)
    if phrase is None:
        return ()
    has_subject = phrase[-1:] == (2,) and nodes[phrase[:-1]].category in _CLAUSES
    subject = (*phrase[:-1], 1) if has_subject else None
    verb = anchor[-1] - 1 if anchor[:-1] == phrase and supertag.anchor.category == "V" else None
    clause = _Clause(supertag.root, nodes, phrase, subject, verb)
    return tuple(
        (name, Supertag(root)) for name, rewrite in _REWRITES.items() for root in rewrite(clause)
    )


def related_pairs(supertags: Iterable[Supertag]) -> dict[str, list[Pair]]:
    """Return each transformation's pairs among these supertags, which come commonest first.

    A tree is in one pair of a transformation at most, with its commonest partner. Otherwise an
    equation's answer could be one of its own terms.
    """
    ranks = {supertag: rank for rank, supertag in enumerate(dict.fromkeys(supertags))}
    pairs: dict[str, list[Pair]] = {name: [] for name in TRANSFORMATIONS}
    paired: set[tuple[str, Supertag]] = set()
    for plain in ranks:
        known = (each for each in _transformed(plain) if each[1] in ranks)
        for name, partner in sorted(known, key=lambda each: ranks[each[1]]):
            if paired.isdisjoint(members := [(name, plain), (name, partner)]):
                paired.update(members)
                pairs[name].append(Pair(plain, partner))
    return pairs
