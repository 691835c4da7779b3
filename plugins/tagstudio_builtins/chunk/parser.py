"""Parsing with a trained chunk model."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tagstudio.plugin import (
    AnyPin,
    Bracket,
    Parse,
    Parser,
    Pin,
    PinConflict,
    Syntax,
    TagStudioError,
    Tree,
    conflict_among,
    escape,
    extract,
    replay,
)
from tagstudio.plugin.decoding import Model, in_batches
from tagstudio.plugin.repairing import brackets_of, label_brackets, matches
from tagstudio_builtins.chunk import BUNDLED
from tagstudio_builtins.chunk.decoding import Decoder, Level
from tagstudio_builtins.chunk.design import DESIGN, Design
from tagstudio_builtins.chunk.levels import Chunk, tree_of
from tagstudio_builtins.chunk.network import Network, read_weights

_BATCH = 1_000  # words


class Outcome(NamedTuple):
    tree: Tree
    levels: list[Level]
    fallback: str | None

    def parse(self, pins: Sequence[AnyPin] = ()) -> Parse:
        # Pins may carry function tags, which the levels do not.
        tree = replay(label_brackets(extract(self.tree), pins)) if pins else self.tree
        return Parse({"syntax": Syntax(tree).with_pins(pins)}, self.fallback)


class ChunkParser(Parser):
    def __init__(self, model: str | None) -> None:
        files = Model("chunk", model or BUNDLED)
        self.model = f"chunk/{files.name}"
        self.design = Design.from_json(files.json(DESIGN))
        self.decoder = Decoder(Network(self.design, read_weights(files)))

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        for batch in filter(None, in_batches(sentences, _BATCH)):
            yield from [outcome.parse() for outcome in self._decode(batch, {}, ())]

    def parse(self, words: Sequence[str], pins: Sequence[AnyPin] = ()) -> Parse:
        return self.honouring(words, pins).parse(pins)

    def honouring(self, words: Sequence[str], pins: Sequence[AnyPin]) -> Outcome:
        for pin in pins:
            _check(pin, len(words))
        if outcome := self._attempt(words, pins):
            return outcome
        raise conflict_among(pins, words, lambda some: self._attempt(words, some))

    def _attempt(self, words: Sequence[str], pins: Sequence[AnyPin]) -> Outcome | None:
        brackets = [pin for pin in pins if isinstance(pin, Bracket)]
        tags = {(pin.token, pin.tag) for pin in pins if isinstance(pin, Pin) and pin.tag}
        (outcome,) = self._decode([words], dict(tags), brackets)
        phrases = brackets_of(outcome.tree)
        is_honoured = len(dict(tags)) == len(tags) and all(
            any(matches(pin, phrase) for phrase in phrases) == pin.present for pin in brackets
        )
        return outcome if is_honoured else None

    def _decode(
        self, sentences: Sequence[Sequence[str]], tags: Mapping[int, str], pins: Sequence[Bracket]
    ) -> Iterator[Outcome]:
        """Pinned parts of speech, by token, and pinned brackets are for a single sentence."""
        design, known, lengths = self.design, self.design.parts_of_speech, [*map(len, sentences)]
        given = {token: known.index(tag) for token, tag in tags.items() if tag in known}
        features = np.concatenate([design.lexicon.encode([words])[0] for words in sentences])
        reading = self.decoder.network.read(features, [length + 2 for length in lengths], given)
        guesses, origin = reading.tag_scores.argmax(1).tolist(), 0
        for words, levels in zip(
            sentences, self.decoder.levels(reading, lengths, pins), strict=True
        ):
            leaves = [
                Tree(tags.get(token, known[guesses[origin + token]]), (), escape(word))
                for token, word in enumerate(words, 1)
            ]
            origin += len(words) + 2
            chunks, fallback = [chunk for level in levels for chunk in level.chunks], None
            if not chunks or chunks[-1][:2] != (0, len(words)):
                chunks.append(Chunk(0, len(words), design.root))
                fallback = f"the parser stopped at level {len(levels)}, and joined what it had"
            yield Outcome(tree_of(leaves, chunks), levels, fallback)


def _check(pin: AnyPin, length: int) -> None:
    if not (pin.tokens and pin.tokens[0] >= 1 and pin.tokens[-1] <= length):
        raise PinConflict(f"A pin lies outside this sentence's {length:,} words.", [pin])
    if isinstance(pin, Pin) and pin != Pin(pin.token, tag=pin.tag):
        raise TagStudioError("The chunk parser takes only brackets and tags as pins.")
