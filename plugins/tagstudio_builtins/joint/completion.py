"""From decoded supertags and heads to a whole derivation: tags, addresses and marks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from tagstudio.plugin import (
    AnyPin,
    Attachment,
    Derivation,
    Entry,
    HeadRules,
    Mark,
    Pin,
    Supertag,
    coindex,
    escape,
    link,
    retag,
    split_label,
)
from tagstudio.plugin.decoding import Choice
from tagstudio.plugin.repairing import arrange, label_brackets
from tagstudio_builtins.joint.classes import Classes, Outputs
from tagstudio_builtins.joint.marks import functions_of, name_interior, position_of


class Completion:
    def __init__(self, classes: Classes, rules: HeadRules) -> None:
        self._classes, self._rules = classes, rules
        self._outranks = lru_cache(maxsize=50_000)(rules.outranks)
        self._functions = {name: number for number, name in enumerate(classes.functions)}
        self._interiors = {name: number for number, name in enumerate(classes.interiors)}

    def complete(
        self,
        words: Sequence[str],
        choices: Sequence[Choice],
        outputs: Outputs[np.ndarray],
        pins: Sequence[AnyPin] = (),
    ) -> Derivation:
        derivation = self.assemble(words, choices, outputs)
        return self.finish(derivation, choices, outputs, set(range(1, len(words) + 1)), pins)

    def assemble(
        self, words: Sequence[str], choices: Sequence[Choice], outputs: Outputs[np.ndarray]
    ) -> Derivation:
        """Return the words with their tags, supertags and heads, but no addresses or marks."""
        entries = (
            Entry(escape(word), self._tag(supertag, scores), supertag, Attachment(head, label))
            for word, (supertag, head, label, _), scores in zip(
                words, choices, outputs.tags, strict=True
            )
        )
        return Derivation(tuple(entries))

    def revise(
        self, derivation: Derivation, choices: Sequence[Choice], outputs: Outputs[np.ndarray]
    ) -> tuple[Derivation, set[int]]:
        """Make the changes that the decoder chose, and say which words they are about."""
        changed = set()
        for token, (supertag, head, _, _) in enumerate(choices, 1):
            entry = derivation.entry(token)
            if (supertag, head) != (entry.supertag, entry.attachment.head):
                likely = self._likely_tags(outputs.tags[token - 1])
                derivation = retag(derivation, token, supertag, self._rules, likely)
                derivation = link(derivation, token, head)
                changed.add(token)
        return derivation, changed

    def finish(
        self,
        derivation: Derivation,
        choices: Sequence[Choice],
        outputs: Outputs[np.ndarray],
        tokens: set[int],
        pins: Sequence[AnyPin],
    ) -> Derivation:
        """Place whatever has no address, and give these tokens the marks that suit them."""
        return self._mark(self.arrange(derivation, choices, outputs, pins), outputs, tokens, pins)

    def arrange(
        self,
        derivation: Derivation,
        choices: Sequence[Choice],
        outputs: Outputs[np.ndarray],
        pins: Sequence[AnyPin],
        chance: np.random.Generator | None = None,
    ) -> Derivation:
        """Give the modifiers their likeliest places, or with `chance`, places drawn by score."""
        scores = outputs.placements[np.arange(len(derivation.entries)), derivation.heads]
        best = (scores + chance.gumbel(size=scores.shape) if chance else scores).argmax(1)
        wishes = {token: self._classes.placements[wish] for token, wish in enumerate(best, 1)}
        for token, (supertag, head, label, _) in enumerate(choices, 1):
            # Treebanks give such a modifier a bracket of its own, or its word would be the head.
            if label == "ADJ" and self._outranks(supertag, choices[head - 1].supertag):
                wishes[token] = wishes[token]._replace(lowest=1)
        return arrange(derivation, wishes, pins, [choice.cuts for choice in choices])

    def _mark(
        self,
        derivation: Derivation,
        outputs: Outputs[np.ndarray],
        tokens: set[int],
        pins: Sequence[AnyPin],
    ) -> Derivation:
        entries, by_hand = list(derivation.entries), set()
        for pin in (pin for pin in pins if isinstance(pin, Pin)):
            by_hand |= {pin.token} if pin.keeps_marks else set()
            if pin.tag:
                entries[pin.token - 1] = replace(entries[pin.token - 1], pos=pin.tag)
        for token in tokens:
            entry = entries[token - 1]
            marks = entry.marks
            if token not in by_hand:
                marks = self._top_marks(derivation, token, outputs.functions[token - 1])
            marked = {mark.address for mark in marks}
            interior = self._interior(entry.supertag, outputs.interiors[token - 1])
            marks += tuple(mark for mark in interior if mark.address not in marked)
            if marks != entry.marks:
                entries[token - 1] = replace(entry, marks=marks)
        derivation = label_brackets(replace(derivation, entries=tuple(entries)), pins)
        return coindex(derivation, tokens - by_hand)

    def _tag(self, supertag: Supertag, scores: np.ndarray) -> str:
        if supertag.kind == "coanchor":
            return self._classes.tags[scores.argmax()]
        return self._rules.tag_for(supertag.anchor.category, self._likely_tags(scores))

    def _likely_tags(self, scores: np.ndarray) -> Iterator[str]:
        yield self._classes.tags[scores.argmax()]  # which nearly always suits, and saves a sort
        yield from (self._classes.tags[tag] for tag in np.argsort(-scores))

    def _top_marks(
        self, derivation: Derivation, token: int, scores: np.ndarray
    ) -> tuple[Mark, ...]:
        """Return the word's marks, with function tags that the treebank allows where it is."""
        entry = derivation.entry(token)
        top = entry.supertag.top
        node = entry.supertag.nodes[top]
        if not node.children:
            return entry.marks
        allowed: Iterable[str] = self._classes.functions_at.get(position_of(derivation, token), ())
        current = functions_of(entry)
        if not allowed or (current and current in allowed):
            return entry.marks
        best = max(allowed, key=lambda functions: scores[self._functions[functions]])
        if best == current:
            return entry.marks
        old = [mark for mark in entry.marks if mark.address == top and not mark.copy]
        indices = split_label(old[0].label).indices if old else ""
        others = (mark for mark in entry.marks if mark not in old)
        return (Mark(top, 0, node.category + best + indices), *others)

    def _interior(self, supertag: Supertag, scores: np.ndarray) -> tuple[Mark, ...]:
        seen = self._classes.interiors_of.get(supertag, [()])
        if len(seen) == 1:
            return seen[0]
        numbers = [self._interiors.get(name_interior(marks)) for marks in seen]
        return seen[
            np.argmax([-np.inf if number is None else scores[number] for number in numbers])
        ]
