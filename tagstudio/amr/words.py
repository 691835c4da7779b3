"""Which words a node probably stands for. Most sembanks have no alignments to say so."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tagstudio.amr.spelling import likeness
from tagstudio.model.graph import Graph, aligned_tokens, alignment_of

Part = str | tuple[str, str]  # a node's variable, or a constant's source and value
_LIKE_ENOUGH = 0.3


def guess_words(graph: Graph, words: Sequence[str]) -> dict[Part, int]:
    """Give each unaligned node and constant the free token that spells it best, if one does."""
    parts: list[tuple[Part, str, str]] = [
        (each.variable, each.concept, each.alignment)
        for each in graph.instances
        if each.concept != "name"
    ]
    constants = (edge for edge in graph.edges if edge.constant and edge.role != ":wiki")
    parts += [((e.source, e.target), e.target, e.target_alignment) for e in constants]
    taken = {token for _, _, alignment in parts for token in aligned_tokens(alignment)}
    offers = [
        (-score, place, token)
        for place, (_, label, alignment) in enumerate(parts)
        for token, word in enumerate(() if alignment else words, 1)
        if (score := likeness(label, word)) > _LIKE_ENOUGH
    ]
    guessed: dict[Part, int] = {}
    for _, place, token in sorted(offers):
        if token not in taken and parts[place][0] not in guessed:
            guessed[parts[place][0]] = token
            taken.add(token)
    return guessed


def with_guesses(graph: Graph, guessed: Mapping[Part, int]) -> Graph:
    """Return the graph to draw, in which a guess stands in for a missing alignment."""
    instances = (
        replace(each, alignment=alignment_of([guessed[each.variable]]))
        if each.variable in guessed and not each.alignment
        else each
        for each in graph.instances
    )
    edges = (
        replace(edge, target_alignment=alignment_of([guessed[edge.source, edge.target]]))
        if (edge.source, edge.target) in guessed and not edge.target_alignment
        else edge
        for edge in graph.edges
    )
    return Graph(tuple(instances), tuple(edges))
