"""Viterbi and the forward-backward algorithm, over a lattice's rows.

`links[row]` is 1 where the row before is in the same earlier chunk, and otherwise 0.
`successors[link, tag]` is the range of tags that may follow, and `into[link, tag]` has the
transitions into a tag, with the illegal ones ruled out. The tag after the last is the start.
"""

import numpy as np

from tagstudio.plugin.decoding import kernel

_NEGLIGIBLE = 1e-6  # probability; passing over less makes the backward pass sparse


@kernel
def viterbi(
    scores: np.ndarray,
    links: np.ndarray,
    transitions: np.ndarray,
    into: np.ndarray,
    successors: np.ndarray,
) -> tuple[np.ndarray, float]:
    rows, tags = scores.shape
    best = np.full((rows + 1, tags + 1), -np.inf, np.float32)  # of the paths before each row
    best[0, tags] = 0
    for row in range(rows):
        link, reached = links[row], best[row + 1]
        for tag in range(tags + 1):
            so_far = best[row, tag]
            if so_far > -np.inf:
                for after in range(successors[link, tag, 0], successors[link, tag, 1]):
                    score, rival = so_far + transitions[tag, after], reached[after]
                    reached[after] = score if score > rival else rival
        for tag in range(tags):
            reached[tag] += scores[row, tag]
    path, total = np.zeros(rows, np.int64), -np.inf
    for row in range(rows - 1, -1, -1):
        highest = -np.inf
        for tag in range(tags):
            score = best[row + 1, tag]
            if row + 1 < rows:
                score += into[links[row + 1], path[row + 1], tag]
            if score > highest:
                highest, path[row] = score, tag
        if row + 1 == rows:
            total = highest
    return path, total


@kernel
def forward_backward(
    weights: np.ndarray,
    links: np.ndarray,
    bounds: np.ndarray,
    transitions: np.ndarray,
    into: np.ndarray,
    successors: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Take exponentials. Return factors of Z, marginals, and counts of (tag, tag before)."""
    rows, tags = weights.shape
    scales = np.zeros(rows)
    marginals, counts = np.zeros((rows, tags), np.float32), np.zeros((tags, tags + 1))
    for level in range(len(bounds) - 1):
        start, length = bounds[level], bounds[level + 1] - bounds[level]
        forward, arriving = np.zeros((length + 1, tags + 1)), np.zeros((length, tags))
        forward[0, tags] = 1
        for at in range(length):
            link, reached, total = links[start + at], arriving[at], 0.0
            for tag in range(tags + 1):
                so_far = forward[at, tag]
                if so_far > 0:
                    for after in range(successors[link, tag, 0], successors[link, tag, 1]):
                        reached[after] += so_far * transitions[tag, after]
            for tag in range(tags):
                total += reached[tag] * weights[start + at, tag]
            scales[start + at] = total
            for tag in range(tags):
                forward[at + 1, tag] = reached[tag] * weights[start + at, tag] / total
        # Each tag hands its probability back to the tags that led to it.
        posterior = forward[length]
        for at in range(length - 1, -1, -1):
            link, before = links[start + at], np.zeros(tags + 1)
            for tag in range(tags):
                if posterior[tag] > _NEGLIGIBLE:
                    marginals[start + at, tag] = posterior[tag]
                    share = posterior[tag] / arriving[at, tag]
                    for source in range(tags + 1):
                        mass = share * forward[at, source] * into[link, tag, source]
                        before[source] += mass
                        counts[tag, source] += mass
            posterior = before
    return scales, marginals, counts
