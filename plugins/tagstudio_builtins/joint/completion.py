"""From decoded supertags and heads to a whole derivation: tags, addresses and marks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from tagstudio.plugin import (
    Attachment,
    Derivation,
    Entry,
    HeadRules,
    Mark,
    Supertag,
    coindex,
    escape,
    link,
    place,
    retag,
    split_label,
)
from tagstudio.plugin.decoding import Choice
from tagstudio_builtins.joint.classes import Classes, Outputs
from tagstudio_builtins.joint.marks import functions_of, name_interior, position_of


class Completion:
    def __init__(self, classes: Classes, rules: HeadRules) -> None:
        self._classes, self._rules = classes, rules
        self._functions = {name: number for number, name in enumerate(classes.functions)}
        self._interiors = {name: number for number, name in enumerate(classes.interiors)}

    def complete(
        self, words: Sequence[str], choices: Sequence[Choice], outputs: Outputs[np.ndarray]
    ) -> Derivation:
        entries = (
            Entry(escape(word), self._tag(supertag, scores), supertag, Attachment(head, label))
            for word, (supertag, head, label), scores in zip(
                words, choices, outputs.tags, strict=True
            )
        )
        return self._finish(Derivation(tuple(entries)), outputs, set(range(1, len(words) + 1)))

    def revise(
        self,
        derivation: Derivation,
        choices: Sequence[Choice],
        outputs: Outputs[np.ndarray],
        corrected: Iterable[int],
    ) -> Derivation:
        """Make the changes that the decoder chose, leaving other words' marks as they are."""
        touched = set(corrected)
        for token, (supertag, head, _) in enumerate(choices, 1):
            entry = derivation.entry(token)
            if (supertag, head) != (entry.supertag, entry.attachment.head):
                likely = self._likely_tags(outputs.tags[token - 1])
                derivation = retag(derivation, token, supertag, self._rules, likely)
                derivation = link(derivation, token, head)
                touched.add(token)
        return self._finish(derivation, outputs, touched)

    def _finish(
        self, derivation: Derivation, outputs: Outputs[np.ndarray], tokens: set[int]
    ) -> Derivation:
        best = outputs.placements[np.arange(len(derivation.entries)), derivation.heads].argmax(1)
        wishes = {token: self._classes.placements[wish] for token, wish in enumerate(best, 1)}
        derivation = place(derivation, wishes)
        entries = list(derivation.entries)
        for token in tokens:
            entry = entries[token - 1]
            marks = self._top_marks(derivation, token, outputs.functions[token - 1])
            marked = {mark.address for mark in marks}
            interior = self._interior(entry.supertag, outputs.interiors[token - 1])
            marks += tuple(mark for mark in interior if mark.address not in marked)
            if marks != entry.marks:
                entries[token - 1] = replace(entry, marks=marks)
        return coindex(replace(derivation, entries=tuple(entries)), tokens)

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
