"""GraphViz's DOT language, for rules, graphs with their states, trees and grammars."""

from collections.abc import Callable, Mapping
from itertools import count

from tagstudio.dag.grammars import Grammar
from tagstudio.dag.graphs import ROOT_EDGE, Dag, EdgeId
from tagstudio.dag.rules import EMPTY, Fragment, Phrase, Repeat, Rule, RuleSet
from tagstudio.dag.writing import shown, variable_names, write_weight

_BLAMED = {"color": "red", "fontcolor": "red", "penwidth": "2"}


class Dot:
    """One digraph. Each thing that is added stands in a box of its own, under its title."""

    def __init__(self) -> None:
        self._lines = ["ordering=out", "node [shape=plaintext]"]
        self._numbers = count()

    def __str__(self) -> str:
        return "digraph {\n" + "".join(f"  {line}\n" for line in self._lines) + "}\n"

    def add_graph(
        self,
        title: str,
        dag: Dag,
        states: Mapping[EdgeId, str] | None = None,
        output: Fragment | None = None,
        blamed: int | None = None,
    ) -> None:
        """Add a graph, perhaps with states on its edges, its output, or the node where it fails."""
        states = states or {}
        self._open(title)
        names = [
            self._node(
                str(node) if node.kind == "instance" else node.label,
                shape="ellipse" if node.kind == "instance" else "box",
                **(_BLAMED if number == blamed else {}),
            )
            for number, node in enumerate(dag.nodes)
        ]
        if ROOT_EDGE in states:
            self._edge(self._node(states[ROOT_EDGE]), names[0])
        for number, node in enumerate(dag.nodes):
            for place, arc in enumerate(node.arcs):
                label = f"{arc.role} {states.get((number, place), '')}".rstrip()
                self._edge(names[number], names[arc.target], label=label)
        if output is not None:
            self._trees(output, str)
        self._lines.append("}")

    def add_tree(self, title: str, fragment: Fragment) -> None:
        self._open(title)
        self._trees(fragment, str)
        self._lines.append("}")

    def add_rules(self, rules: RuleSet) -> None:
        self._lines.append(f"label={_quoted(f'start {rules.start}')}")
        for rule in rules.rules:
            self._rule(rule)

    def add_grammar(self, title: str, grammar: Grammar) -> None:
        self._open(title)
        names = [self._node(name, shape="ellipse") for name in grammar.names]
        for name, productions in zip(names, grammar.productions, strict=True):
            for weight, fragment in productions:
                point = self._node("", shape="point")
                self._edge(name, point, label=write_weight(weight))
                self._trees(fragment, names.__getitem__, point, shared=True)
        self._lines.append("}")

    def _rule(self, rule: Rule) -> None:
        place = f"line {rule.line}, " if rule.line else ""
        self._open(f"{place}weight {write_weight(rule.weight)}")
        centre = self._node(shown(rule.label or ""), shape="ellipse" if rule.label else "point")
        names = variable_names(len(rule.outgoing)) if rule.outputs else rule.outgoing
        for state in rule.incoming:
            self._edge(self._node(state + "*" * (state in rule.starred)), centre)
        for edge, name in enumerate(names):
            mark = rule.repeats[edge] if rule.repeats else ""
            self._edge(
                centre, self._node(name + mark), label=rule.roles[edge] if rule.roles else ""
            )
        for state, tree in zip(rule.incoming, rule.outputs, strict=False):
            top = self._node(f"{state} →")
            self._trees(tree, lambda n: f"{rule.outgoing[n]}.{names[n]}", top)
        self._lines.append("}")

    def _trees(
        self,
        fragment: Fragment,
        variable: Callable[[int], str],
        parent: str | None = None,
        shared: bool = False,
    ) -> None:
        """Draw trees under `parent`. If `shared`, a variable is the name of an existing node."""
        for item in fragment or (EMPTY,):
            if isinstance(item, int):
                name = variable(item) if shared else self._node(variable(item))
            elif isinstance(item, str):
                name = self._node(shown(item), fontname="Times-Italic")
            else:
                name = self._node(shown(item.label) if isinstance(item, Phrase) else "each")
            if parent:
                self._edge(parent, name, arrowhead="none")
            if isinstance(item, Phrase | Repeat) and item.children:
                self._trees(item.children, variable, name, shared)

    def _open(self, title: str) -> None:
        self._lines.append(f"subgraph cluster{next(self._numbers)} {{ label={_quoted(title)}")

    def _node(self, label: str, **style: str) -> str:
        name = f"n{next(self._numbers)}"
        self._lines.append(f"  {name} {_attributes(label=label, **style)}")
        return name

    def _edge(self, source: str, target: str, **style: str) -> None:
        self._lines.append(f"  {source} -> {target} {_attributes(**style)}".rstrip())


def _attributes(**style: str) -> str:
    listed = ", ".join(f"{name}={_quoted(value)}" for name, value in style.items())
    return f"[{listed}]" if style else ""


def _quoted(text: str) -> str:
    """GraphViz gives meanings to backslashes and to HTML's entities."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return '"' + printable.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'
