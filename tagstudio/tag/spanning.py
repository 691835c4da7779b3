"""Dependency trees with one root, whose arcs may cross: the best one, and each arc's probability.

Scores are (dependent, head): heads count from 1, and 0 is the root. -inf forbids an arc.
"""

import numpy as np

from tagstudio.tag.kernels import kernel

_ROOT_COST = 1e7  # more than any tree scores, so that a second root is never worth it


@kernel
def best_trees(scores: np.ndarray) -> np.ndarray:
    """Return each word's head in a batch of sentences; all -1 where there is no tree."""
    heads = np.empty(scores.shape[:2], np.int64)
    for sentence in range(len(scores)):
        heads[sentence] = _best_tree(scores[sentence])
    return heads


@kernel
def _best_tree(scores: np.ndarray) -> np.ndarray:
    """Chu-Liu-Edmonds. A contracted cycle becomes a new node, numbered after the words."""
    count = len(scores)
    size = 2 * count + 1
    # For each node and each word as its head: the best arc's score, and the word that it enters.
    incoming, entered = np.empty((size, count + 1)), np.empty((size, count + 1), np.int32)
    for word in range(1, count + 1):
        incoming[word], entered[word] = scores[word - 1], word
        incoming[word, 0] -= _ROOT_COST
    node_of, inside, chosen = np.arange(count + 1), np.zeros(size, np.int64), np.full(size, -1)
    heads, node, nodes = np.full(count, -1), 1, count + 1
    while node < nodes:
        best = -np.inf
        for head in range(count + 1):
            if node_of[head] != node and incoming[node, head] > best:
                best, chosen[node] = incoming[node, head], head
        if best == -np.inf:
            return heads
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
    # An arc into a cycle replaces the arcs of the nodes that it passes through.
    for node in range(nodes - 1, 0, -1):
        if chosen[node] >= 0:
            below = entered[node, chosen[node]]
            heads[below - 1] = chosen[node]
            while below != node:
                chosen[below], below = -1, inside[below]
    if len([head for head in heads if head == 0]) != 1:
        heads[:] = -1
    return heads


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
