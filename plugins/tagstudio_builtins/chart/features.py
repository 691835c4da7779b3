"""What the choice of a head may depend on: supertags and distances, but never words."""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numba import njit

from tagstudio.plugin import Supertag
from tagstudio.plugin.decoding import Grammar, frontier, kernel, signature

WEIGHTS = 1 << 18  # features are hashed into a table of this size
FEATURES = 30
# A supertag's traits: four names, from fine to coarse, and two that are 1 or 0.
TREE, FRAME, KIND, ANCHOR, IS_PAUSE, IS_CLAUSE = range(6)
_PAUSES = "Punct", "CC"


class Lattice(NamedTuple):
    """A row a candidate. The first rows are each word's likeliest, and give the others context."""

    words: np.ndarray
    traits: np.ndarray
    kinds: np.ndarray  # signatures, numbered within the sentence
    takes: np.ndarray  # (candidate, side, kind): whether it has a slot or a site for one
    initial: np.ndarray


def lattice(grammar: Grammar, words: np.ndarray, tags: np.ndarray) -> Lattice:
    grammar.compile(tags)
    signatures, kinds = np.unique(grammar.signatures[tags], return_inverse=True)
    takes = _taking(grammar.automata[tags], grammar.transitions, signatures)
    traits = np.array([_traits(grammar.supertags[tag]) for tag in tags.tolist()])
    return Lattice(words, traits, kinds, takes, grammar.initial[tags])


@lru_cache(maxsize=32_768)
def _traits(supertag: Supertag) -> tuple[int, ...]:
    anchor, kind = supertag.anchor.category, signature(supertag)
    slots = [[s.signature for s in side if not s.is_site] for side in frontier(supertag).values()]
    names = supertag, f"{kind}{anchor}{slots}", f"{kind}", anchor
    is_clause = bool(slots[0]) or (anchor == "V" and supertag.kind == "initial")
    return *(crc32(name.encode()) for name in names), anchor in _PAUSES, is_clause


@kernel
def _taking(automata: np.ndarray, transitions: np.ndarray, signatures: np.ndarray) -> np.ndarray:
    takes = np.zeros((len(automata), 2, len(signatures)), np.bool_)
    for candidate in range(len(automata)):
        for side in range(2):
            for move in range(automata[candidate, side, 0], automata[candidate, side, 1]):
                for kind in range(len(signatures)):
                    takes[candidate, side, kind] |= signatures[kind] == transitions[move, 3]
    return takes


@njit(cache=True, nogil=True, inline="always")
def fits(found: Lattice, dependent: int, host: int) -> bool:
    if host == len(found.words):
        return bool(found.initial[dependent])
    offset = found.words[dependent] - found.words[host]
    return offset != 0 and found.takes[host, int(offset > 0), found.kinds[dependent]]


@njit(cache=True, nogil=True)
def passed_over(found: Lattice, count: int, dependent: int) -> np.ndarray:
    """For each head, count the rival hosts, like dependents, pauses and clauses on the way to it.

    Two more columns name the last rival, and the first few together.
    """
    word, kind, traits = found.words[dependent], found.kinds[dependent], found.traits
    table = np.zeros((count + 1, 6), np.int64)
    for side, step in ((1, -1), (0, 1)):
        rivals = fellows = pauses = clauses = last = path = 0
        for at in range(word + step, count if step > 0 else -1, step):
            row = min(rivals, 3), min(fellows, 3), min(pauses, 3), min(clauses, 2), last, path
            for column, value in enumerate(row):
                table[at, column] = value
            if found.takes[at, side, kind]:
                rivals, last = rivals + 1, traits[at, FRAME]
                path = path * 31 + last if rivals < 4 else 1
            fellows += found.kinds[at] == kind
            pauses += traits[at, IS_PAUSE]
            clauses += traits[at, IS_CLAUSE]
        table[count, 1 + side] = min(fellows, 3)  # the root's rivals, on each side
    return table


@njit(cache=True, nogil=True)
def describe(
    found: Lattice, dependent: int, host: int, passed: np.ndarray, out: np.ndarray
) -> None:
    """Write the numbers of an arc's features. The host after the last candidate is the root."""
    traits, word, count = found.traits, found.words[dependent], len(passed) - 1
    is_root = host == len(found.words)
    head = count if is_root else found.words[host]

    def near(at: int, trait: int = FRAME) -> int:
        return int(traits[at, trait]) if 0 <= at < count else 0

    step, gap = (1 if head > word else -1), abs(head - word)
    distance = 0 if is_root else min(gap, 6) + (gap > 8) + (gap > 14)
    rivals, fellows, pauses, clauses, last, path = passed[head]
    between = rivals + 4 * fellows + 16 * pauses + 64 * clauses
    tree, frame, kind = traits[dependent, TREE], traits[dependent, FRAME], traits[dependent, KIND]
    host_tree, host_frame = (0, 0) if is_root else (traits[host, TREE], traits[host, FRAME])
    # The neighbours of the head and of the dependent, inside and outside the arc.
    inner, outer = near(head - step), near(head + step)
    toward, away = near(word + step), near(word - step)
    templates = (
        (tree, host_tree, 0, 0),
        (tree, host_frame, rivals, 0),
        (frame, host_tree, rivals, 0),
        (kind, host_tree, between, 0),
        (frame, host_frame, distance, 0),
        (frame, host_frame, between, 0),
        (tree, distance, 0, 0),
        (tree, between, 0, 0),
        (kind, distance, rivals, 0),
        (kind, between, 0, 0),
        (frame, host_frame, last, 0),
        (frame, last, rivals, 0),
        (frame, path, 0, 0),
        (kind, host_frame, path, 0),
        (kind, host_frame, inner, 0),
        (kind, host_frame, outer, 0),
        (frame, inner, rivals, 0),
        (frame, outer, rivals, 0),
        (frame, toward, rivals, 0),
        (frame, away, rivals, 0),
        (frame, host_frame, toward, 0),
        (kind, toward, between, 0),
        (kind, inner, toward, rivals),
        (kind, outer, away, 0),
        (frame, host_frame, near(head - step, ANCHOR), near(word + step, ANCHOR)),
        (frame, host_frame, near(head + step, ANCHOR), near(word - step, ANCHOR)),
        (kind, inner, near(head - 2 * step), 0),
        (kind, outer, near(head + 2 * step), 0),
        (kind, toward, near(word + 2 * step), rivals),
        (kind, away, near(word - 2 * step), rivals),
    )
    for number, template in enumerate(templates):
        key = 2 * number + (step > 0)
        for value in template:
            key = (key * 1_000_003 + value) * 0x2545F4914F6CDD1D
            key ^= key >> 29
        out[number] = key & (WEIGHTS - 1)
