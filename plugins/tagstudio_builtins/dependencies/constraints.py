"""Holding arc scores to pins and to a tree's brackets."""

from collections.abc import Sequence

import numpy as np

from tagstudio.plugin import AnyPin, Pin, TagStudioError, Tree, conflict_among
from tagstudio.plugin.dependencies import best_trees

ROOT = "root"
_SISTERS = 100.0  # what a phrase pays to depend on a sister phrase that is not the head


def best_heads(arcs: np.ndarray) -> np.ndarray | None:
    heads = best_trees(arcs.astype(np.float32)[None])[0]
    return heads if heads[0] >= 0 else None


def check_pins(pins: Sequence[AnyPin], words: Sequence[str]) -> list[Pin]:
    """Return the pins if some tree honours them all, or raise PinConflict."""
    checked = []
    for pin in pins:
        if not isinstance(pin, Pin) or pin != Pin(pin.token, head=pin.head, label=pin.label):
            raise TagStudioError("The dependency parser takes pins on heads and labels only.")
        for token in (pin.token, pin.head or 1):
            if not 1 <= token <= len(words):
                raise TagStudioError(f"This sentence has no token {token}.")
        if pin.label is not None and str(pin.label).split() != [pin.label]:
            raise TagStudioError(f"{pin.label!r} is not a relation, such as nsubj.")
        checked.append(pin)

    def is_possible(some: Sequence[AnyPin]) -> bool:
        among = [pin for pin in checked if pin in some]
        labels = {(pin.token, pin.label) for pin in among if pin.label}
        arcs = pinned(np.zeros((len(words), len(words) + 1)), among)
        return len(dict(labels)) == len(labels) and best_heads(arcs) is not None

    if checked and not is_possible(checked):
        raise conflict_among(checked, words, is_possible)
    return checked


def pinned(arcs: np.ndarray, pins: Sequence[Pin]) -> np.ndarray:
    arcs, heads = arcs.copy(), np.arange(arcs.shape[1])
    for pin in pins:
        if pin.head is not None:
            arcs[pin.token - 1, heads != pin.head] = -np.inf
        if pin.label == ROOT or (pin.label and pin.head != 0):
            arcs[pin.token - 1, (heads == 0) != (pin.label == ROOT)] = -np.inf
    return arcs


def heads_within(arcs: np.ndarray, tree: Tree) -> np.ndarray | None:
    """Attach each phrase's parts to one another by their head words, from the smallest phrase up.

    The part whose head word likeliest attaches outside the phrase heads it. None means that
    pinned arcs cross a bracket.
    """
    heads = np.zeros(len(arcs), np.int64)
    tops = {range(token, token + 1): token for token in range(1, len(arcs) + 1)}
    phrases = {span for at, span in tree.spans().items() if span and tree.at(at).children}
    leaves = tree.tokens()
    for phrase in sorted((span for span in phrases if len(span) > 1), key=len):
        parts = sorted((span for span in tops if span.start in phrase), key=lambda s: s.start)
        words = np.array([tops.pop(part) for part in parts])
        rows = arcs[words - 1]
        outside = np.logaddexp.reduce(np.delete(rows, phrase, axis=1), axis=1)
        scores = np.column_stack([outside, rows[:, words]])
        chosen = best_heads(scores)
        if chosen is None:
            return None
        if not any(len(part) == 1 and leaves[part.start - 1].label == "CC" for part in parts):
            # A PP that modified its sister would be bracketed with it. Conjuncts do chain.
            is_phrase = np.array([part in phrases for part in parts])
            scores[:, 1:] -= _SISTERS * np.outer(is_phrase, is_phrase & (chosen > 0))
            scores[chosen > 0, 0] = -np.inf
            chosen = best_trees(scores.astype(np.float32)[None])[0]
        heads[words - 1] = np.where(chosen > 0, words[chosen - 1], 0)
        tops[phrase] = int(words[chosen.argmin()])
    return heads
