"""A graph as a tree of units, each of which one rule voices.

A shared node is voiced in full under one parent. Its other edges end in mentions, which become
pronouns or stay silent. An inverse role leaves a gap: in `boy :ARG0-of sleep-01`, sleep-01 has a
gap for its :ARG0, as in "the boy who _ sleeps".
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from tagstudio.dag.graphs import role_order
from tagstudio.generation.english.words import (
    CONJUNCTIONS,
    MEN,
    PEOPLE,
    PRONOUNS,
    WOMEN,
    Words,
    constant_words,
)
from tagstudio.model.graph import Edge, Graph, invert, is_inverse

Source = str | Edge  # a variable, or the edge of a constant

_LONGEST_SHAPE = 160
_UNSPOKEN = (":wiki", ":aspect", ":modal-", ":refer-", ":mode", ":quot")
# UMR's names for AMR's roles, and roles that are worded alike.
_ROLES = {":place": ":location", ":temporal": ":time", ":possessor": ":poss", ":part-of": ":poss"}
_ROLES |= {":color": ":mod", ":size": ":mod", ":reason": ":cause", ":consist": ":consist-of"}
_ROLES |= {":actor": ":ARG0", ":experiencer": ":ARG0", ":undergoer": ":ARG1", ":theme": ":ARG1"}
_ROLES |= {":recipient": ":beneficiary", ":goal": ":destination", ":domain-of": ":mod"}
_ROLES |= {":mod-of": ":domain", ":quant-of": ":of", ":place-of": ":location-of"}
_PERSONS = {"1st": ("i", "we"), "2nd": ("you", "you"), "3rd": ("he", "they")}
# These inverse roles read as connectives, such as "so" and "but", not as relative clauses.
_CONNECTIVES = frozenset(
    {":cause-of", ":concession-of", ":condition-of", ":purpose-of", ":subevent-of"}
)


class Kind(StrEnum):
    CONCEPT = "concept"
    PRONOUN = "pronoun"
    MENTION = "mention"
    GAP = "gap"
    UNKNOWN = "unknown"
    NAME = "name"
    LITERAL = "literal"
    CONJUNCTION = "conjunction"
    PREPOSITION = "preposition"
    COPULA = "copula"


@dataclass(eq=False, slots=True)
class Unit:
    concept: str  # for a mention or a gap, that of the node that it stands for
    kind: Kind
    role: str = ""
    source: Source | None = None  # the node that its head word voices
    variables: set[str] = field(default_factory=set)  # the nodes that it is, or stands for
    children: list[Unit] = field(default_factory=list)
    parent: Unit | None = None
    edge: Edge | None = None  # that leads to it
    words: Words = ()  # of a name or a literal
    negated: bool = False
    mood: str = ""  # interrogative, imperative or expressive
    modal: str = ""  # a fused modal concept; "not possible-01" if it is the modal that is negated
    degree: str = ""  # "more" or "most"
    plural: bool | None = None
    shape: str = ""  # its subgraph as it was before fusing, if that is small
    size: int = 1
    asks: bool = False  # it is a question word, or a phrase such as "which song"

    def child(self, *roles: str) -> Unit | None:
        """The first child with the first of these roles that any child has."""
        return next((c for role in roles for c in self.children if c.role == role), None)

    @property
    def gap(self) -> Unit | None:
        return next((child for child in self.children if child.kind is Kind.GAP), None)

    @property
    def is_overt(self) -> bool:
        return self.kind not in (Kind.MENTION, Kind.GAP)

    def walk(self) -> Iterator[Unit]:
        """Yield this unit and all below it, parents first."""
        pending = [self]
        while pending:
            unit = pending.pop()
            yield unit
            pending.extend(reversed(unit.children))


def pronouns_for(concept: str, plural: bool | None = None) -> dict[str, float]:
    """The pronouns that may stand for a concept, with their priors."""
    if concept in PRONOUNS:
        return {concept: 0}
    if plural or concept in CONJUNCTIONS:
        return {"they": 0}
    either = {"they": -1.0} if plural is None else {}
    if concept in MEN | WOMEN:
        return {"he" if concept in MEN else "she": 0, **either}
    if concept in PEOPLE:
        return {"he": 0, "she": -1, **either}
    return {"it": 0, "he": -2.5, "she": -3, **either}


def units_of(graph: Graph) -> Unit:
    """Return the top unit. A graph in several pieces reads as several sentences."""
    concepts = {instance.variable: instance.concept for instance in graph.instances}
    edges: defaultdict[str, list[Edge]] = defaultdict(list)
    for edge in sorted(graph.edges, key=lambda edge: role_order(edge.role)):
        edges[edge.source].append(edge)
    for variable in concepts:
        concepts[variable] = _pronoun(edges[variable]) or concepts[variable]
    voiced: set[str] = set()

    def voice(variable: str, role: str) -> Unit:
        voiced.add(variable)
        kind = _kind(concepts[variable])
        if concepts[variable] == "one" and role == ":ARG0" and not edges[variable]:
            kind = Kind.PRONOUN
        return Unit(concepts[variable], kind, role, variable, {variable})

    def below(unit: Unit, edge: Edge) -> Unit:
        role = _ROLES.get(edge.role, edge.role)
        if edge.constant:
            return Unit(edge.target, Kind.LITERAL, role, edge, words=constant_words(edge.target))
        if edge.target in voiced or (is_inverse(role) and not edge.defines):
            return Unit(concepts[edge.target], Kind.MENTION, role, edge.target, {edge.target})
        child = voice(edge.target, role)
        if is_inverse(role) and role not in _CONNECTIVES:
            child.children = [Unit(unit.concept, Kind.GAP, invert(role), None, set(unit.variables))]
        return child

    pieces: list[Unit] = []
    for variable in concepts:
        if variable not in voiced:
            pieces.append(voice(variable, f":snt{len(pieces) + 1}"))
            # A node claims all its children before any of them does: "The boy wants _ to go".
            for unit in pieces[-1].walk():
                if unit.is_overt and isinstance(unit.source, str):
                    own = [e for e in edges[unit.source] if not _is_feature(unit, e)]
                    unit.children += [replace(below(unit, edge), edge=edge) for edge in own]
    top = Unit("multi-sentence", Kind.CONJUNCTION, children=pieces) if pieces[1:] else pieces[0]
    top.role = ""
    for unit in reversed(list(top.walk())):
        unit.shape = _shape(unit)
    return top


def _kind(concept: str) -> Kind:
    if concept in PRONOUNS and concept != "one":
        return Kind.PRONOUN
    if concept in ("amr-unknown", "umr-unknown"):
        return Kind.UNKNOWN
    return Kind.CONJUNCTION if concept in CONJUNCTIONS else Kind.CONCEPT


def _pronoun(edges: list[Edge]) -> str | None:
    """UMR spells a pronoun as a person and a number."""
    values = {edge.role: edge.target for edge in edges}
    pair = _PERSONS.get(values.get(":refer-person", ""))
    return pair[values.get(":refer-number") == "plural"] if pair else None


def _is_feature(unit: Unit, edge: Edge) -> bool:
    """Take in an edge that has no words of its own, but shapes those of its unit."""
    if not edge.constant:
        return False
    if edge.role == ":polarity" and edge.target == "-" and not unit.negated:
        unit.negated = True
        return True
    if edge.role == ":polarity" and _kind(edge.target) is Kind.UNKNOWN:
        unit.mood = "interrogative"
        return True
    if edge.role == ":modal-strength" and edge.target.endswith("negative"):
        unit.negated = True
    elif edge.role == ":mode":
        unit.mood = edge.target
    elif edge.role == ":refer-number":
        unit.plural = edge.target != "singular"
    return edge.role.startswith(_UNSPOKEN)


def _shape(unit: Unit) -> str:
    below = [(child.role, child.shape) for child in unit.children]
    marks = [unit.concept if unit.is_overt else f"*{unit.concept}", "-" * unit.negated, unit.mood]
    shape = f"({' '.join(filter(None, [*marks, *map(''.join, sorted(below))]))})"
    return shape if len(shape) <= _LONGEST_SHAPE and all(part for _, part in below) else ""
