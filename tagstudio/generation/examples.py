"""Examples to learn from: a graph, its sentence's tree, and the cut that each edge makes in it."""

from collections import defaultdict
from dataclasses import dataclass

from tagstudio.amr.spelling import likeness
from tagstudio.dag.cutting import Alignment, Cut, cut
from tagstudio.dag.fragments import from_tree
from tagstudio.dag.graphs import ROOT_EDGE, Dag, EdgeId, from_graph
from tagstudio.dag.rules import Fragment
from tagstudio.generation.english.units import pronouns_for
from tagstudio.generation.english.words import PRONOUNS, Words
from tagstudio.model.graph import Graph, aligned_tokens
from tagstudio.model.tree import Tree, split_label

_FARTHEST_PRONOUN = 5  # words from its parent's


@dataclass(frozen=True, slots=True)
class Example:
    graph: Graph
    dag: Dag
    words: Words
    tags: Words
    tree: Fragment
    alignment: Alignment
    cuts: dict[EdgeId, Cut]


def example_of(graph: Graph, tree: Tree) -> Example:
    """Cut a sentence's tree by a graph that is aligned to its words."""
    dag, words = from_graph(graph), tree.words
    tags = tuple(leaf.label for leaf in tree.tokens())
    fragment = from_tree(_plain(tree) or tree)
    alignment = _alignment(dag, _places(graph, dag, len(words)), words)
    return Example(graph, dag, words, tags, fragment, alignment, cut(dag, fragment, alignment))


def _plain(tree: Tree) -> Tree | None:
    """Leave out traces and function tags."""
    if tree.is_aside or tree.is_empty_element:
        return None
    if tree.word is not None:
        return tree
    children = tuple(filter(None, map(_plain, tree.children)))
    return Tree(split_label(tree.label).category, children) if children else None


def _places(graph: Graph, dag: Dag, length: int) -> dict[int, int]:
    """Return each aligned node's word. Several nodes may share one."""
    marks: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for instance in graph.instances:
        marks[instance.variable, instance.concept].append(instance.alignment)
    for edge in graph.edges:
        if edge.constant:
            marks[edge.source, edge.target].append(edge.target_alignment)
    places = {}
    for number, node in enumerate(dag.nodes):
        found = marks[node.variable, node.label]
        tokens = aligned_tokens(found.pop() if found else "")
        if tokens and tokens[0] <= length:
            places[number] = tokens[0] - 1
    return places


def _alignment(dag: Dag, places: dict[int, int], words: Words) -> Alignment:
    # Of the nodes on one word, the one that spells it best owns it, and else the lowest.
    ranked = sorted(places, key=lambda n: (likeness(dag.nodes[n].label, words[places[n]]), n))
    owners = {places[node]: node for node in ranked}
    owned = {node: [word] for word, node in owners.items()}

    def distance(node: int, word: int | None) -> int:
        return abs(places[node] - word) if node in places and word is not None else len(words)

    primary, pronouns = [ROOT_EDGE], {}
    free = {place: word.lower() for place, word in enumerate(words) if place not in owners}
    for node, edges in list(enumerate(dag.incoming()))[1:]:
        forward = sorted(
            edges,
            key=lambda e: (
                bool(dag.nodes[e[0]].arcs[e[1]].reversed_from),
                distance(e[0], places.get(node)),
                e,
            ),
        )
        primary.append(forward[0])
        forms = {
            form.lower()
            for name in pronouns_for(dag.nodes[node].label)
            for form in PRONOUNS[name][:4]
            if isinstance(form, str)
        }
        for edge in forward[1:]:
            near = [
                (distance(edge[0], place), place) for place, word in free.items() if word in forms
            ]
            if near and min(near)[0] <= _FARTHEST_PRONOUN:
                pronouns[edge] = min(near)[1]
                del free[pronouns[edge]]
    return Alignment(owned, primary, pronouns)
