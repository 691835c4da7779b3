"""Dependency trees with one root, whose arcs may cross: the best one, and each arc's probability.

Scores are (dependent, head): heads count from 1, and 0 is the root. -inf forbids an arc.
"""

from typing import NamedTuple

import numpy as np

from tagstudio.tag.kernels import kernel

_ROOT_COST = 1e7  # more than any tree scores, so that a second root is never worth it


class Contraction(NamedTuple):
    """One cycle that Chu-Liu-Edmonds made a single node. Arcs are (head, dependent)."""

    words: list[int]  # with those of the earlier cycles inside it
    arcs: list[tuple[int, int]]
    entering: dict[tuple[int, int], float]  # each head's best arc in, with the arcs that it keeps
    heads: list[int]  # of every word, once the node has taken its best arc


@kernel
def best_trees(scores: np.ndarray) -> np.ndarray:
    """Return each word's head in a batch of sentences; all -1 where there is no tree."""
    heads = np.empty(scores.shape[:2], np.int64)
    for sentence in range(len(scores)):
        chosen, inside, _, entered = _contract(scores[sentence], _ROOT_COST)
        heads[sentence] = _expand(chosen, inside, entered, len(chosen))
        if len([head for head in heads[sentence] if head == 0]) != 1:
            heads[sentence] = -1
    return heads


@kernel
def _contract(
    scores: np.ndarray, root_cost: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Chu-Liu-Edmonds. A contracted cycle becomes a new node, numbered after the words.

    Return each node's head, its cycle and its arcs in. There are no nodes if there is no tree.
    """
    count = len(scores)
    size = 2 * count + 1
    # For each node and each word as its head: the best arc's score, and the word that it enters.
    incoming, entered = np.empty((size, count + 1)), np.empty((size, count + 1), np.int32)
    for word in range(1, count + 1):
        incoming[word], entered[word] = scores[word - 1], word
        incoming[word, 0] -= root_cost
    node_of, inside, chosen = np.arange(count + 1), np.zeros(size, np.int64), np.full(size, -1)
    node, nodes = 1, count + 1
    while node < nodes:
        best = -np.inf
        for head in range(count + 1):
            if node_of[head] != node and incoming[node, head] > best:
                best, chosen[node] = incoming[node, head], head
        if best == -np.inf:
            return chosen[:0], inside, incoming, entered
        above = node_of[chosen[node]]
        while above != node and chosen[above] >= 0:
            above = node_of[chosen[above]]
        if above == node:
            incoming[nodes] = -np.inf
            while not inside[above]:
                inside[above] = nodes
                for head in range(count + 1):
                    gain = incoming[above, head] - incoming[above, chosen[above]]
                    if gain > incoming[nodes, head]:
                        incoming[nodes, head], entered[nodes, head] = gain, entered[above, head]
                above = node_of[chosen[above]]
            for word in range(count + 1):
                node_of[word] = inside[node_of[word]] or node_of[word]
            nodes += 1
        node += 1
    return chosen[:nodes], inside, incoming, entered


@kernel
def _expand(taken: np.ndarray, inside: np.ndarray, entered: np.ndarray, nodes: int) -> np.ndarray:
    """An arc into a cycle replaces the arcs of the nodes that it passes through."""
    heads, chosen = np.full(entered.shape[1] - 1, -1), taken.copy()
    for node in range(nodes - 1, 0, -1):
        if chosen[node] >= 0:
            below = entered[node, chosen[node]]
            heads[below - 1] = chosen[node]
            while below != node:
                chosen[below], below = -1, inside[below]
    return heads


def contractions(scores: np.ndarray) -> tuple[list[int], list[Contraction]]:
    """Return each word's first choice of head, and the steps from there to the best tree.

    The root is kept for last only where the free search would end in another tree.
    """
    count, best = len(scores), best_trees(scores[None])[0]
    for root_cost in (0.0, _ROOT_COST):
        chosen, inside, incoming, entered = _contract(scores, root_cost)
        if (_expand(chosen, inside, entered, len(chosen)) == best).all():
            break
    words = {word: [word] for word in range(1, count + 1)}
    totals, steps = np.zeros(len(chosen)), []
    for node in range(count + 1, len(chosen)):
        members = np.flatnonzero(inside == node)
        taken = chosen[members]
        words[node] = sorted(word for member in members.tolist() for word in words.pop(member))
        totals[node] = (totals[members] + incoming[members, taken]).sum()
        weights = incoming[node] + totals[node]
        weights[0] += root_cost
        weights[words[node]] = -np.inf
        steps.append(
            Contraction(
                words[node],
                list(zip(taken.tolist(), entered[members, taken].tolist(), strict=True)),
                {
                    (head, int(entered[node, head])): weight
                    for head, weight in enumerate(weights.tolist())
                    if weight > -np.inf
                },
                _expand(chosen, inside, entered, node + 1).tolist(),
            )
        )
    return chosen[1 : count + 1].tolist(), steps


def arc_probabilities(scores: np.ndarray) -> np.ndarray:
    """Return marginals over all trees, by the matrix-tree theorem (Koo et al. 2007)."""
    relative = scores.astype(np.float64) - scores.max(1, keepdims=True)
    # A floor under the allowed arcs keeps the matrix far enough from singular.
    weights = np.where(relative > -np.inf, np.exp(np.maximum(relative, -25)), 0)
    roots, arcs = weights[:, 0], weights[:, 1:] * (1 - np.eye(len(scores)))
    laplacian = np.diag(arcs.sum(1)) - arcs
    laplacian[:, 0] = roots
    gradient = np.linalg.inv(laplacian).T
    from_root = roots * gradient[:, 0]
    gradient[:, 0] = 0
    return np.column_stack([from_root, arcs * (gradient.diagonal()[:, None] - gradient)]).clip(0, 1)
