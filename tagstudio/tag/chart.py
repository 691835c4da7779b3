"""The compiled chart, which finds every valid derivation among given candidates.

It is Eisner and Satta's (1999) split-head algorithm. A *candidate* is a word with one of its
supertags, and grows a left and a right *half*, each in some state of that side's automaton.
A *link* joins a head's half to the facing half of a dependent; adding the dependent's far
half then gives a longer half of the head.

Halves and links are numbered *items*, and an *edge* makes one item from two. The chart keeps
each item's best edge, and on request lists all edges: `forest` sums, ranks and samples over those.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from tagstudio.tag.kernels import kernel

LEFT, RIGHT = 0, 1
IMPOSSIBLE = -np.inf
NOTHING, GOAL = 0, 1  # items: the part of an edge that has fewer than two, and the whole sentence
# A link's columns. TARGET is the head's state after it, and NEXT the link before it on that side.
# HOST is the head's candidate.
DEPENDENT, HEAD, LABEL, TARGET, NEXT, HOST = range(6)
# A stage's columns: an automaton, and the widths at which the half may leave it for the next.
FIRST_MOVE, END_MOVE, STATES, FIRST_FINAL, NARROWEST, WIDEST = range(6)
_FULL = -1  # in place of the count of edges, when the links did not fit


class Candidates(NamedTuple):
    """The first five arrays have a row a candidate, in word order, with words counted from 0."""

    words: np.ndarray
    scores: np.ndarray
    signatures: np.ndarray
    initial: np.ndarray
    halves: np.ndarray  # (candidate, side): its first stage, and the end of its stages
    stages: np.ndarray  # a half has one stage, unless pinned brackets cut it into more
    transitions: np.ndarray  # (state, next state, label, dependent's signature)
    arcs: np.ndarray  # (dependent, head, label): heads count from 1, and 0 is the root
    pairs: np.ndarray  # (dependent's candidate, head's candidate or last the root), or empty


def fill(
    candidates: Candidates, floor: float, edges: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray, int, int]:
    """Return the best score, its links, all links, the first link's item, and the count of edges.

    Items that score `floor` or less are dropped. As many edges as fit are written to `edges`,
    as (item, part, part), each after those that make its parts.
    """
    first = candidates.words.searchsorted(np.arange(len(candidates.arcs) + 1))  # of each word
    # Arrays that grew inside the loops would have their references counted at every turn.
    capacity = 1000 + 100 * len(candidates.words)
    while (filled := _fill(*candidates, floor, edges, first, capacity))[-1] == _FULL:
        capacity *= 8
    return filled


@kernel
def _fill(
    words: np.ndarray,
    scores: np.ndarray,
    signatures: np.ndarray,
    initial: np.ndarray,
    halves: np.ndarray,
    stages: np.ndarray,
    transitions: np.ndarray,
    arcs: np.ndarray,
    pairs: np.ndarray,
    floor: float,
    edges: np.ndarray,
    first: np.ndarray,
    capacity: int,
) -> tuple[float, np.ndarray, np.ndarray, int, int]:
    count = len(arcs)
    # A half's item is its stage's start + state * the widths that its side has room for + width.
    # One more row of widths follows the last stage: the complete half.
    starts = np.empty(len(stages), np.int64)
    complete = np.empty((len(words), 2), np.int64)
    first_state = np.empty(len(stages), np.int64)
    items, states = GOAL + 1, 0
    for candidate in range(len(words)):
        for side in (LEFT, RIGHT):
            room = _room(words[candidate], side, count)
            for stage in range(halves[candidate, side, 0], halves[candidate, side, 1]):
                starts[stage], first_state[stage] = items, states
                states += stages[stage, STATES]
                items += stages[stage, STATES] * room
            complete[candidate, side] = items
            items += room
    best = np.full(items, IMPOSSIBLE)
    parts = np.empty((items, 2), np.int32)
    best[NOTHING] = 0
    links = np.empty((capacity, 6), np.int32)
    link_best, link_parts = np.empty(capacity), np.empty((capacity, 2), np.int32)
    newest = np.full((count, 2), -1, np.int32)
    widest = np.zeros((len(words), 2), np.int64)  # of each candidate's complete halves so far
    widest_word = np.zeros((count, 2), np.int64)  # of all a word's candidates
    reach = np.full(states, -1)  # the widest half so far in each state
    is_spanned = np.zeros((count, count), np.bool_)  # whether some half of a head ends at a word
    run = np.empty(capacity, np.int32)  # a link's first fellow between the same two words
    used = noted = 0

    # These are closures because passing arrays, even to an inlined function, counts references.
    def note(noted: int, item: int, one: int, other: int) -> int:
        if noted < len(edges):
            edges[noted, 0], edges[noted, 1], edges[noted, 2] = item, one, other
        return noted + 1

    def offer(noted: int, item: int, one: int, other: int, score: float) -> int:
        if score > best[item]:
            best[item], parts[item, 0], parts[item, 1] = score, one, other
        return note(noted, item, one, other)

    def has_arc(dependent: int, head: int) -> bool:
        top = IMPOSSIBLE
        for label in range(arcs.shape[2]):
            top = max(top, arcs[dependent, head + 1, label])
        return top > floor

    for width in range(count):
        for left in range(count - width):
            for side in (LEFT, RIGHT):
                head, end = (left, left + width) if side == RIGHT else (left + width, left)
                room = _room(head, side, count)
                if width and has_arc(end, head):
                    most, before = 0, used
                    for candidate in range(first[head], first[head + 1]):
                        for stage in range(halves[candidate, side, 0], halves[candidate, side, 1]):
                            most += stages[stage, END_MOVE] - stages[stage, FIRST_MOVE]
                    if used + most * (first[end + 1] - first[end]) + len(words) > capacity:
                        return IMPOSSIBLE, first, links, items, _FULL
                    for candidate in range(first[head], first[head + 1]):
                        spare = floor - min(scores[candidate], 0.0)
                        for stage in range(halves[candidate, side, 0], halves[candidate, side, 1]):
                            for move in range(stages[stage, FIRST_MOVE], stages[stage, END_MOVE]):
                                label = transitions[move, 2]
                                arc = arcs[end, head + 1, label]
                                state = transitions[move, 0]
                                # The dependent's half covers what the head's half cannot.
                                least = width - 1 - reach[first_state[stage] + state]
                                if arc <= spare or least > widest_word[end, 1 - side]:
                                    continue
                                inner = starts[stage] + state * room + width - 1
                                for dependent in range(first[end], first[end + 1]):
                                    if signatures[dependent] != transitions[move, 3]:
                                        continue
                                    own, facing = arc + scores[dependent], 1 - side
                                    if len(pairs):
                                        own += pairs[dependent, candidate]
                                    top, split = spare - own, -1
                                    stop = min(widest[dependent, facing] + 1, width)
                                    for at in range(least, stop):
                                        one, other = inner - at, complete[dependent, facing] + at
                                        score = best[one] + best[other]
                                        if score > spare - own:
                                            noted = note(noted, items + used, one, other)
                                            if score > top:
                                                top, split = score, at
                                    if split >= 0:
                                        link_best[used] = top + own
                                        link_parts[used, 0] = inner - split
                                        link_parts[used, 1] = complete[dependent, facing] + split
                                        links[used, DEPENDENT] = dependent
                                        links[used, HEAD] = head + 1
                                        links[used, LABEL], links[used, HOST] = label, candidate
                                        links[used, TARGET] = (
                                            starts[stage] + transitions[move, 1] * room
                                        )
                                        links[used, NEXT] = newest[head, side]
                                        newest[head, side], run[used] = used, before
                                        used += 1

                link, is_reached = newest[head, side], width == 0
                while link >= 0:
                    dependent = links[link, DEPENDENT]
                    if not is_spanned[words[dependent], end]:
                        link = links[run[link], NEXT]
                        continue
                    far = complete[dependent, side] + abs(end - words[dependent])
                    item, score = links[link, TARGET] + width, link_best[link] + best[far]
                    if score > floor:
                        noted, is_reached = offer(noted, item, items + link, far, score), True
                    link = links[link, NEXT]
                if not is_reached:
                    continue

                for candidate in range(first[head], first[head + 1]):
                    if not width:
                        item = starts[halves[candidate, side, 0]]
                        noted = offer(noted, item, NOTHING, NOTHING, 0.0)
                    for stage in range(halves[candidate, side, 0], halves[candidate, side, 1]):
                        for state in range(stages[stage, STATES]):
                            if best[starts[stage] + state * room + width] > IMPOSSIBLE:
                                reach[first_state[stage] + state] = width
                        if stages[stage, NARROWEST] <= width <= stages[stage, WIDEST]:
                            item = starts[stage] + stages[stage, STATES] * room + width
                            for state in range(stages[stage, FIRST_FINAL], stages[stage, STATES]):
                                final = starts[stage] + state * room + width
                                if best[final] > IMPOSSIBLE:
                                    noted = offer(noted, item, final, NOTHING, best[final])
                    if best[complete[candidate, side] + width] > IMPOSSIBLE:
                        widest[candidate, side] = widest_word[head, side] = width
                        is_spanned[head, end] = True

    for root in range(len(words)):
        word = words[root]
        one, other = complete[root, LEFT] + word, complete[root, RIGHT] + count - 1 - word
        score = best[one] + best[other] + scores[root] + arcs[word, 0, 0]
        score += pairs[root, -1] if len(pairs) else 0
        if initial[root] and score > floor:
            links[used, DEPENDENT], links[used, HEAD], links[used, LABEL] = root, 0, 0
            links[used, HOST], link_parts[used, 0], link_parts[used, 1] = -1, one, other
            noted = note(noted, items + used, one, other)
            noted = offer(noted, GOAL, items + used, NOTHING, score)
            used += 1

    chosen = np.zeros(count, np.int64)
    pending = [GOAL] if best[GOAL] > IMPOSSIBLE else [NOTHING]
    while pending:
        item = pending.pop()
        if item >= items:
            chosen[words[links[item - items, DEPENDENT]]] = item - items
            pending.extend((link_parts[item - items, 0], link_parts[item - items, 1]))
        elif item != NOTHING:
            pending.extend((parts[item, 0], parts[item, 1]))
    return best[GOAL], chosen, links[:used], items, noted


@njit(cache=True, nogil=True, inline="always")
def _room(word: int, side: int, count: int) -> int:
    return word + 1 if side == LEFT else count - word
