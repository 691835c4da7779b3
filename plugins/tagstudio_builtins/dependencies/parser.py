"""Parsing and repairing with a trained dependency model."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tagstudio.plugin import AnyPin, Dependencies, Parse, Pin, Row, Tree
from tagstudio.plugin.decoding import Encoder, Model
from tagstudio.plugin.dependencies import (
    DependencyParser,
    arc_probabilities,
    best_trees,
    with_arcs,
)
from tagstudio_builtins.dependencies import BUNDLED
from tagstudio_builtins.dependencies.classes import Classes, lemma_of
from tagstudio_builtins.dependencies.constraints import (
    ROOT,
    best_heads,
    check_pins,
    heads_within,
    pinned,
)

_CHANGE = 1000.0  # what a minimal repair pays for each change: more than a model ever asks
_DOUBT = 4.0  # how far below the best a way to make a lemma may score
_WEIGHED = 12  # heads for which a pinned relation is scored


class _Outputs(NamedTuple):
    """Each is (sentence, word, class). Relations are those to the heads that were given."""

    heads: np.ndarray
    relations: np.ndarray
    tags: np.ndarray
    lemmas: np.ndarray


class BiaffineParser(DependencyParser):
    def __init__(self, model: str | None) -> None:
        files = Model("dependencies", model or BUNDLED)
        self.model = f"dependencies/{files.name}"
        self.encoder, self._session = Encoder.of(files), files.session("dependencies")
        self._classes = Classes.from_json(files.json("dependencies.json"))
        self._stems = frozenset(self._classes.stems)
        self._xpos = np.array([xpos for _, xpos, _ in self._classes.tags])

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        return self.encoder.map(self._parse_batch, sentences)

    def parse(self, words: Sequence[str], pins: Sequence[AnyPin] = ()) -> Parse:
        if not pins:
            return self._parse_batch([words], self.encoder.states(words)[None])[0]
        return Parse({"dependencies": self._parse(words, check_pins(pins, words))})

    def parse_within(
        self, words: Sequence[str], tree: Tree, pins: Sequence[Pin] = ()
    ) -> Dependencies:
        return self._parse(words, check_pins(pins, words), tree)

    def repair_dependencies(self, dependencies: Dependencies, minimal: bool) -> Dependencies:
        rows = dependencies.words
        words = [row.form for row in rows]
        pins = check_pins(dependencies.pins, words)
        arcs = self._arcs(words, pins)
        for word, present in enumerate(dependencies.heads if minimal else ()):
            if present is not None and present <= len(rows):
                arcs[word, present] += _CHANGE
        heads = best_trees(arcs[None])
        labelled = {pin.token for pin in pins if pin.label}
        changed = {}
        relations = self._relations(words, heads, pins)[0]
        for token, row in enumerate(rows, 1):
            head, relation = str(heads[0, token - 1]), relations[token - 1]
            if minimal and head == row.head and row.deprel != "_" and token not in labelled:
                continue
            if (head, relation) != (row.head, row.deprel):
                changed[token] = head, relation
        return with_arcs(dependencies, changed)

    def rank_heads(
        self, words: Sequence[str], pins: Sequence[Pin], count: int
    ) -> list[list[tuple[int, str, float]]]:
        probabilities = arc_probabilities(self._arcs(words, check_pins(pins, words)))
        ranked = np.argsort(-probabilities, axis=1, kind="stable")[:, :count]
        relations = self._relations(words, ranked.T, pins)
        return [
            [(h, relations[rank][word], float(row[h])) for rank, h in enumerate(heads) if row[h]]
            for word, (row, heads) in enumerate(zip(probabilities, ranked.tolist(), strict=True))
        ]

    def _parse_batch(self, batch: Sequence[Sequence[str]], states: np.ndarray) -> list[Parse]:
        outputs = self._run(states, np.full((len(batch), len(batch[0])), -1))
        heads = best_trees(outputs.heads)
        # The relations are to each word's favourite head, and now and then those are no tree.
        if (others := (heads != outputs.heads.argmax(-1)).any(-1)).any():
            outputs.relations[others] = self._run(states[others], heads[others]).relations
        chosen = self._named(outputs, heads), heads.tolist()
        classes = outputs.tags.argmax(-1).tolist(), outputs.lemmas
        return [
            Parse({"dependencies": Dependencies(self._rows(*sentence))})
            for sentence in zip(batch, *chosen, *classes, strict=True)
        ]

    def _parse(
        self, words: Sequence[str], pins: Sequence[Pin], tree: Tree | None = None
    ) -> Dependencies:
        arcs = self._arcs(words, pins)
        heads = heads_within(arcs, tree) if tree else None
        heads = best_heads(arcs) if heads is None else heads
        assert heads is not None, "the pins were checked"
        outputs = self._run(self.encoder.states(words)[None], heads[None])
        tags, given = outputs.tags[0], [leaf.label for leaf in tree.tokens()] if tree else None
        if given:
            tags = tags + _CHANGE * (self._xpos == np.array(given)[:, None])
        relations = self._named(outputs, heads[None], pins)[0]
        classes = tags.argmax(-1).tolist(), outputs.lemmas[0]
        rows = self._rows(words, relations, heads.tolist(), *classes, given)
        return Dependencies(rows, tuple(pins))

    def _rows(
        self,
        words: Sequence[str],
        relations: Sequence[str],
        heads: Sequence[int],
        tags: Sequence[int],
        lemmas: np.ndarray,
        given_tags: Sequence[str] | None = None,
    ) -> tuple[Row, ...]:
        rows, classes, scripts = [], self._classes, lemmas.argmax(-1).tolist()
        for at, word in enumerate(words):
            upos, xpos, feats = classes.tags[tags[at]]
            xpos = given_tags[at] if given_tags else xpos
            script = classes.lemmas[scripts[at]]
            lemma = lemma_of(word, script)
            if script[1] and lemma.lower() not in self._stems:
                lemma = self._known_lemma(word, lemmas[at]) or lemma
            head = str(heads[at])
            rows.append(Row(str(at + 1), word, lemma, upos, xpos, feats, head, relations[at]))
        return tuple(rows)

    def _known_lemma(self, word: str, scores: np.ndarray) -> str | None:
        """Try the next likeliest ways to cut an ending, for one that gives a word."""
        likely = np.flatnonzero(scores > scores.max() - _DOUBT)
        scripts = (self._classes.lemmas[n] for n in likely[np.argsort(-scores[likely])].tolist())
        lemmas = (lemma_of(word, script) for script in scripts if script[1])
        return next((lemma for lemma in lemmas if lemma.lower() in self._stems), None)

    def _arcs(self, words: Sequence[str], pins: Sequence[Pin]) -> np.ndarray:
        """Return the scores that the pins allow. A pinned relation favours heads that suit it."""
        states, known = self.encoder.states(words)[None], self._classes.relations
        arcs = pinned(self._run(states, np.full((1, len(words)), -1)).heads[0], pins)
        headless = (pin for pin in pins if pin.head is None)
        if labelled := [(pin.token - 1, pin.label) for pin in headless if pin.label in known]:
            ranked = np.argsort(-arcs, axis=1)[:, :_WEIGHED]
            relations = self._run(states, ranked.T).relations
            for word, label in labelled:
                suits = relations[:, word, known.index(label)]
                arcs[word, ranked[word]] += suits - suits.min()
        return arcs

    def _relations(
        self, words: Sequence[str], heads: np.ndarray, pins: Sequence[Pin]
    ) -> list[list[str]]:
        """Return the words' relations for each row of heads."""
        return self._named(self._run(self.encoder.states(words)[None], heads), heads, pins)

    def _named(
        self, outputs: _Outputs, heads: np.ndarray, pins: Sequence[Pin] = ()
    ) -> list[list[str]]:
        names = self._classes.relations
        assert names[0] == ROOT, "only the root's word has this relation"
        best = (outputs.relations[..., 1:].argmax(-1) + 1) * (heads > 0)
        rows = [[names[number] for number in row] for row in best.tolist()]
        for pin in pins:
            if pin.label:
                for row in rows:
                    row[pin.token - 1] = pin.label
        return rows

    def _run(self, states: np.ndarray, heads: np.ndarray) -> _Outputs:
        if len(states) < len(heads):
            states = states.repeat(len(heads), 0)
        given = {"states": states, "given": np.ascontiguousarray(heads)}
        return _Outputs(*self._session.run(_Outputs._fields, given))
