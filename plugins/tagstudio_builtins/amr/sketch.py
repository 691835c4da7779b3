"""A graph whose nodes stand on words: what the rules propose and the networks learn from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tagstudio.plugin.graphs import Graph, aligned_tokens, invert, is_inverse, likeness

CONSTANT = "="  # before a label, as in `=5` or `=-`
NAMED = " named"  # after a label: the first word of a name, with its entity type
IN_NAME = NAMED  # the label of a name's later words
NOTHING = ""  # the label of a word that gives no node
# Rules that are seldom wrong, though a small sembank has too few cases to show it.
CERTAIN = ("date", "number", "unit", "ago", "demonym")

Numbers = dict[str | tuple[str, str], int]  # a variable, or one with its constant -> its node


@dataclass(frozen=True, slots=True)
class Node:
    place: int  # of its word
    label: str
    main: bool = True  # a word has one main node, and perhaps further ones
    name: tuple[tuple[str, int], ...] = ()  # each string of its name, with that word's place
    why: str = ""  # the rule that made it

    @property
    def key(self) -> tuple[int, str]:
        """What identifies a node across sketches of one sentence."""
        return self.place, "" if self.main else self.label

    @property
    def order(self) -> tuple[int, bool, str]:
        return self.place, not self.main, self.label

    @property
    def is_constant(self) -> bool:
        return self.label.startswith(CONSTANT)


class Link(NamedTuple):
    """A role in its own direction, never an inverse, between nodes given by number."""

    source: int
    role: str
    target: int
    why: str = ""


@dataclass(slots=True)
class Sketch:
    nodes: list[Node] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    top: int = 0
    mentions: dict[int, list[int]] = field(default_factory=dict)  # of a first mention's place

    def main_labels(self) -> dict[int, str]:
        later = {place: IN_NAME for node in self.nodes for _, place in node.name}
        return later | {node.place: node.label for node in self.nodes if node.main}

    def in_word_order(self) -> tuple["Sketch", dict[int, int]]:
        """Return the sketch with its nodes sorted, and each node's new number."""
        order = sorted(range(len(self.nodes)), key=lambda number: self.nodes[number].order)
        new = {old: number for number, old in enumerate(order)}
        links = [Link(new[source], role, new[target]) for source, role, target, _ in self.links]
        return Sketch([self.nodes[old] for old in order], links, new[self.top]), new


def link(source: int, role: str, target: int, why: str = "") -> Link:
    if is_inverse(role):
        return Link(target, invert(role), source, why)
    return Link(source, role, target, why)


def sketch_of(
    graph: Graph, forms: Sequence[str], expected: dict[int, str]
) -> tuple[Sketch, Numbers]:
    """Turn a fully aligned graph into a sketch, and say which node is which.

    Among the nodes of a word, the main one is the `expected`, or else the one that it spells.
    """

    def place(alignment: str) -> int:
        return min(aligned_tokens(alignment)[0], len(forms)) - 1

    names = _spelled_names(graph, forms)
    owners = {e.source: e.target for e in graph.edges if e.role == ":name" and e.target in names}
    hidden = set(owners.values())
    nodes, number, links = list[Node](), Numbers(), list[Link]()
    for each in (each for each in graph.instances if each.variable not in hidden):
        number[each.variable] = len(nodes)
        name = names.get(owners.get(each.variable, ""), ())
        start = name[0][1] if name else place(each.alignment)
        nodes.append(Node(start, each.concept + NAMED * bool(name), name=name))
    for edge in graph.edges:
        if edge.source in hidden or edge.target in hidden or edge.role == ":wiki":
            continue
        if edge.constant:
            number[edge.source, edge.target] = len(nodes)
            links.append(Link(number[edge.source], edge.role, len(nodes)))
            nodes.append(Node(place(edge.target_alignment), CONSTANT + edge.target))
        else:
            links.append(link(number[edge.source], edge.role, number[edge.target]))
    number |= {name: number[owner] for owner, name in owners.items()}

    def claim(node: Node) -> tuple[bool, bool, float, str]:
        spelled = likeness(node.label.removeprefix(CONSTANT), forms[node.place])
        return bool(node.name), expected.get(node.place) == node.label, spelled, node.label

    mains = {node.place: node for node in sorted(nodes, key=claim)}
    nodes = [Node(n.place, n.label, mains[n.place] is n, n.name) for n in nodes]
    return Sketch(nodes, links), number


def _spelled_names(graph: Graph, forms: Sequence[str]) -> dict[str, tuple[tuple[str, int], ...]]:
    """Return the `name` nodes that are only strings, the first of them taken from the sentence."""
    concepts, leaving = graph.concepts, defaultdict(list)
    for edge in graph.edges:
        leaving[edge.source].append(edge)
    names = {}
    for variable, edges in leaving.items():
        if concepts[variable] == "name" and variable != graph.top:
            places = [min((*aligned_tokens(e.target_alignment), len(forms))) - 1 for e in edges]
            strings = [edge.target.strip('"') for edge in edges]
            spelled = forms[places[0]][0].lower() == strings[0][:1].lower()
            if spelled and all(edge.constant for edge in edges):
                names[variable] = tuple(zip(strings, places, strict=True))
    return names
