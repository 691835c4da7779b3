"""Candidates and features for each word's main node, and then for its further nodes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tagstudio.plugin.graphs import cardinal, likeness, ordinal, stem_of
from tagstudio_builtins.amr.memory import FURTHER, MAIN, TYPES, Memory, keys_of
from tagstudio_builtins.amr.network import Rows, hash_table, rows_of
from tagstudio_builtins.amr.rules.building import is_frame
from tagstudio_builtins.amr.rules.concepts import symbol
from tagstudio_builtins.amr.rules.morphology import adjective_of, agent_senses, roots
from tagstudio_builtins.amr.senses import Senses, class_of, slot_of
from tagstudio_builtins.amr.sketch import CERTAIN, CONSTANT, IN_NAME, NAMED, NOTHING, Sketch
from tagstudio_builtins.amr.words import Word, is_long, lemmas

_RECENCY = 3.5  # lets a single accepted graph outweigh the rules and the bundled sembanks
_TRUST, _CERTAINTY = 2.0, 5.0


@dataclass(frozen=True)
class Labelling:
    """One sentence's candidates. `recent` holds the latest sembank's corrections."""

    words: list[Word]
    ruled: Sketch
    senses: Senses
    memory: Memory
    recent: Memory | None

    def main_rows(self) -> tuple[list[list[str]], Rows]:
        """Return each word's candidates, and their rows: a group for each word."""
        ruled, types = self.ruled.main_labels(), self.memory.commonest(TYPES, 14)
        whys = {node.place: node.why for node in self.ruled.nodes if node.main}
        again = {p: ruled.get(first) for first, later in self.ruled.mentions.items() for p in later}
        candidates, features, places, prior = [], [], [], []
        for word in self.words:
            proposed = ruled.get(word.place, NOTHING) if word.tag else None
            sources: dict[str, str] = {}
            for label, source in self._candidates(word, proposed, types):
                sources.setdefault(label, source)
            if again.get(word.place) in ("i", "you", "we", "he", "she", "they"):
                sources.pop(again[word.place] or "", None)  # a repeated pronoun is never a new node
            candidates.append(list(sources))
            keys = keys_of(self.words, word)
            for label, source in sources.items():
                evidence = (self.memory.evidence(key, label) for key in keys)
                known = min(self.memory[MAIN][label].bit_length(), 3)
                spelled = likeness(label.removeprefix(CONSTANT), word.form) if label else 0
                own = (label, _kind(label, word), label == proposed)
                features.append((*own, *evidence, known, source, round(spelled, 1)))
                places.append(word.place)
                trust = _CERTAINTY if whys.get(word.place) in CERTAIN else _TRUST
                latest = self.recent[keys[1]] if self.recent else Counter()
                corrected = 0 if label == NOTHING else latest[label] / (latest.total() + 0.5)
                prior.append(trust * (label == proposed) + _RECENCY * corrected)
        return candidates, self._rows(features, places, prior, list(map(len, candidates)))

    def further_rows(
        self, labels: Mapping[int, str], ruled: Sketch
    ) -> tuple[list[tuple[int, str]], Rows]:
        """Return the further nodes that words with these main labels may have: a group each."""
        common, proposed = self.memory.commonest(FURTHER, 10), dict[int, dict[str, str]]()
        for node in ruled.nodes:
            proposed.setdefault(node.place, {})[node.label] = node.why
        candidates, features, places, prior = [], [], [], []
        for place, main in labels.items():
            word, whys = self.words[place], proposed.get(place, {})
            by_form, by_main = f"also {word.lower}", f"beside {main}"
            remembered = (*self.memory.commonest(by_form, 6), *self.memory.commonest(by_main, 6))
            others = " ".join(sorted(whys.keys() - {main}))
            for label in dict.fromkeys((*whys, *remembered, *common)):
                if label != main and main not in (NOTHING, IN_NAME) and not label.endswith(NAMED):
                    evidence = self.memory.evidence(by_form, label, f"form {word.lower}")
                    beside = self.memory[by_main][label] / (self.memory[MAIN][main] + 1)
                    why = whys.get(label, "")
                    candidates.append((place, label))
                    features.append(
                        (
                            label,
                            main,
                            _kind(main, word),
                            why,
                            evidence,
                            round(beside**0.5 * 5),
                            others,
                        )
                    )
                    places.append(word.place)
                    prior.append(-3 if not why else _CERTAINTY if why in CERTAIN else 1)
        return candidates, self._rows(features, places, prior, [1] * len(candidates))

    def _rows(
        self,
        features: Sequence[Sequence[object]],
        places: list[int],
        prior: list[float],
        sizes: list[int],
    ) -> Rows:
        context = self._context[places]
        table = np.hstack([context, hash_table(features)]) if features else context
        return rows_of(table, prior, sizes)

    def _candidates(
        self, word: Word, proposed: str | None, types: list[str]
    ) -> Iterator[tuple[str, str]]:
        """Yield labels, each with where it comes from."""
        yield NOTHING, "nothing"
        lemma, kind = adjective_of(word.lemma) if word.upos == "ADV" else word.lemma, class_of(word)
        for particle in word.all("compound:prt", "advmod"):
            for rank, sense in enumerate(
                self.senses.ranked(word, f"{lemma} {particle.lower}", kind)[:3]
            ):
                yield sense, f"phrasal {particle.relation} {rank}"
        own = self.senses.ranked(word, lemma, kind) if kind else []
        for rank, sense in enumerate(own[:5]):
            yield sense, f"sense {kind} {rank}"
        if any(map(str.isalnum, word.form)):
            yield from (
                (symbol(lemma), "lemma"),
                (symbol(word.lemma), "word"),
                (symbol(word.form), "form"),
            )
        if kind:
            for verb in lemmas(word.lower, "VERB") or (lemma,):
                for rank, sense in enumerate(self.senses.of(verb, "v")[:2]):
                    yield sense, f"verb {kind} {rank}"
            yield from ((label, "root") for label in roots(self.senses, lemma)[:4])
            yield from ((sense, "agent") for sense in agent_senses(self.senses, lemma)[:1])
        if (number := cardinal(word.form)) is not None or (number := ordinal(word.form)):
            yield f"={number}", "number"
        if (
            word.upos == "PROPN"
            or (
                word.place
                and word.form[0].isupper()
                and kind in ("n", "j", "")
                and word.upos != "PRON"
            )
            or (proposed or "").endswith(NAMED)
        ):
            yield from ((label, "name") for label in (IN_NAME, *types))
        # Memory goes by spelling, so it would offer a verb the senses of a like adjective.
        unfit = {*self.senses.of(lemma, "j")} - {*own} if kind == "v" and own else ()
        for key in keys_of(self.words, word):
            remembered = self.memory.commonest(key, 8)
            yield from ((label, "memory") for label in remembered if label not in unfit)
        if proposed is not None:
            yield proposed, "rule"

    @cached_property
    def _context(self) -> np.ndarray:
        """(words, features): what a word's candidates share."""
        forms = ["", "", *(word.lower for word in self.words), "", ""]
        nodes = {node.place: node for node in self.ruled.nodes if node.main}
        labels, seen, rows = self.ruled.main_labels(), set[str](), []
        again = {place for places in self.ruled.mentions.values() for place in places}
        ends = [form for form in forms if form in ("?", "!", "？", "！")]
        for word in self.words:
            place, head = word.place, word.head or Word(0, "", "")
            slots = {slot_of(c) if c.relation == "obl" else c.relation for c in word.children}
            thing = word.first("compound:prt", "obj", "xcomp", "det", "nmod:poss")
            eventive = self.senses.eventive(word.lemma, class_of(word))
            earlier = labels.get(place - 1, NOTHING)
            rows.append((
                word.lower, word.lemma, word.tag, word.subtyped, head.lemma, head.tag,
                forms[place + 1], forms[place + 3], forms[place], forms[place + 4],
                (word.form[0].isupper(), word.form.isupper(), word.form[0].isdigit(), place == 0),
                word.lemma[-3:], sorted(slots - {"punct", "cc", "conj", "advmod", "aux", "mark"}),
                thing and thing.lemma, word.marker, (word.lemma in seen, place in again),
                eventive and round(3 * eventive),
                (ends[-1:], forms[2] if word.head is None else ""),
                nodes[place].why if place in nodes else "", _kind(labels.get(place, NOTHING), word),
                earlier.endswith(NAMED), is_long(self.words),
            ))  # fmt: skip
            seen.add(word.lemma)
        return hash_table(rows)


def _kind(label: str, word: Word) -> str:
    """Describe a label apart from its spelling, so that unseen words benefit."""
    if label in (NOTHING, IN_NAME) or label.endswith(NAMED):
        return label if label in (NOTHING, IN_NAME) else "named"
    if label.startswith(CONSTANT):
        return "constant"
    spelling = (
        "own"
        if stem_of(label) == word.lemma
        else "longer"
        if label.startswith(word.lemma)
        else "other"
    )
    return spelling + " frame" * is_frame(label)
