"""From a weighted graph to a tree, and from the tree to brackets.

Weights are (dependent, head): heads count from 1, and 0 is the root. -inf forbids an arc.
"""

from collections.abc import Sequence

import numpy as np

from tagstudio.plugin import Tree, escape
from tagstudio.plugin.decoding import kernel
from tagstudio.plugin.dependencies import best_trees
from tagstudio_builtins.induced.corpus import is_punctuation

_DEEPEST = 100  # phrases below this are left flat, to stay within what a project can hold


def untied(weights: np.ndarray) -> np.ndarray:
    """Break ties for shorter arcs, and then for heads further left. No word heads itself."""
    places = np.arange(len(weights))
    ahead = places - places[:, None]
    costs = np.where(ahead == 0, np.inf, 1e-7 * abs(ahead) + 1e-8 * (ahead > 0))
    return np.c_[weights[:, 0], weights[:, 1:] - costs]


def best_heads(weights: np.ndarray, is_projective: bool) -> list[int]:
    """Return the best tree with one root. Arcs cross after all if forbidden arcs demand it."""
    weights = untied(weights)
    if is_projective and (heads := _eisner(weights))[0] >= 0:
        return heads.tolist()
    return best_trees(weights[None])[0].tolist()


@kernel
def _eisner(weights: np.ndarray) -> np.ndarray:
    """Eisner's algorithm. A span is indexed by its head, and then by its other end."""
    count = len(weights)
    complete, linked = np.zeros((count, count)), np.zeros((count, count))
    # A complete span's outermost dependent, and the head's last word under a linked span's arc.
    outermost, reach = np.zeros((count, count), np.int64), np.zeros((count, count), np.int64)
    for width in range(1, count):
        for left in range(count - width):
            for head, end, way in ((left, left + width, 1), (left + width, left, -1)):
                best = -np.inf
                for split in range(head, end, way):
                    score = complete[head, split] + complete[end, split + way]
                    if score > best:
                        best, reach[head, end] = score, split
                linked[head, end], best = best + weights[end, head + 1], -np.inf
                for split in range(head + way, end + way, way):
                    score = linked[head, split] + complete[split, end]
                    if score > best:
                        best, outermost[head, end] = score, split
                complete[head, end] = best
    heads, root, best = np.full(count, -1), 0, -np.inf
    for word in range(count):
        score = weights[word, 0] + complete[word, 0] + complete[word, count - 1]
        if score > best:
            best, root = score, word
    if best == -np.inf:
        return heads
    heads[root], spans = 0, [(root, 0), (root, count - 1)]
    while spans:
        head, end = spans.pop()
        if head != end:
            word = outermost[head, end]
            heads[word], split = head + 1, reach[head, word]
            spans.extend([(head, split), (word, split + (1 if head < end else -1)), (word, end)])
    return heads


def bracketed(words: Sequence[str], heads: Sequence[int]) -> Tree:
    """Bracket each head with all its descendants. The heads must be projective.

    A phrase is XP and its head is X, so that the head rules find the same dependencies again.
    """
    dependents: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for token, head in enumerate(heads, 1):
        dependents[head].append(token)

    def phrase(head: int, depth: int) -> Tree:
        members = list(dependents[head])
        if depth == _DEEPEST:
            for token in members:
                members += dependents[token]
        parts = []
        for token in sorted([head, *members]):
            if token != head and dependents[token] and depth < _DEEPEST:
                parts.append(phrase(token, depth + 1))
            else:
                word = words[token - 1]
                tag = "X" if token == head else "." if is_punctuation(word) else "W"
                parts.append(Tree(tag, (), escape(word)))
        return Tree("XP", tuple(parts))

    return phrase(dependents[0][0], 1)


def lifted(heads: Sequence[int]) -> list[int]:
    """Return the nearest projective tree: a crossing arc moves up to a higher ancestor."""
    weights = np.full((len(heads), len(heads) + 1), -np.inf)
    for word, head in enumerate(heads):
        weights[word, head] = climbed = 0
        while head and (head := heads[head - 1]):
            weights[word, head] = climbed = climbed - 1
    return best_heads(weights, is_projective=True)
