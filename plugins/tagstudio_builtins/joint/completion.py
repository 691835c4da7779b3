"""From decoded supertags and heads to a whole derivation: tags, addresses and marks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tagstudio.plugin import (
    AnyPin,
    Attachment,
    Derivation,
    Entry,
    HeadRules,
    InvalidDerivation,
    Mark,
    Parse,
    Pin,
    Supertag,
    Syntax,
    Tree,
    coindex,
    escape,
    extract,
    link,
    replay,
    retag,
    split_label,
)
from tagstudio.plugin.decoding import Choice
from tagstudio.plugin.repairing import arrange, label_brackets
from tagstudio_builtins.joint.borrowing import Lender
from tagstudio_builtins.joint.classes import Classes, Outputs
from tagstudio_builtins.joint.marks import functions_of, name_interior, position_of


class _Facts(NamedTuple):
    """What completion asks about a supertag, worked out once."""

    anchor: str | None  # its category; a co-anchor takes any part of speech
    phrase: str | None  # the category of its topmost node, unless that is the bare word
    top: tuple[int, ...]
    interiors: list[tuple[Mark, ...]]  # none, if the treebank never marks anything below the top
    numbers: list[int | None]  # each interior's class


class Completion:
    def __init__(self, classes: Classes, rules: HeadRules) -> None:
        self._classes, self._rules = classes, rules
        self._lender = Lender(classes.interiors_of)
        self._outranks = lru_cache(maxsize=50_000)(rules.outranks)
        self._facts = lru_cache(maxsize=50_000)(self._gather_facts)
        self._unplaced = lru_cache(maxsize=50_000)(Attachment)
        self._anchors = {tag: rules.anchor_class(tag) for tag in classes.tags}
        self._raised = [wish._replace(lowest=1) for wish in classes.placements]
        self._functions = {name: number for number, name in enumerate(classes.functions)}
        self._interiors = {name: number for number, name in enumerate(classes.interiors)}

    def parse(
        self,
        words: Sequence[str],
        choices: Sequence[Choice] | None,
        outputs: Outputs[np.ndarray],
        pins: Sequence[AnyPin] = (),
    ) -> Parse | None:
        """Return the whole derivation with its tree, or None if the choices make none."""
        if not choices:
            return None
        try:
            derivation = self.assemble(words, choices, outputs)
            tokens = set(range(1, len(words) + 1))
            derivation = self.finish(derivation, choices, outputs, tokens, pins)
            syntax = Syntax(replay(derivation), derivation)
        except InvalidDerivation:
            return None
        return Parse({"syntax": syntax.with_pins(pins) if pins else syntax})

    def flat(self, words: Sequence[str], outputs: Outputs[np.ndarray]) -> Parse:
        tags = (self._classes.tags[tag] for tag in outputs.tags.argmax(1))
        leaves = tuple(Tree(tag, (), escape(word)) for tag, word in zip(tags, words, strict=True))
        flat = Tree("", (Tree("X", leaves),))
        why = "the parser found no derivation, so this is a flat tree"
        return Parse({"syntax": Syntax(flat, extract(flat, self._rules))}, fallback=why)

    def assemble(
        self, words: Sequence[str], choices: Sequence[Choice], outputs: Outputs[np.ndarray]
    ) -> Derivation:
        """Return the words with their tags, supertags and heads, but no addresses or marks."""
        entries = []
        likeliest = outputs.tags.argmax(1).tolist()
        for at, (supertag, head, label, _) in enumerate(choices):
            anchor, tag = self._facts(supertag).anchor, self._classes.tags[likeliest[at]]
            if anchor and anchor != self._anchors[tag]:
                tag = self._rules.tag_for(anchor, self._likely_tags(outputs.tags[at]))
            entries.append(Entry(escape(words[at]), tag, supertag, self._unplaced(head, label)))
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
        wishes = {}
        for token, number in enumerate(best.tolist(), 1):
            supertag, head, label, _ = choices[token - 1]
            if label == "ADJ":
                # Treebanks give such a modifier a bracket of its own, or it would be the head.
                is_raised = self._outranks(supertag, choices[head - 1].supertag)
                wishes[token] = (self._raised if is_raised else self._classes.placements)[number]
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
        likeliest, traced = outputs.functions.argmax(1).tolist(), set()
        for token in tokens:
            entry = entries[token - 1]
            marks, facts = entry.marks, self._facts(entry.supertag)
            if facts.phrase and token not in by_hand:
                marks = self._top_marks(derivation, token, outputs.functions, likeliest[token - 1])
            if facts.interiors:
                marked = {mark.address for mark in marks}
                interior = self._interior(facts, outputs.interiors[token - 1])
                marks += tuple([mark for mark in interior if mark.address not in marked])
            if marks is not entry.marks:
                entries[token - 1] = Entry(
                    entry.word, entry.pos, entry.supertag, entry.attachment, marks
                )
            if marks:
                traced.add(token)
        derivation = Derivation(tuple(entries), derivation.wrapper, derivation.asides)
        return coindex(label_brackets(derivation, pins), traced - by_hand)

    def _gather_facts(self, supertag: Supertag) -> _Facts:
        top = supertag.nodes[supertag.top]
        named = interiors = self._classes.interiors_of.get(supertag, [])
        if not named:
            named, interiors = self._lender.lend(supertag)
        return _Facts(
            None if supertag.kind == "coanchor" else supertag.anchor.category,
            top.category if top.children else None,
            supertag.top,
            interiors if any(interiors) else [],
            [self._interiors.get(name_interior(marks)) for marks in named],
        )

    def _likely_tags(self, scores: np.ndarray) -> Iterator[str]:
        return (self._classes.tags[tag] for tag in np.argsort(-scores))

    def _top_marks(
        self, derivation: Derivation, token: int, scores: np.ndarray, likeliest: int
    ) -> tuple[Mark, ...]:
        """Return the word's marks, with function tags that the treebank allows where it is."""
        entry = derivation.entries[token - 1]
        allowed = self._classes.functions_at.get(position_of(derivation, token), ())
        current = functions_of(entry) if entry.marks else ""
        if not allowed or (current and current in allowed):
            return entry.marks
        best = self._classes.functions[likeliest]
        if best not in allowed:
            best = max(allowed, key=lambda name: scores[token - 1, self._functions[name]])
        if best == current:
            return entry.marks
        _, phrase, top, _, _ = self._facts(entry.supertag)
        old = [mark for mark in entry.marks if mark.address == top and not mark.copy]
        indices = split_label(old[0].label).indices if old else ""
        others = [mark for mark in entry.marks if mark not in old]
        return (Mark(top, 0, f"{phrase}{best}{indices}"), *others)

    def _interior(self, facts: _Facts, scores: np.ndarray) -> tuple[Mark, ...]:
        if len(facts.interiors) == 1:
            return facts.interiors[0]
        ranked = [-np.inf if number is None else scores[number] for number in facts.numbers]
        return facts.interiors[ranked.index(max(ranked))]
