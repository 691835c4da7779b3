"""Dependencies, derivations, roles and AMRs as the graphs that Grew patterns are matched in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from tagstudio.analysis.search.hits import Budget, Part
from tagstudio.model.dependencies import BLANK, Row, items_of
from tagstudio.model.derivation import Derivation
from tagstudio.model.graph import Graph, aligned_tokens
from tagstudio.model.roles import Roles, tokens_of
from tagstudio.model.supertag import Supertag, format_address
from tagstudio.model.tree import unescape
from tagstudio.tag.properties import properties

_ANCHOR = Part("word", 0, (), {"form": "__0__"})  # Grew's node 0, from which the root hangs
_COLUMNS = ("form", "lemma", "upos", "xpos")


class Link(NamedTuple):
    source: int
    target: int
    part: Part


@dataclass
class Host:
    """Nodes are known by their index, which is also their order if they have one."""

    nodes: list[Part]
    links: list[Link]
    is_ordered: bool = True
    budget: Budget = field(default_factory=Budget)

    @cached_property
    def leaving(self) -> list[list[int]]:
        return self._grouped([link.source for link in self.links])

    @cached_property
    def arriving(self) -> list[list[int]]:
        return self._grouped([link.target for link in self.links])

    def _grouped(self, ends: list[int]) -> list[list[int]]:
        groups: list[list[int]] = [[] for _ in self.nodes]
        for index, node in enumerate(ends):
            groups[node].append(index)
        return groups

    def reach(self, node: int) -> set[int]:
        """Return the nodes that a path of one edge or more leads to."""
        reached, pending = set[int](), [node]
        while pending:
            further = {self.links[index].target for index in self.leaving[pending.pop()]}
            pending += further - reached
            reached |= further
        self.budget.spend(len(reached))
        return reached

    def span(self, index: int) -> tuple[int, int]:
        source, target, _ = self.links[index]
        return min(source, target), max(source, target)


def of_dependencies(stored: list[dict[str, Any]], is_enhanced: bool) -> Host:
    """Take the stored rows. Empty nodes come with the enhanced arcs, which are `E:nsubj`."""
    rows = [row for row in stored if row["id"].isdigit() or (is_enhanced and "." in row["id"])]
    places = {"0": 0} | {row["id"]: place for place, row in enumerate(rows, 1)}
    host = Host([_ANCHOR], [])
    for place, row in enumerate(rows, 1):
        features = {name: row[name] for name in _COLUMNS if name in row}
        features |= _items(row.get("misc", BLANK)) | _items(row.get("feats", BLANK))
        id, head = row["id"], row.get("head")
        tokens = (int(id),) if id.isdigit() else ()
        host.nodes.append(
            Part("word" if tokens else "row", tokens[0] if tokens else id, tokens, features)
        )
        if head in places and tokens:
            arc = Part("arc", tokens[0], tokens, _relation(row.get("deprel", BLANK)))
            host.links.append(Link(places[head], place, arc))
        for head, label in Row(id, "", deps=row.get("deps", BLANK)).enhanced if is_enhanced else ():
            if head in places:
                arc = Part("row", f"{id} {head} {label}", tokens, _relation(label, True))
                host.links.append(Link(places[head], place, arc))
    return host


def of_derivation(derivation: Derivation) -> Host:
    host = Host([_ANCHOR], [])
    for token, entry in enumerate(derivation.entries, 1):
        features = {"form": unescape(entry.word), "pos": entry.pos, "xpos": entry.pos}
        host.nodes.append(Part("word", token, (token,), features | _described(entry.supertag)))
        link = entry.attachment
        about = {"label": link.label, "1": link.label, "operation": link.operation}
        about |= {} if link.address is None else {"address": format_address(link.address)}
        host.links.append(Link(link.head, token, Part("arc", token, (token,), about)))
    return host


def of_roles(roles: Roles) -> Host:
    """An edge leads from a predicate to an argument's head or, without one, its last word."""
    host = Host([_ANCHOR], [])
    senses = {each.token: {"roleset": roles.sense(each)} for each in roles.predicates}
    for token, word in enumerate(roles.words, 1):
        host.nodes.append(Part("word", token, (token,), {"form": word} | senses.get(token, {})))
    for predicate in roles.predicates:
        for index, each in enumerate(predicate.arguments):
            key, tokens = (predicate.token, index), tokens_of(each.extent)
            role = Part("role", key, tokens, _relation(each.label))
            host.links.append(Link(predicate.token, each.head or tokens[-1], role))
    return host


def of_graph(graph: Graph) -> Host:
    """Edges keep their written direction. A constant is a node with a `value`."""
    places = {each.variable: place for place, each in enumerate(graph.instances)}
    host = Host([], [], is_ordered=False)
    for each in graph.instances:
        features = {"concept": each.concept, "var": each.variable}
        host.nodes.append(Part("variable", each.variable, aligned_tokens(each.alignment), features))
    for index, edge in enumerate(graph.edges):
        if edge.constant:
            tokens, value = aligned_tokens(edge.target_alignment), edge.target.strip('"')
            host.nodes.append(Part("edge", index, tokens, {"value": value}))
        target = len(host.nodes) - 1 if edge.constant else places[edge.target]
        role = Part("edge", index, aligned_tokens(edge.role_alignment), _relation(edge.role[1:]))
        host.links.append(Link(places[edge.source], target, role))
    return host


@lru_cache(maxsize=16_384)
def _items(column: str) -> dict[str, str]:
    """Grew spells the layered feature `Number[psor]` as `Number__psor`."""
    pairs = (item.partition("=") for item in items_of(column))
    named = {name.replace("[", "__").removesuffix("]"): value for name, _, value in pairs}
    return {name: value for name, value in named.items() if name not in _COLUMNS}


@lru_cache(maxsize=4_096)
def _relation(label: str, is_enhanced: bool = False) -> Mapping[str, str]:
    shallow, _, deep = label.partition("@")
    features = {"label": f"E:{label}" if is_enhanced else label}
    features |= {str(number): piece for number, piece in enumerate(shallow.split(":"), 1)}
    return (
        features | ({"deep": deep} if deep else {}) | ({"enhanced": "yes"} if is_enhanced else {})
    )


@lru_cache(maxsize=16_384)
def _described(supertag: Supertag) -> dict[str, str]:
    features = {"supertag": str(supertag), "kind": supertag.kind}
    if supertag.kind in ("initial", "modifier", "auxiliary"):
        features |= dict(pair.split(":", 1) for pair in properties(supertag).pairs())
    return features
