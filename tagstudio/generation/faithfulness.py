"""Checking that a sentence holds what an annotator must not miss in its graph."""

from collections import Counter
from collections.abc import Sequence

from tagstudio.generation.english.words import NEGATIONS, constant_words
from tagstudio.model.graph import Graph


def omissions(graph: Graph, words: Sequence[str]) -> Counter[str]:
    """The negations and names of a graph that the words lack."""
    names = {variable for variable, concept in graph.concepts.items() if concept == "name"}
    constants = [edge for edge in graph.edges if edge.constant]
    wanted = Counter(
        word
        for edge in constants
        if edge.source in names and edge.role.startswith(":op")
        for word in constant_words(edge.target)
    )
    wanted["not"] += sum((edge.role, edge.target) == (":polarity", "-") for edge in constants)
    said = Counter(words)
    said["not"] = sum(word.lower() in NEGATIONS for word in words)
    return wanted - said
