"""From an argument's head to its span: where it may begin and end, and the best such places."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tagstudio.plugin import Argument, Predicate
from tagstudio.plugin.roles import PARTICLE
from tagstudio_builtins.amr.words import Word, bottom_up

Span = tuple[int, int]

# What may lie on either side of an edge. The first rules an edge out.
_KINDS = (
    "impossible outside inside nothing head predicate other punct nsubj obj obl nmod acl advcl "
    "advmod amod appos aux case cc ccomp compound conj cop det discourse flat mark nummod "
    "parataxis vocative xcomp"
)
KINDS = {kind: number for number, kind in enumerate(_KINDS.split())}


def marked(predicate: Predicate) -> list[Argument]:
    """List the arguments, and any particle alike whether or not it stands beside its verb."""
    first, last = predicate.extent
    further = (token for token in range(first, last + 1) if token != predicate.token)
    return [*predicate.arguments, *(Argument(PARTICLE, token, (token, token)) for token in further)]


def extents(words: Sequence[Word]) -> list[Span]:
    """Return the first and last place of each word's subtree, punctuation apart."""
    found = [(word.place, word.place) for word in words]
    for word in bottom_up(words):
        if word.head and word.relation != "punct":
            (first, last), (left, right) = found[word.head.place], found[word.place]
            found[word.head.place] = min(first, left), max(last, right)
    return found


def edges(head: Word, predicate: int, subtrees: Sequence[Span]) -> np.ndarray:
    """Describe each word as the first and as the last of the argument: (word, 2, 2).

    An edge between two of the head's dependents is known by the one that it takes in and the one
    that it leaves out.
    """
    found = np.full((2, 2, len(subtrees)), KINDS["outside"], np.int8)
    first, last = subtrees[head.place]
    found[..., first : last + 1] = KINDS["inside"]
    before = [child for child in reversed(head.children) if child.place < head.place]
    after = [child for child in head.children if child.place > head.place]
    for side, outwards in enumerate((before, after)):
        kinds = [_kind(child, predicate, subtrees) for child in outwards]
        places = [head.place, *(subtrees[child.place][side] for child in outwards)]
        found[side, 0, places] = [KINDS["head"], *kinds]
        found[side, 1, places] = [*kinds, KINDS["nothing"]]
    found[0, :, head.place + 1 :] = found[1, :, : head.place] = 0
    if predicate < head.place:
        found[0, :, : predicate + 1] = 0
    else:
        found[1, :, predicate:] = 0
    return found.transpose(2, 0, 1)


def _kind(child: Word, predicate: int, subtrees: Sequence[Span]) -> int:
    first, last = subtrees[child.place]
    if first <= predicate <= last:
        return KINDS["predicate"]
    return KINDS.get(child.relation, KINDS["other"])


def best_spans(heads: Sequence[int], scores: np.ndarray) -> list[Span]:
    """Return the best spans that do not overlap, for heads from left to right.

    `scores` is (argument, 2, word): for each word as the first and as the last.
    """
    spans = scores.argmax(-1)
    for left, (head, following) in enumerate(pairwise(heads)):
        if spans[left, 1] >= spans[left + 1, 0]:
            ends = scores[left, 1, head:following]
            starts = scores[left + 1, 0, head + 1 : following + 1]
            start = int((np.maximum.accumulate(ends) + starts).argmax())
            spans[left, 1] = head + ends[: start + 1].argmax()
            spans[left + 1, 0] = head + 1 + start
    return [(first, last) for first, last in spans.tolist()]
