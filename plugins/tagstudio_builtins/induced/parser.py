"""Parsing with an induced model."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from safetensors.numpy import load

from tagstudio.plugin import (
    AnyPin,
    Dependencies,
    Parse,
    Parser,
    Pin,
    Row,
    Syntax,
    TagStudioError,
)
from tagstudio.plugin.decoding import Model
from tagstudio_builtins.dependencies.constraints import ROOT, check_pins, pinned
from tagstudio_builtins.induced import BUNDLED
from tagstudio_builtins.induced.classes import WordClasses
from tagstudio_builtins.induced.corpus import is_punctuation
from tagstudio_builtins.induced.preferences import preferred_arcs
from tagstudio_builtins.induced.search import best_heads, bracketed, lifted
from tagstudio_builtins.induced.spaces import Space
from tagstudio_builtins.induced.variants import CONTEXTS, OURS, VARIANTS, Variant

CLASSES, WORDS, SPACES = "word_classes.json", "words.json", "spaces.safetensors"


class InducedParser(Parser):
    """`model` may end in @ and a variant's name. The default variant is ours."""

    def __init__(self, model: str | None) -> None:
        model = model or BUNDLED
        location, at, name = model.rpartition("@")
        if at and name in VARIANTS:
            model, self.variant = location or BUNDLED, VARIANTS[name]
        elif at and location in ("", BUNDLED):
            raise TagStudioError(
                f'There is no variant "{name}". Choose from {", ".join(VARIANTS)}.'
            )
        else:
            self.variant = OURS
        self._files = Model("induced", model)
        self.model = f"induced/{self._files.name}" + f"@{name}" * (self.variant != OURS)
        self.classes = WordClasses(**self._files.json(CLASSES))

    @cached_property
    def spaces(self) -> dict[str, Space]:
        words, arrays = self._files.json(WORDS), load(self._files.read(SPACES))
        return {context: Space.of(words, arrays, context) for context in CONTEXTS}

    def graph(self, words: Sequence[str], variant: Variant) -> tuple[np.ndarray, list[str]]:
        """Return the weights as (dependent, head), and with our variant, the words' roles."""
        if variant.context is None:
            return preferred_arcs(words, self.classes)
        return self.spaces[variant.context].pairs(words).weights(variant.has_prior), []

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        return map(self.parse, sentences)

    def parse(self, words: Sequence[str], pins: Sequence[AnyPin] = ()) -> Parse:
        if any(not isinstance(pin, Pin) or pin != Pin(pin.token, head=pin.head) for pin in pins):
            raise TagStudioError("The induced parser takes pins on heads only.")
        checked = check_pins(pins, words)
        weights, _ = self.graph(words, self.variant)
        heads = best_heads(pinned(weights, checked), self.variant.is_projective)
        return as_parse(
            words, heads, checked, may_cross=bool(pins) or not self.variant.is_projective
        )


def as_parse(
    words: Sequence[str], heads: Sequence[int], pins: Sequence[Pin] = (), may_cross: bool = True
) -> Parse:
    """Nothing is labelled but the root and punctuation."""
    rows = []
    for token, (word, head) in enumerate(zip(words, heads, strict=True), 1):
        upos, relation = ("PUNCT", "punct") if is_punctuation(word) else ("X", "dep")
        rows.append(
            Row(str(token), word, upos=upos, head=str(head), deprel=relation if head else ROOT)
        )
    tree = bracketed(words, lifted(heads) if may_cross else heads)
    return Parse({"syntax": Syntax(tree), "dependencies": Dependencies(tuple(rows), tuple(pins))})
