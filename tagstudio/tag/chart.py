"""The compiled chart: the best valid derivation among given candidates.

It is Eisner and Satta's (1999) split-head algorithm. A *candidate* is a word with one of its
supertags, and grows a left and a right *half*, each in some state of that side's automaton.
A *link* joins a head's half to the facing half of a dependent; adding the dependent's far
half then gives a longer half of the head.
"""

import numpy as np
from numba import njit

LEFT, RIGHT = 0, 1
# A link's columns. SPLIT is the last word of the head's half before the link.
STATE, PREVIOUS_STATE, DEPENDENT, SPLIT, LABEL, NEXT = range(6)
IMPOSSIBLE = -np.inf


@njit(cache=True, nogil=True)
def best_derivation(
    words: np.ndarray,
    tag_scores: np.ndarray,
    automata: np.ndarray,
    signatures: np.ndarray,
    initial: np.ndarray,
    transitions: np.ndarray,
    arcs: np.ndarray,
) -> tuple[float, np.ndarray]:
    """Return the best score, and for each word its candidate, head and label.

    The first five arrays have a row a candidate, in word order, with words counted from 0.
    `arcs` is (dependent, head, label), where heads count from 1 and 0 is the root.
    """
    count = arcs.shape[0]
    first = np.searchsorted(words, np.arange(count + 1))
    start = np.zeros((len(words), 2), np.int64)  # of each automaton's states among all states
    states = 0
    for candidate in range(len(words)):
        for side in (LEFT, RIGHT):
            start[candidate, side] = states
            states += automata[candidate, side, 2]
    # halves[state, far end], the link that last extended it, and the best over final states.
    halves = np.full((states, count), IMPOSSIBLE, np.float32)
    last_link = np.empty((states, count), np.int32)
    complete = np.full((len(words), 2, count), IMPOSSIBLE, np.float32)
    for candidate in range(len(words)):
        for side in (LEFT, RIGHT):
            halves[start[candidate, side], words[candidate]] = 0
            if automata[candidate, side, 3] == 0:
                complete[candidate, side, words[candidate]] = 0

    links = np.empty((1024, 6), np.int64)
    link_scores = np.empty(1024, np.float32)
    newest = np.full((count, 2), -1, np.int32)  # heads each word's chain of links on each side
    used = 0
    for width in range(1, count):
        for left in range(count - width):
            for side in (LEFT, RIGHT):
                head, end = (left, left + width) if side == RIGHT else (left + width, left)
                if arcs[end, head + 1].max() > IMPOSSIBLE:
                    tags = slice(first[head], first[head + 1])
                    moves = (automata[tags, side, 1] - automata[tags, side, 0]).sum()
                    while used + moves * (first[end + 1] - first[end]) > len(links):
                        links = np.concatenate((links, links))
                        link_scores = np.concatenate((link_scores, link_scores))
                    outward = 1 if side == RIGHT else -1
                    for candidate in range(first[head], first[head + 1]):
                        base = start[candidate, side]
                        for move in range(
                            automata[candidate, side, 0], automata[candidate, side, 1]
                        ):
                            state, label = base + transitions[move, 0], transitions[move, 2]
                            arc = arcs[end, head + 1, label]
                            if arc == IMPOSSIBLE:
                                continue
                            for dependent in range(first[end], first[end + 1]):
                                if signatures[dependent] != transitions[move, 3]:
                                    continue
                                best, split = IMPOSSIBLE, 0
                                for at in range(head, end, outward):
                                    score = (
                                        halves[state, at]
                                        + complete[dependent, 1 - side, at + outward]
                                    )
                                    if score > best:
                                        best, split = score, at
                                if best > IMPOSSIBLE:
                                    link_scores[used] = best + arc + tag_scores[dependent]
                                    links[used, STATE] = base + transitions[move, 1]
                                    links[used, PREVIOUS_STATE] = state
                                    links[used, DEPENDENT] = dependent
                                    links[used, SPLIT] = split
                                    links[used, LABEL] = label
                                    links[used, NEXT] = newest[head, side]
                                    newest[head, side] = used
                                    used += 1
                link = newest[head, side]
                while link >= 0:
                    score = link_scores[link] + complete[links[link, DEPENDENT], side, end]
                    if score > halves[links[link, STATE], end]:
                        halves[links[link, STATE], end] = score
                        last_link[links[link, STATE], end] = link
                    link = links[link, NEXT]
                for candidate in range(first[head], first[head + 1]):
                    state = _best_final(halves, automata, start, candidate, side, end)
                    complete[candidate, side, end] = halves[state, end]

    best, root = IMPOSSIBLE, 0
    for candidate in range(len(words)):
        score = complete[candidate, LEFT, 0] + complete[candidate, RIGHT, count - 1]
        score += tag_scores[candidate] + arcs[words[candidate], 0, 0]
        if initial[candidate] and score > best:
            best, root = score, candidate
    chosen = np.zeros((count, 3), np.int64)
    if best == IMPOSSIBLE:
        return best, chosen
    chosen[words[root], 0] = root
    pending = [(root, LEFT, 0), (root, RIGHT, count - 1)]
    while pending:
        candidate, side, end = pending.pop()
        state = _best_final(halves, automata, start, candidate, side, end)
        while end != words[candidate]:
            link = last_link[state, end]
            dependent, split = links[link, DEPENDENT], links[link, SPLIT]
            chosen[words[dependent]] = dependent, words[candidate] + 1, links[link, LABEL]
            pending.append((dependent, side, end))
            pending.append((dependent, 1 - side, split + (1 if side == RIGHT else -1)))
            state, end = links[link, PREVIOUS_STATE], split
    return best, chosen


@njit(cache=True, nogil=True, inline="always")
def _best_final(
    halves: np.ndarray, automata: np.ndarray, start: np.ndarray, candidate: int, side: int, end: int
) -> int:
    base = start[candidate, side]
    best = base + automata[candidate, side, 3]
    for state in range(best + 1, base + automata[candidate, side, 2]):
        if halves[state, end] > halves[best, end]:
            best = state
    return best
