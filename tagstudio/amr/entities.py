"""The stock parts of a graph: constants, negation, names and dates."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import replace

from tagstudio.amr import edits, spelling
from tagstudio.amr.nesting import nested
from tagstudio.formats.records import quoted
from tagstudio.model.errors import EditRefused
from tagstudio.model.graph import Graph

_CONSTANT = re.compile(r'[+-]|[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|".*"')
_TAKES_CONSTANTS = {
    *(":mode", ":aspect", ":modal-strength", ":modstr"),
    *(":refer-person", ":refer-number", ":refer-definiteness"),
}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_OF_THE_DATE = {
    **dict.fromkeys(_WEEKDAYS.split(), ":weekday"),
    **dict.fromkeys(("morning", "afternoon", "evening", "night"), ":dayperiod"),
    **dict.fromkeys(("spring", "summer", "fall", "autumn", "winter"), ":season"),
}
ISO_DATE = re.compile(r"(\d{4})-(\d\d?)(?:-(\d\d?))?")


def is_constant(role: str, text: str) -> bool:
    """Whether what was typed after a role is a constant, and not a new node's concept."""
    return role in _TAKES_CONSTANTS or bool(_CONSTANT.fullmatch(text))


def as_string(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] == '"':
        return text
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def negate(graph: Graph, variable: str, tokens: Sequence[int] = ()) -> Graph:
    """Give a node `:polarity -`, or take that away."""
    for index, edge in enumerate(graph.edges):
        if (edge.source, edge.role, edge.target) == (variable, ":polarity", "-"):
            return edits.detach(graph, index)
    return edits.add_edge(graph, variable, ":polarity", "-", tokens)


def set_name(
    graph: Graph, variable: str, words: Sequence[str], tokens: Sequence[int] = ()
) -> Graph:
    """Give a node a `:name`, or spell its name anew. Words that stay keep their alignment."""
    names = (e.target for e in graph.edges if (e.source, e.role) == (variable, ":name"))
    name = next((each for each in names if each in graph.concepts), None)
    if edits.require(graph, variable).concept == "name":
        name = variable
    if name is None:
        graph, name = edits.add_node(graph, "name")
        graph = edits.add_edge(graph, variable, ":name", name)
    old = [e for e in graph.edges if e.source == name and edits.numbered(e.role)[0] == ":op"]
    graph = nested(graph.instances, [edge for edge in graph.edges if edge not in old])
    for place, word in enumerate(map(as_string, words)):
        role = f":op{place + 1}"
        if kept := next((edge for edge in old if edge.target == word), None):
            old.remove(kept)
            graph = nested(graph.instances, [*graph.edges, replace(kept, role=role)])
        else:
            aligned = tokens[place : place + 1] if len(tokens) == len(words) else tokens
            graph = edits.add_edge(graph, name, role, word, aligned)
    return graph


def names_of(graph: Graph) -> dict[str, tuple[str, list[int]]]:
    """Find the names that are nothing but strings: each one's variable, its text and its edges."""
    concepts = graph.concepts
    leaving: dict[str, list[int]] = {variable: [] for variable in concepts}
    for index, edge in enumerate(graph.edges):
        leaving[edge.source].append(index)
    shared = {edge.target for edge in graph.edges if not edge.defines}
    names = {}
    for home, edge in enumerate(graph.edges):
        if edge.role == ":name" and concepts.get(edge.target) == "name":
            parts = [graph.edges[index] for index in leaving[edge.target]]
            in_order = all(p.constant and p.role == f":op{n}" for n, p in enumerate(parts, 1))
            if parts and in_order and edge.target not in shared:
                text = " ".join(part.target.strip('"') for part in parts)
                names[edge.target] = text, [home, *leaving[edge.target]]
    return names


def set_date(graph: Graph, variable: str, words: Sequence[str]) -> Graph:
    """Fill in a `date-entity` from words such as `2012-02-29` or `Friday 4 May 16:30`."""
    parts = _date_parts(words)
    for role in parts:
        for index in reversed(range(len(graph.edges))):
            if (graph.edges[index].source, graph.edges[index].role) == (variable, role):
                graph = edits.delete_edge(graph, index)
    for role, value in parts.items():
        if role in _OF_THE_DATE.values():
            graph, value = edits.add_node(graph, value)
        graph = edits.add_edge(graph, variable, role, value)
    return graph


def is_date(words: Sequence[str]) -> bool:
    try:
        return bool(_date_parts(words))
    except EditRefused:
        return False


def _date_parts(words: Sequence[str]) -> dict[str, str]:
    parts: dict[str, str] = {}
    for typed in words:
        word = typed.lower().strip('",.')
        if found := ISO_DATE.fullmatch(word):
            numbers = zip((":year", ":month", ":day"), found.groups(), strict=True)
            parts |= {role: str(int(number)) for role, number in numbers if number}
        elif re.fullmatch(r"\d\d?:\d\d(:\d\d)?", word):
            parts[":time"] = as_string(word)
        elif re.fullmatch(r"\d{3,4}s?", word):
            parts[":decade" if word[-1] == "s" else ":year"] = str(int(word.rstrip("s")))
        elif day := int(word) if re.fullmatch(r"\d\d?", word) else spelling.ordinal(word):
            parts[":day"] = str(day)
        elif month := spelling.month(word):
            parts[":month"] = str(month)
        elif word in _OF_THE_DATE:
            parts[_OF_THE_DATE[word]] = word
        elif word not in ("", "of", "the", "on", "in", "at"):
            raise EditRefused(f"{quoted(typed)} is no part of a date such as Friday 4 May 2012.")
    # A leap year and a long month stand in for what is not given.
    year, month, day = (int(parts.get(*p)) for p in ((":year", 4), (":month", 1), (":day", 1)))
    if not (1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]):
        raise EditRefused(f"There is no date {quoted(' '.join(words))}.")
    return parts
