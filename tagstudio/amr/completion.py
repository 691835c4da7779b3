"""What may come next, on the command line and in PENMAN text."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tagstudio.amr.commands import USAGE, verb_of, words_of
from tagstudio.amr.inventory import inventory
from tagstudio.amr.lexicon import Lexicon, Suggestion
from tagstudio.amr.spans import spans_of
from tagstudio.model.graph import Edge, Graph, Instance

_UNFINISHED = re.compile(r'(?<![^\s"()/!])[^\s"()/!]*\Z')
_REPLACEABLE = ("concept", "role", "string", "number", "target", "variable")
_JOINTS = {"move": "to", "rename": "to", "merge": "into", "delete": "alone"}
_OF_EDGES = ("delete", "move", "detach", "invert", "turn", "reify", "replace")


class Completion(NamedTuple):
    typed: str  # the end of the text, which a suggestion replaces
    suggestions: list[Suggestion]


def complete_command(
    line: str,
    graph: Graph | None,
    lexicon: Lexicon,
    selected: str | None = None,
    likely: Sequence[str] = (),
) -> Completion:
    """Complete a command's last word. `likely` concepts, as for the selected words, come first."""
    typed = _last_word(line)
    words = words_of(line.removesuffix(typed))
    if line.count("(") > line.count(")"):
        return complete_text(line[line.index("(") :], lexicon)
    concepts = graph.concepts if graph else {}
    variables = _starting(typed, map(Suggestion._make, concepts.items()))
    verb = verb_of(words) or ""

    def new_concepts() -> list[Suggestion]:
        first = _starting(typed, lexicon.described(likely))
        return list(dict.fromkeys([*first, *(lexicon.concepts(typed) if typed else ())]))

    match [verb, *words[bool(verb) :]]:
        case [""] if not typed.startswith(":"):
            verbs = map(Suggestion._make, USAGE.items())
            found = [*variables, *_starting(typed, verbs)] if typed else []
        case ["top" | "new"]:
            found = [*(variables if verb == "top" and typed else ()), *new_concepts()]
        case ["" | "top" | "new", *_, role] if role.startswith(":"):
            found = _values(role, typed, variables, new_concepts())
        case ["", source, *rest] if source in concepts and (not rest or typed.startswith(":")):
            found = lexicon.roles(typed, graph, source)
        case ["", *_] if graph and typed.startswith(":"):
            found = lexicon.roles(typed, graph, selected or graph.top)
        case ["top" | "new", concept, *_] if typed.startswith(":"):
            found = lexicon.roles(typed, Graph((Instance("new", concept),)), "new")
        case ["replace"]:
            found = _starting(typed, (Suggestion(f"{what} at") for what in _REPLACEABLE))
        case ["replace", "concept", "at", _, "with"]:
            found = new_concepts()
        case ["replace", "role", "at", source, *_, "with"] | ["move", *_, "to", source]:
            found = lexicon.roles(typed, graph, source)
        case ["replace", _, "at", _, role, *_, "with"]:
            found = _values(role, typed, variables, [])
        case ["replace", "concept" | "variable", "at", _] | ["replace", _, "at", _, _, _]:
            found = _starting(typed, [Suggestion("with")])
        case [_] | ["replace", _, "at"] | ["move" | "merge", *_, "to" | "into"] if verb:
            found = variables
        case [_, source] | ["replace", _, "at", source]:
            edges = _leaving(graph, source) if verb in _OF_EDGES else []
            joint = [Suggestion(_JOINTS[verb])] if verb in _JOINTS else []
            found = _starting(typed, [*joint, *edges])
        case _:
            found = []
    return Completion(typed, found)


def complete_text(text: str, lexicon: Lexicon, rest: str = "") -> Completion:
    """Complete the word that PENMAN text ends in. `rest` is the text after the cursor."""
    typed, spans = _last_word(text), list(spans_of(text + rest))
    before = [span for span in spans if span.end <= len(text) - len(typed)]
    current = next((span for span in spans if span.start < len(text) <= span.end), None)
    if not before or (current and (current.kind == "comment" or current.text[0] == '"')):
        return Completion(typed, [])
    names = {span.node: span.text for span in spans if span.kind == "variable"}
    nodes = [Instance(names.get(s.node, ""), s.text) for s in spans if s.kind == "concept"]
    if current and current.kind == "role" and nodes:
        variable = names.get(current.node, "")
        others = (s for s in spans if s.kind == "role" and s.node == current.node and s != current)
        filled = tuple(Edge(variable, span.text, "", constant=True) for span in others)
        return Completion(typed, lexicon.roles(typed, Graph(tuple(nodes), filled), variable))
    if before[-1].kind == "slash" and typed:
        return Completion(typed, lexicon.concepts(typed))
    if before[-1].kind == "role" and typed:
        variables = _starting(typed, (Suggestion(each.variable, each.concept) for each in nodes))
        return Completion(typed, _values(before[-1].text, typed, variables, []))
    return Completion(typed, [])


def _last_word(text: str) -> str:
    found = _UNFINISHED.search(text[-200:])
    return found[0] if found else ""


def _values(
    role: str, typed: str, variables: list[Suggestion], concepts: list[Suggestion]
) -> list[Suggestion]:
    if role == ":name":
        return []
    if listed := inventory().values.get(role):
        return _starting(typed, map(Suggestion, listed))
    again = [Suggestion(variable, f"the same {concept}") for variable, concept in variables]
    return [*again, *concepts] if typed else [*concepts, *again]


def _leaving(graph: Graph | None, source: str) -> list[Suggestion]:
    concepts, edges = (graph.concepts, graph.edges) if graph else ({}, ())
    mine = (edge for edge in edges if edge.source == source)
    return [Suggestion(f"{e.role} {e.target}", concepts.get(e.target, "")) for e in mine]


def _starting(typed: str, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    return [each for each in suggestions if each.text.lower().startswith(typed.lower())]
