"""The search's derivations as plain rules, one for each node, which the toolkit can run.

These are the transducer's rules composed with the language model and pruned by the beam: a state
such as `object_b_2` is the second hypothesis for node b as an object, and a rule's weight includes
what the language model adds at its node. So the toolkit's n-best list is the generator's.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from tagstudio.dag.cutting import Alignment, cut
from tagstudio.dag.extraction import rule_at, state_name
from tagstudio.dag.fragments import leaves
from tagstudio.dag.graphs import ROOT_EDGE, Dag, EdgeId
from tagstudio.dag.rules import Rule, RuleSet
from tagstudio.generation.english.forms import Form
from tagstudio.generation.english.units import Source, units_of
from tagstudio.generation.realisation import Writer
from tagstudio.model.graph import Edge, Graph

_LARGEST_LOG = 700  # whose exponential a float can hold
_TIE_BREAK = 1e-6  # keeps derivations of equal score in their order


def compile_rules(dag: Dag, graph: Graph, writers: Iterable[Writer]) -> RuleSet:
    compiler = _Compiler(dag, graph)
    for rank, writer in enumerate(writers):
        compiler.add(writer, rank)
    order = sorted(compiler.rules, key=compiler.rules.__getitem__)
    return RuleSet(Form.SENTENCE.value, tuple(order))


class _Compiler:
    def __init__(self, dag: Dag, graph: Graph) -> None:
        self.dag, self.incoming = dag, dag.incoming()
        self.rules: dict[Rule, int] = {}  # with the node that each reads
        self.names: defaultdict[str, dict[object, str]] = defaultdict(dict)
        self.variables = {n.variable: i for i, n in enumerate(dag.nodes) if n.kind == "instance"}
        self.edges = {
            (node.variable, arc.role, self._name(arc.target)): (number, position)
            for number, node in enumerate(dag.nodes)
            for position, arc in enumerate(node.arcs)
            if not arc.reversed_from
        }
        self.primary = [edges[0] for edges in self.incoming]
        for unit in units_of(graph).walk():
            if unit.is_overt and unit.edge and (place := self._edge(unit.edge)):
                self.primary[self._node(unit.source)] = place

    def add(self, writer: Writer, rank: int) -> None:
        alignment = self._alignment(writer)
        cuts = cut(self.dag, writer.fragment, alignment)
        scores: defaultdict[int, float] = defaultdict(float, {0: -rank * _TIE_BREAK})
        for source, score in writer.scores.items():
            scores[self._node(source)] += score
        forms = {self._node(source): form for source, form in writer.forms.items() if source}
        states = {ROOT_EDGE: Form.SENTENCE.value}
        for node, primary in reversed(list(enumerate(alignment.primary))):
            read, own = self.dag.nodes[node], cuts[primary]
            score = round(max(-_LARGEST_LOG, min(scores[node], _LARGEST_LOG)), 9)
            for edge in self.incoming[node]:
                if edge != primary:
                    said = (str(word) for word in leaves(cuts[edge].fragment))
                    stem = state_name(*said) if cuts[edge].fragment else "silent"
                    states[edge] = self._state(stem, cuts[edge].fragment)
            if node:
                form = forms.get(node, "phrase") if own.label else "fused"
                below = tuple(states[node, position] for position in range(len(read.arcs)))
                stem = state_name(form, read.variable)
                states[primary] = self._state(stem, (node, own.fragment, below, score))
            rule = rule_at(self.dag, node, self.incoming[node], cuts, states)
            self.rules[replace(rule, weight=math.exp(score))] = node

    def _state(self, stem: str, content: object) -> str:
        known = self.names[stem]
        return known.setdefault(content, f"{stem}~{len(known) + 1}" if known else stem)

    def _alignment(self, writer: Writer) -> Alignment:
        words: defaultdict[int, list[int]] = defaultdict(list)
        pronouns = {}
        for unit, source, places in writer.voiced:
            if unit.is_overt:
                words[self._node(source)] += places
            elif unit.edge and (place := self._edge(unit.edge)) and place not in self.primary:
                pronouns[place] = places[0]
        return Alignment(words, self.primary, pronouns)

    def _name(self, node: int) -> str:
        target = self.dag.nodes[node]
        return target.variable if target.kind == "instance" else target.label

    def _edge(self, edge: Edge) -> EdgeId | None:
        """The DAG's edge for one of the graph's, unless it was turned round to break a cycle."""
        return self.edges.get((edge.source, edge.role, edge.target))

    def _node(self, source: Source | None) -> int:
        if isinstance(source, Edge):
            parent, position = self._edge(source) or ROOT_EDGE
            return self.dag.nodes[parent].arcs[position].target
        return self.variables[source] if source else 0
