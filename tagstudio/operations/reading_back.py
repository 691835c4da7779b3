"""Saying a graph back to its annotator. The window imports this, but not the generator."""

from typing import NamedTuple

from tagstudio.model.graph import Graph


class Said(NamedTuple):
    word: str
    space: str  # before it
    variable: str | None  # of the node that it voices
    negates: bool


def read_back(graph: Graph) -> list[Said]:
    """What a graph says. It holds every name and, as a word of its own, every negation."""
    from tagstudio.generation.english.words import NEGATIONS
    from tagstudio.operations.generating import load_generator

    [output] = load_generator().literal().generate(graph)
    return [
        Said(word, spaced.removesuffix(word), variable, word.lower() in NEGATIONS)
        for word, spaced, variable in zip(
            output.words, output.spaced, output.variables, strict=True
        )
    ]


def as_text(sentence: list[Said]) -> str:
    return "".join(said.space + said.word for said in sentence)
