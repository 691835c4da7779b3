"""The arc-eager transition system, with substitution memory.

    SHIFT        pushes the buffer's front
    RIGHT:label  makes the front a dependent of the stack's top, and pushes it
    LEFT:label   makes the top a dependent of the front, and pops it
    REDUCE       pops the top, which has a head

The root word is never popped, and the last word waits until every other has a head. So every
run of legal actions ends in one projective tree.
"""

from collections.abc import Sequence

import numpy as np

from tagstudio.plugin.decoding import LABELS, kernel, label_number

SHIFT, REDUCE, LEFT = 0, 1, 2  # an arc's action is LEFT or RIGHT plus its label's number
RIGHT = LEFT + len(LABELS)
ACTIONS = ("SHIFT", "REDUCE", *(f"{way}:{label}" for way in ("LEFT", "RIGHT") for label in LABELS))
_ROOT, _ADJOIN = label_number("ROOT"), label_number("ADJ")

# A configuration has three rows. A token's memory has a bit for each label whose slot it has
# filled. No slot is labelled ROOT, so that bit says whether the token has a head.
STACK, MEMORY, COUNTS = 0, 1, 2
DEPTH, FRONT, HEADLESS = 0, 1, 2  # the counts: the top's index, a token, tokens on the stack
ATTACHED = 1 << _ROOT

# The network sees the front, the stack's top three tokens, and some tokens ahead of the front.
# Of the first three, it also sees the memory.
ITEMS, AHEAD, REMEMBERED = 4, 4, 3
_LABELS = len(LABELS)


@kernel
def initial(count: int) -> np.ndarray:
    state = np.zeros((3, count + 2), np.int16)
    state[COUNTS, FRONT] = 1
    return state


@kernel
def is_final(state: np.ndarray) -> bool:
    return bool(state[COUNTS, FRONT] == state.shape[1] - 1)


@kernel
def legal(state: np.ndarray) -> int:
    """Return a bit for each action that may be taken."""
    depth, is_last = state[COUNTS, DEPTH], state[COUNTS, FRONT] == state.shape[1] - 2
    allowed = 0 if is_last else 1 << SHIFT
    labels = ((1 << _LABELS) - 1) ^ (1 << _ROOT)
    if depth == 0:
        return allowed | 1 << RIGHT + _ROOT
    if not (is_last and state[COUNTS, HEADLESS]):
        allowed |= labels << RIGHT
    if not state[MEMORY, state[STACK, depth]] & ATTACHED:
        return allowed | labels << LEFT
    return allowed | 1 << REDUCE if depth > 1 else allowed


@kernel
def arc(state: np.ndarray, action: int) -> tuple[int, int, int]:
    """Return the dependent, head and label of a LEFT or RIGHT action's arc."""
    top, front = state[STACK, state[COUNTS, DEPTH]], state[COUNTS, FRONT]
    return (front, top, action - RIGHT) if action >= RIGHT else (top, front, action - LEFT)


@kernel
def take(state: np.ndarray, action: int) -> None:
    counts = state[COUNTS]
    if action >= LEFT:
        dependent, head, label = arc(state, action)
        state[MEMORY, dependent] |= ATTACHED
        if label != _ADJOIN:
            state[MEMORY, head] |= 1 << label
    if action == SHIFT or action >= RIGHT:
        counts[DEPTH] += 1
        state[STACK, counts[DEPTH]] = counts[FRONT]
        counts[FRONT] += 1
        counts[HEADLESS] += action == SHIFT
    else:
        counts[DEPTH] -= 1
        counts[HEADLESS] -= action != REDUCE


@kernel
def observe(state: np.ndarray, items: np.ndarray) -> int:
    """Write the tokens that the network sees, and return their memories side by side.

    Below the bottom of the stack it sees the sentence's end.
    """
    depth, end = state[COUNTS, DEPTH], state.shape[1] - 1
    items[0] = state[COUNTS, FRONT]
    for down in range(ITEMS - 1):
        items[1 + down] = state[STACK, depth - down] if down <= depth else end
    memories = 0
    for item in range(REMEMBERED):
        memories |= state[MEMORY, items[item]] << item * _LABELS
    return memories


def oracle(heads: Sequence[int], labels: Sequence[str]) -> list[int] | None:
    """Return the actions that build a tree, or None if its arcs cross or it has several roots."""
    numbers = np.array([0, *map(label_number, labels)])
    return _oracle(np.array([-1, *heads]), numbers).tolist() or None


@kernel
def _oracle(heads: np.ndarray, labels: np.ndarray) -> np.ndarray:
    state, actions, taken = initial(len(heads) - 1), np.empty(2 * len(heads), np.int64), 0
    while not is_final(state):
        depth, front = state[COUNTS, DEPTH], state[COUNTS, FRONT]
        top, action = state[STACK, depth], SHIFT
        if heads[top] == front:
            action = LEFT + labels[top]
        elif heads[front] == top:
            action = RIGHT + labels[front]
        else:
            for deeper in state[STACK, :depth]:
                if heads[front] == deeper or heads[deeper] == front:
                    action = REDUCE
        if not legal(state) >> action & 1:
            return actions[:0]
        take(state, action)
        actions[taken] = action
        taken += 1
    return actions[:taken]


@kernel
def observations(count: int, actions: np.ndarray) -> np.ndarray:
    """Return a row for each action: the items seen, the memories, the legal actions, and itself."""
    state, rows = initial(count), np.empty((len(actions), ITEMS + 3), np.int64)
    for step, action in enumerate(actions):
        rows[step, ITEMS] = observe(state, rows[step])
        rows[step, ITEMS + 1], rows[step, ITEMS + 2] = legal(state), action
        take(state, action)
    return rows


def run(count: int, actions: Sequence[int]) -> tuple[np.ndarray, list[tuple[int, int, int]]]:
    """Return the configuration that the actions lead to, and their arcs."""
    state, arcs = initial(count), []
    for action in actions:
        if action >= LEFT:
            arcs.append(arc(state, action))
        take(state, action)
    return state, arcs
