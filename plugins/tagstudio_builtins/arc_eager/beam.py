"""Beam search over the transitions, summing the actions' log-probabilities."""

from math import exp, log
from typing import NamedTuple

import numpy as np

from tagstudio.plugin.decoding import LABELS, kernel
from tagstudio_builtins.arc_eager.transitions import (
    ITEMS,
    LEFT,
    arc,
    initial,
    is_final,
    legal,
    observe,
    run,
    take,
)

WIDTH = 16
DONE = -1  # the action of a finished hypothesis, while it waits for the others
_LABELS = len(LABELS)


class Layers(NamedTuple):
    """The network's last layers, which run for each configuration. Weights are (input, output)."""

    memory: np.ndarray
    hidden: np.ndarray
    hidden_bias: np.ndarray
    actions: np.ndarray
    actions_bias: np.ndarray


class Search(NamedTuple):
    """The beam after each step, best first, as (step, hypothesis). Step 0 is the start."""

    scores: np.ndarray  # -inf where the beam is not full
    parents: np.ndarray  # the hypothesis of the step before
    actions: np.ndarray  # what led from there
    options: np.ndarray  # (step, hypothesis, action): log-probabilities of what may come next
    # (dependent, head, label): the least that a hypothesis fell behind its beam by making the arc
    arcs: np.ndarray

    def lineage(self, step: int = -1, hypothesis: int = 0) -> list[int]:
        """Return a hypothesis's place in each beam from the start. By default, the winner's."""
        places = [hypothesis]
        for parents in self.parents[step:0:-1].tolist():
            places.append(parents[places[-1]])
        return places[::-1]

    def path(self, step: int = -1, hypothesis: int = 0) -> list[int]:
        places = self.lineage(step, hypothesis)
        taken = self.actions[np.arange(len(places)), places][1:]
        return [action for action in taken.tolist() if action != DONE]

    def winning_arcs(self) -> list[tuple[int, int, int]]:
        """Return each word with its head and its label's number, in word order."""
        return sorted(run(len(self.arcs), self.path())[1])


def search(
    items: np.ndarray, layers: Layers, width: int, forced: list[int] | None = None
) -> Search:
    """`items` is (item, token, unit): what a token adds to the first layer in each position.

    With `forced`, only those actions are taken.
    """
    return Search(*_search(items, tuple(layers), width, np.array(forced or [], np.int64)))


@kernel
def _search(
    items: np.ndarray, layers: tuple[np.ndarray, ...], width: int, forced: np.ndarray
) -> tuple[np.ndarray, ...]:
    count = items.shape[1] - 2
    shape = 2 * count + 1, width
    scores, parents, actions = (
        np.full(shape, -np.inf),
        np.zeros(shape, np.int64),
        np.full(shape, DONE),
    )
    options = np.full((*shape, len(layers[4])), -np.inf, np.float32)
    arcs = np.full((count, count + 1, _LABELS), -np.inf, np.float32)
    states, step = [initial(count)], 0
    scores[0, 0] = 0
    while len([1 for state in states if not is_final(state)]):
        beam = scores[step + 1], parents[step + 1], actions[step + 1]
        for number, state in enumerate(states):
            if is_final(state):
                _offer(beam, scores[step, number], number, DONE)
                continue
            _score(state, items, layers, options[step, number])
            for action, score in enumerate(options[step, number]):
                if not len(forced) or action == forced[step]:
                    _offer(beam, scores[step, number] + score, number, action)
        for number, state in enumerate(states):
            for action in range(LEFT, 0 if is_final(state) else options.shape[2]):
                behind = scores[step, number] + options[step, number, action] - beam[0][0]
                if behind > -np.inf:
                    dependent, head, label = arc(state, action)
                    arcs[dependent - 1, head, label] = max(behind, arcs[dependent - 1, head, label])
        step += 1
        states = [
            states[parents[step, k]].copy() for k in range(width) if scores[step, k] > -np.inf
        ]
        for number, state in enumerate(states):
            if actions[step, number] != DONE:
                take(state, actions[step, number])
    return scores[: step + 1], parents[: step + 1], actions[: step + 1], options[: step + 1], arcs


@kernel
def _offer(beam: tuple[np.ndarray, ...], score: float, parent: int, action: int) -> None:
    """Put a hypothesis in its place in the beam, if it has one."""
    scores, parents, actions = beam
    at = len(scores) - 1
    if score > scores[at]:
        while at and score > scores[at - 1]:
            scores[at], parents[at], actions[at] = scores[at - 1], parents[at - 1], actions[at - 1]
            at -= 1
        scores[at], parents[at], actions[at] = score, parent, action


@kernel
def _score(
    state: np.ndarray, items: np.ndarray, layers: tuple[np.ndarray, ...], scores: np.ndarray
) -> None:
    """Write the log-probabilities of the legal actions."""
    memory, hidden, hidden_bias, actions, actions_bias = layers
    seen, first = np.empty(ITEMS, np.int64), np.zeros(items.shape[2], np.float32)
    memories, allowed = observe(state, seen), legal(state)
    for item in range(ITEMS):
        _add(first, items[item, seen[item]])
    for bit in range(len(memory)):
        if memories >> bit & 1:
            _add(first, memory[bit])
    last = _layer(_layer(first, hidden, hidden_bias), actions, actions_bias)
    best, total = -np.inf, 0.0
    for action in range(len(last)):
        if allowed >> action & 1:
            best = max(best, last[action])
    for action in range(len(last)):
        if allowed >> action & 1:
            total += exp(last[action] - best)
    normaliser = best + log(total)
    for action in range(len(last)):
        if allowed >> action & 1:
            scores[action] = last[action] - normaliser


@kernel
def _layer(inputs: np.ndarray, weights: np.ndarray, bias: np.ndarray) -> np.ndarray:
    """Apply a ReLU and then a linear layer. Most units are off, so their rows are passed over."""
    outputs = bias.copy()
    for unit, value in enumerate(inputs):
        if value > 0:
            for output in range(len(outputs)):
                outputs[output] += value * weights[unit, output]
    return outputs


@kernel
def _add(total: np.ndarray, row: np.ndarray) -> None:
    for unit in range(len(total)):
        total[unit] += row[unit]
