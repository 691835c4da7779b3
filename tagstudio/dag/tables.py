"""A DAG and its rules as sparse tables, whose variables are the DAG's edges.

A node's table gives the vertex of the forest for each choice of states on its edges. A shared node
would need a row for every combination of incoming states, so it collects them through a chain of
small tables instead: (bag so far, one edge's state, bag after).
"""

from collections import defaultdict
from collections.abc import Container, Hashable
from dataclasses import dataclass

from tagstudio.dag.arrivals import Arrivals
from tagstudio.dag.forest import Budget, Forest, Hyperedge, TooLarge
from tagstudio.dag.graphs import ROOT_EDGE, Dag, EdgeId, Node
from tagstudio.dag.horizontal import reading, word_of
from tagstudio.dag.merging import Bag, Merger
from tagstudio.dag.rules import RuleSet
from tagstudio.model.errors import TagStudioError

Row = tuple[Hashable, ...]


class Rejected(TagStudioError):
    """The graph has no derivation. `node` is where the rules fail, if one node is to blame."""

    def __init__(self, cause: str, node: Node | None = None) -> None:
        super().__init__(cause, node)
        self.cause, self.node = cause, node

    def __str__(self) -> str:
        return f"at {self.node}: {self.cause}" if self.node else self.cause


@dataclass(slots=True)
class Table:
    """Each variable stands in exactly two tables, apart from the root's edge."""

    variables: tuple[Hashable, ...]
    rows: dict[Row, int]
    node: Node | None = None


def build_tables(
    rules: RuleSet, dag: Dag, forest: Forest, budget: Budget, unread: Container[int] = ()
) -> list[Table]:
    """Go down from the root, making rows only for states that can arrive. Raises Rejected.

    The `unread` nodes, which include all that lies below them, take whatever arrives.
    """
    merger, incoming = Merger(rules, forest, budget), dag.incoming()
    check_degrees(rules, dag)
    readers: dict[tuple[str, tuple[str, ...]], Arrivals] = {}
    for number, node in enumerate(dag.nodes):
        if (node.label, node.roles) not in readers and number not in unread:
            if not (fitting := reading(rules, node.label, node.roles, budget)):
                raise Rejected(why_unread(rules, node), node)
            readers[node.label, node.roles] = Arrivals(fitting, rules, merger, budget)

    tables = []
    nothing = forest.add([Hyperedge()])
    possible: dict[EdgeId, list[str]] = {ROOT_EDGE: [rules.start]}
    for number, (node, edges) in enumerate(zip(dag.nodes, incoming, strict=True)):
        if number in unread:
            tables += [
                Table((edge,), {(state,): nothing for state in possible[edge]})
                for edge in edges
                if edge in possible
            ]
            continue
        arrivals = readers[node.label, node.roles]
        # The first edge's own state stands for the bag so far.
        variable: Hashable = edges[0]
        bags: dict[Hashable, Bag] = {
            state: bag for state in possible[edges[0]] if (bag := arrivals.extend((), state))
        }
        for edge in edges[1:]:
            budget.spend(len(bags) * len(possible[edge]))
            links = [
                (value, state, bag)
                for value, before in bags.items()
                for state in possible[edge]
                if (bag := arrivals.extend(before, state))
            ]
            after = ("after", edge)
            tables.append(Table((variable, edge, after), dict.fromkeys(links, nothing), node))
            variable, bags = after, {bag: bag for _, _, bag in links}

        firings: defaultdict[Row, list[Hyperedge]] = defaultdict(list)
        for value, arrived in bags.items():
            for rule, tails, ways in arrivals.firings(arrived):
                budget.spend()
                firings[value, *rule.outgoing].append(Hyperedge(tails, rule, number, ways))
        if not firings:
            raise Rejected(why_unfired([possible[edge] for edge in edges]), node)
        outgoing = [(number, position) for position in range(len(node.arcs))]
        for column, edge in enumerate(outgoing, 1):
            possible[edge] = sorted({str(row[column]) for row in firings})
        rows = {row: forest.add(hyperedges) for row, hyperedges in firings.items()}
        tables.append(Table((variable, *outgoing), rows, node))
    return tables


def check_degrees(rules: RuleSet, dag: Dag) -> None:
    """Raise TooLarge if a node has more edges than the rules were unfolded for."""
    for node, edges in zip(dag.nodes, dag.incoming(), strict=True):
        for side, count, most in (
            ("incoming", len(edges), rules.most_incoming),
            ("outgoing", len(node.arcs), rules.most_outgoing),
        ):
            if most is not None and count > most:
                raise TooLarge(f"{node} has {count} {side} edges; these rules hold up to {most}.")


def stem(label: str) -> str:
    return word_of(label).casefold()


def why_unread(rules: RuleSet, node: Node) -> str:
    if rules.labelled(node.label):
        edges = "the edges " + " ".join(node.roles) if node.arcs else "no edges"
        return f"no rule reads {node.label} with {edges}."
    alike = [label for label in rules.by_label if label and stem(label) == stem(node.label) != ""]
    hint = f" Labels match exactly, and the rules have {alike[0]}." if alike else ""
    return f"no rule reads {node.label}.{hint}"


def why_unfired(possible: list[list[str]]) -> str:
    def listed(names: list[str], separator: str) -> str:
        return separator.join(names if len(names) <= 6 else [*names[:5], "…"])

    states = listed([listed(states, " or ") for states in possible], ", ")
    if len(possible) == 1:
        return f"no rule reads it in the state {states}."
    return f"no rule reads it with {len(possible)} incoming edges, in the states [{states}]."
