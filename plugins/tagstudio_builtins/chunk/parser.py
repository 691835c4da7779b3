"""Parsing with a trained chunk model."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tagstudio.plugin import (
    AnyPin,
    Bracket,
    HeadRules,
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
from tagstudio.plugin.decoding import Model
from tagstudio.plugin.repairing import brackets_of, label_brackets, matches
from tagstudio_builtins.chunk.decoding import Decoder, Level
from tagstudio_builtins.chunk.design import DESIGN, Design
from tagstudio_builtins.chunk.levels import Chunk, tree_of
from tagstudio_builtins.chunk.network import Network, read_weights


class ChunkParser(Parser):
    def __init__(self, model: str) -> None:
        files = Model("chunk", model)
        self.model, self._rules = f"chunk/{files.name}", HeadRules.from_toml(files.head_rules())
        self.design = Design.from_json(files.json(DESIGN))
        self.decoder = Decoder(Network(self.design, read_weights(files)))

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        return map(self.parse, sentences)

    def parse(self, words: Sequence[str], pins: Sequence[AnyPin] = ()) -> Parse:
        return self.parse_in_levels(words, pins)[0]

    def parse_in_levels(
        self, words: Sequence[str], pins: Sequence[AnyPin] = ()
    ) -> tuple[Parse, list[Level]]:
        for pin in pins:
            _check(pin, len(words))
        if not (found := self._attempt(words, pins)):
            raise conflict_among(pins, words, lambda some: self._attempt(words, some))
        tree, levels, fallback = found
        syntax = Syntax(tree, extract(tree, self._rules)).with_pins(pins)
        if syntax.brackets and syntax.derivation:
            derivation = label_brackets(syntax.derivation, syntax.brackets)
            syntax = replace(syntax, tree=replay(derivation), derivation=derivation)
        return Parse({"syntax": syntax}, fallback), levels

    def _attempt(
        self, words: Sequence[str], pins: Sequence[AnyPin]
    ) -> tuple[Tree, list[Level], str | None] | None:
        """Return the tree, its levels and any reason for a fallback, if it honours the pins."""
        design, known = self.design, self.design.parts_of_speech
        brackets = [pin for pin in pins if isinstance(pin, Bracket)]
        pinned = {pin.token: pin.tag for pin in pins if isinstance(pin, Pin) and pin.tag}
        if any(isinstance(pin, Pin) and pin.tag and pin.tag != pinned[pin.token] for pin in pins):
            return None
        given = {token: known.index(tag) for token, tag in pinned.items() if tag in known}
        features = design.lexicon.encode([words])[0]
        reading = self.decoder.network.read(features, [len(features)], given)
        tags = reading.tag_scores.argmax(1).tolist()
        leaves = [
            Tree(pinned.get(token, known[tags[token]]), (), escape(word))
            for token, word in enumerate(words, 1)
        ]
        levels = list(self.decoder.levels(reading, brackets))
        chunks, fallback = [chunk for level in levels for chunk in level.chunks], None
        if not chunks or chunks[-1][:2] != (0, len(words)):
            chunks.append(Chunk(0, len(words), design.root))
            fallback = f"the parser stopped at level {len(levels)}, and joined the rest as it was"
        tree = tree_of(leaves, chunks)
        phrases = brackets_of(tree) if brackets else []
        if all(any(matches(pin, one) for one in phrases) == pin.present for pin in brackets):
            return tree, levels, fallback
        return None


def _check(pin: AnyPin, length: int) -> None:
    if not (pin.tokens and pin.tokens[0] >= 1 and pin.tokens[-1] <= length):
        raise PinConflict(f"A pin lies outside this sentence's {length:,} words.", [pin])
    if isinstance(pin, Pin) and pin != Pin(pin.token, tag=pin.tag):
        raise TagStudioError("The chunk parser takes only brackets and tags as pins.")
