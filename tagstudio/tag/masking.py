"""Ruling out the arcs and supertags that pins exclude, and those that could not go with them.

The chart would reject the second kind by itself, but they would crowd out usable candidates.
"""

from collections.abc import Sequence

import numpy as np

from tagstudio.model.derivation import ADJOIN, COANCHOR
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import Pin
from tagstudio.tag.automata import LABELS, Grammar, label_number
from tagstudio.tag.chart import IMPOSSIBLE, LEFT, RIGHT
from tagstudio.tag.frontier import Stop, frontier, side_of, signature
from tagstudio.tag.rules import HeadRules


def rule_out_arcs(arcs: np.ndarray, pins: Sequence[Pin]) -> None:
    """`arcs` is (dependent, head, label), and is changed in place."""
    barred = np.zeros(arcs.shape[:2], np.bool_)
    for pin in pins:
        word, head = pin.token - 1, pin.head
        if pin.label is not None:
            arcs[word, :, np.arange(len(LABELS)) != label_number(pin.label)] = IMPOSSIBLE
        if head is None:
            continue
        barred[word, :head] = barred[word, head + 1 :] = True
        if head:
            barred[head - 1, pin.token] = True
        else:
            barred[:word, 0] = barred[word + 1 :, 0] = True
        # No arc crosses a pinned one.
        left, right = sorted((pin.token, head))
        barred[left : right - 1, :left] = barred[left : right - 1, right + 1 :] = True
        barred[: max(left - 1, 0), left + 1 : right] = barred[right:, left + 1 : right] = True
    arcs[barred] = IMPOSSIBLE


def rule_out_supertags(
    scores: np.ndarray, pins: Sequence[Pin], grammar: Grammar, rules: HeadRules
) -> None:
    """`scores` is (word, supertag), and is changed in place."""

    def allow(token: int, mask: np.ndarray) -> None:
        np.putmask(scores[token - 1], ~mask, IMPOSSIBLE)

    pinned: dict[int, Supertag] = {}
    for pin in pins:
        if pin.supertag:
            number = grammar.number(pin.supertag)
            pinned[pin.token] = grammar.supertags[number]
            scores[pin.token - 1, :number] = scores[pin.token - 1, number + 1 :] = IMPOSSIBLE
        if pin.tag:
            allow(pin.token, grammar.anchored_by(rules.anchor_class(pin.tag)))
    for pin in pins:
        own, head = pinned.get(pin.token), pin.head
        if own is None and (head == 0 or pin.label is not None):
            allow(pin.token, _labelled(grammar, pin.label))
        if not head or (own and head in pinned and pin.address is None):
            continue
        if pin.address is not None:
            stop, hosts = _addressed(pin, own, scores[head - 1], grammar)
            allow(head, hosts)
            allow(pin.token, grammar.attaching_as([stop.signature] if stop else []))
        elif head in pinned:
            stops = frontier(pinned[head])[side_of(pin.token, head)]
            wanted = (stop.signature for stop in stops if pin.label in (None, stop.label))
            allow(pin.token, grammar.attaching_as(wanted))
        else:
            side = LEFT if pin.token < head else RIGHT
            allow(head, grammar.hosting(signature(own) if own else None, side, pin.label))


def _labelled(grammar: Grammar, label: str | None) -> np.ndarray:
    coanchors = grammar.attaching_as([()])
    if label == ADJOIN:
        adjoining: np.ndarray = ~(grammar.initial | coanchors)
        return adjoining
    return coanchors if label == COANCHOR else grammar.initial


def _addressed(
    pin: Pin, own: Supertag | None, head_scores: np.ndarray, grammar: Grammar
) -> tuple[Stop | None, np.ndarray]:
    """Return the node that an address names, and a mask of the head's supertags that have it.

    The likeliest supertag with a suitable node there says which category is meant.
    """
    meant, hosts = None, np.zeros(len(head_scores), np.bool_)
    possible = np.flatnonzero(head_scores > IMPOSSIBLE)
    for number in possible[np.argsort(-head_scores[possible])].tolist():
        for stop in frontier(grammar.supertags[number])[side_of(pin.token, pin.head or 0)]:
            if (
                stop.address == pin.address
                and pin.label in (None, stop.label)
                and (own is None or stop.signature == signature(own))
            ):
                meant = meant or stop
                hosts[number] |= stop.signature == meant.signature
    return meant, hosts
