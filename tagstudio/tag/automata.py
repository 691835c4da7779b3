"""Supertags compiled for the chart: a left and a right automaton over their dependents.

Slots and co-anchors are obligatory transitions, and adjunction sites are loops. Taking the
innermost site that fits makes each automaton deterministic, so one choice of supertags and
arcs is one derivation, whatever addresses it is given afterwards.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby

import numpy as np

from tagstudio.model.derivation import ADJOIN, COANCHOR, ROOT, UNNUMBERED
from tagstudio.model.supertag import CO_ANCHOR, Supertag, read_supertag
from tagstudio.tag.frontier import Signature, Stop, frontier, signature

LABELS = (ROOT, ADJOIN, COANCHOR, UNNUMBERED, "0", "1", "2", "3", "4")
_LABEL_NUMBERS = {label: number for number, label in enumerate(LABELS)}
_Symbol = tuple[str, Signature]


def label_number(label: str) -> int:
    """Roles above 4, which only hand-made supertags have, are scored as 4."""
    return _LABEL_NUMBERS.get(label, len(LABELS) - 1)


class Grammar:
    """Numbered supertags, each compiled when it is first a candidate.

    `automata[tag, side]` is (first transition, end of transitions, states, first final state);
    side 0 is the left. A transition is (state, next state, label, dependent's signature).
    """

    def __init__(self, supertags: Iterable[str]) -> None:
        self.supertags = [Supertag(supertag) for supertag in supertags]
        self._numbers: dict[str, int] = {tag: number for number, tag in enumerate(self.supertags)}
        self._signature_numbers: dict[Signature, int] = {}
        self._automata: dict[tuple[_Symbol, ...], tuple[int, int, int, int]] = {}
        self._masks: dict[Hashable, np.ndarray] = {}
        self._used = 0
        count = len(self.supertags)
        self.automata = np.zeros((count, 2, 4), np.int32)
        self.signatures = np.zeros(count, np.int32)
        self.initial = np.zeros(count, np.bool_)
        self.transitions = np.zeros((1024, 4), np.int32)

    def number(self, supertag: str) -> int:
        """Return a supertag's number, giving it the next one if it is new."""
        if supertag not in self._numbers:
            supertag = read_supertag(supertag)
        if supertag not in self._numbers:
            self._numbers[supertag] = len(self.supertags)
            self.supertags.append(Supertag(supertag))
            self.automata = np.pad(self.automata, ((0, 1), (0, 0), (0, 0)))
            self.signatures = np.pad(self.signatures, (0, 1))
            self.initial = np.pad(self.initial, (0, 1))
            self._masks.clear()
        return self._numbers[supertag]

    def compile(self, numbers: np.ndarray | None = None) -> None:
        """Compile these supertags, or else all."""
        numbers = np.arange(len(self.supertags)) if numbers is None else numbers
        for number in set(numbers[self.automata[numbers, 0, 2] == 0].tolist()):
            supertag = self.supertags[number]
            self.signatures[number] = self._signature_number(signature(supertag))
            self.initial[number] = supertag.kind == "initial"
            for side, stops in enumerate(frontier(supertag).values()):
                self.automata[number, side] = self.automaton(stops)

    def attaching_as(self, wanted: Iterable[Signature]) -> np.ndarray:
        """Return a mask of the supertags that have one of these signatures."""
        self.compile()
        numbers = [self._signature_number(one) for one in wanted]
        is_wanted = np.zeros(len(self._signature_numbers), np.bool_)
        is_wanted[numbers] = True
        mask: np.ndarray = is_wanted[self.signatures]
        return mask

    def hosting(self, wanted: Signature | None, side: int, label: str | None) -> np.ndarray:
        """Return a mask of the supertags that take such a dependent on this side."""
        if (key := (wanted, side, label)) not in self._masks:
            self.compile()
            taking = np.ones(len(self.transitions), np.bool_)
            if wanted is not None:
                taking &= self.transitions[:, 3] == self._signature_number(wanted)
            if label is not None:
                taking &= self.transitions[:, 2] == label_number(label)
            before = np.concatenate([[0], np.cumsum(taking)])
            self._masks[key] = before[self.automata[:, side, 1]] > before[self.automata[:, side, 0]]
        return self._masks[key]

    def anchored_by(self, category: str) -> np.ndarray:
        """Return a mask of the supertags that suit such a word. A co-anchor's suits any."""
        if category not in self._masks:
            suits = [s == CO_ANCHOR or s.anchor.category == category for s in self.supertags]
            self._masks[category] = np.array(suits)
        return self._masks[category]

    def automaton(self, stops: Sequence[Stop]) -> tuple[int, int, int, int]:
        # A run of like sites, such as the gaps round an empty element, accepts what one does.
        symbols: tuple[_Symbol, ...] = ()
        for symbol, run in groupby((stop.label, stop.signature) for stop in stops):
            symbols += (symbol,) if symbol[0] == ADJOIN else tuple(run)
        if symbols not in self._automata:
            self._automata[symbols] = self._add_automaton(symbols)
        return self._automata[symbols]

    def _add_automaton(self, symbols: Sequence[_Symbol]) -> tuple[int, int, int, int]:
        # State k has passed k symbols, and may still use the site that is symbol k.
        rows = []
        for state in range(len(symbols)):
            targets: dict[_Symbol, int] = {}
            for position, symbol in enumerate(symbols[state:], state):
                targets.setdefault(symbol, position if symbol[0] == ADJOIN else position + 1)
                if symbol[0] != ADJOIN:
                    break
            rows += [
                (state, target, label_number(label), self._signature_number(wanted))
                for (label, wanted), target in targets.items()
            ]
        first_final = max((k for k, s in enumerate(symbols, 1) if s[0] != ADJOIN), default=0)
        start, self._used = self._used, self._used + len(rows)
        if self._used > len(self.transitions):
            self.transitions = np.pad(self.transitions, ((0, self._used), (0, 0)))
        self.transitions[start : self._used] = np.reshape(rows, (-1, 4))
        return start, self._used, max(len(symbols), first_final + 1), first_final

    def _signature_number(self, wanted: Signature) -> int:
        return self._signature_numbers.setdefault(wanted, len(self._signature_numbers))
