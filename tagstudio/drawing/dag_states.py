"""A graph part of the way through a derivation, with the states on its edges."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tagstudio.dag.graphs import ROOT_EDGE, Arc, Dag, EdgeId, to_graph
from tagstudio.dag.tracing import Trace
from tagstudio.drawing.dag_rules import STATE, draw_state
from tagstudio.drawing.graph import arrange, arranged_scene
from tagstudio.drawing.graph_boxes import GraphNotes
from tagstudio.drawing.scene import Rect, Scene, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import LABEL, Ink
from tagstudio.drawing.text import Measure, estimate_width

_ROOT_RISE = 30


class StatesPicture:
    """Laid out once, with room for every state, so that nothing moves from step to step."""

    def __init__(
        self, traces: Sequence[Trace], measure: Measure = estimate_width, blamed: int | None = None
    ) -> None:
        self._dag, self._measure = traces[0].dag, measure
        graph = to_graph(_as_it_is_read(self._dag))
        number = {n.variable: i for i, n in enumerate(self._dag.nodes) if n.kind == "instance"}
        seen: Counter[str] = Counter()
        self._edges: list[EdgeId] = []
        for edge in graph.edges:
            self._edges.append((number[edge.source], seen[edge.source]))
            seen[edge.source] += 1
        widest = _widest_states(traces, measure)
        roomy = tuple(
            replace(edge, role=f"{edge.role}    {widest[place]}" if place in widest else edge.role)
            for edge, place in zip(graph.edges, self._edges, strict=True)
        )
        notes = GraphNotes()
        if blamed is not None and isinstance(key := self.target(blamed).key, str | int):
            notes = GraphNotes(marks={key: "problem"})
        arranged = arrange(replace(graph, edges=roomy), measure, notes)
        self._roles = {b.target.key: arranged.places[b.key] for b in arranged.boxes if b.is_role}
        self._root = arranged.places[arranged.boxes[0].key]
        blank = [b._replace(text="", mark=None) if b.is_role else b for b in arranged.boxes]
        self._bare = arranged_scene(replace(arranged, boxes=blank), measure)

    def target(self, node: int) -> Target:
        found = self._dag.nodes[node]
        if found.kind == "instance":
            return Target("variable", found.variable)
        return Target("edge", [self._dag.target(edge) for edge in self._edges].index(node))

    def node_at(self, target: Target) -> int | None:
        """Return the node that a target is, or that its edge leads to."""
        if isinstance(target.key, int):
            return self._dag.target(self._edges[target.key])
        named = (i for i, n in enumerate(self._dag.nodes) if n.variable == target.key)
        return next(named, None)

    def scene(self, trace: Trace, done: int, stuck: Sequence[EdgeId] = ()) -> Scene:
        """Draw the states after so many steps. Those just read, given, or `stuck` stand out."""
        states, sketch = trace.states(done), Sketch(self._measure)
        inks = {
            edge: Ink.MUTED for step in trace.steps[:done] if step.rule.label for edge in step.edges
        }
        if done and not stuck:
            step = trace.steps[done - 1]
            inks |= dict.fromkeys(step.edges, Ink.SELECTION)
            inks |= dict.fromkeys(step.given, Ink.CHANGED)
        inks |= dict.fromkeys(stuck, Ink.PROBLEM)
        for index, edge in enumerate(self._edges):
            role = self._dag.nodes[edge[0]].arcs[edge[1]].role
            ink = inks.get(edge, Ink.PINNED)
            _draw_edge(
                sketch, self._roles[index], role, states.get(edge), ink, Target("edge", index)
            )
        x, top = self._root.centre[0], self._root.top
        sketch.path("line", [(x, top - _ROOT_RISE + STATE.height), (x, top - 1)], Ink.LINE)
        sketch.arrowhead((x, top - 9), (x, top), Ink.LINE)
        draw_state(sketch, x, top - _ROOT_RISE, states[ROOT_EDGE], inks.get(ROOT_EDGE, Ink.PINNED))
        over = sketch.scene()
        bounds = Rect.around([self._bare.bounds, over.bounds])
        return Scene(bounds, self._bare.shapes + over.shapes, (x, top))


def _as_it_is_read(dag: Dag) -> Dag:
    """Keep turned edges turned, and loops as leaves, since that is what the rules see."""
    nodes = (
        replace(
            node,
            arcs=tuple(Arc(arc.role, arc.target) for arc in node.arcs),
            kind="instance" if node.kind == "instance" else "constant",
        )
        for node in dag.nodes
    )
    return Dag(tuple(nodes))


def _widest_states(traces: Sequence[Trace], measure: Measure) -> dict[EdgeId, str]:
    states: set[tuple[EdgeId, str]] = set()
    for step in (step for trace in traces for step in trace.steps):
        states.update(step.given.items())
    return dict(sorted(states, key=lambda pair: measure(pair[1], STATE)))


def _draw_edge(
    sketch: Sketch, frame: Rect, role: str, state: str | None, ink: Ink, target: Target
) -> None:
    (x, y), role_width = frame.centre, sketch.width(role, LABEL)
    state_width = sketch.width(state, STATE) + 11 if state else 0
    left, top = x - (role_width + state_width) / 2, y - LABEL.height / 2
    sketch.panel(
        Rect(left - 3, top, left + role_width + state_width + 1, top + LABEL.height), Ink.PAPER
    )
    sketch.text(left + role_width / 2, top, role, LABEL, Ink.RELATION, target)
    if state:
        draw_state(sketch, left + role_width + 1.5 + state_width / 2, top, state, ink, target)
