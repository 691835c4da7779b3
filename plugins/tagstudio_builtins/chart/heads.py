"""Which of its possible hosts a word takes: a log-linear model, trained on gold supertags.

Counts of supertags alone cannot tell a near noun from a far one.
"""

from math import exp, log, sqrt

import numpy as np
from numba import njit

from tagstudio.plugin.decoding import kernel
from tagstudio_builtins.chart.features import FEATURES, TREE, Lattice, describe, fits, passed_over

_RATE = 0.14
_SLIGHT = 0.002  # an error in probability that is not worth a step


@kernel
def score(found: Lattice, count: int, weights: np.ndarray) -> np.ndarray:
    """Return log P(head) by (dependent, host or last the root), and -inf where none fits.

    The first `count` candidates are only the context, and are left out.
    """
    size, features = len(found.words), np.empty(FEATURES, np.int64)
    scores = np.full((size - count, size - count + 1), -np.inf, np.float32)
    raw = np.empty(size + 1)
    for dependent in range(count, size):
        passed, total = passed_over(found, count, dependent), 0.0
        for host in range(size + 1):
            raw[host] = -np.inf
            if fits(found, dependent, host):
                describe(found, dependent, host, passed, features)
                raw[host] = _weigh(features, weights)
                total += exp(raw[host]) if host < count or host == size else 0
        for host in range(count, size + 1):
            if raw[host] > -np.inf:
                # A supertag that is not its word's likeliest is one more rival of those that are.
                is_more = host < size and (
                    found.traits[host, TREE] != found.traits[found.words[host], TREE]
                )
                share = raw[host] - log(total + (exp(raw[host]) if is_more else 0))
                scores[dependent - count, host - count] = share
    return scores


@njit(cache=True, nogil=True)
def learn(found: Lattice, heads: np.ndarray, weights: np.ndarray, squares: np.ndarray) -> float:
    """Take an AdaGrad step for each word of a gold sentence, and return their loss."""
    count, loss = len(heads), 0.0
    features, odds = np.empty((count + 1, FEATURES), np.int64), np.empty(count + 1)
    for dependent in range(count):
        gold = heads[dependent] - 1 if heads[dependent] else count
        if not fits(found, dependent, gold):
            continue
        passed, total = passed_over(found, count, dependent), 0.0
        for host in range(count + 1):
            odds[host] = 0
            if fits(found, dependent, host):
                describe(found, dependent, host, passed, features[host])
                odds[host] = exp(_weigh(features[host], weights))
                total += odds[host]
        loss -= log(odds[gold] / total)
        for host in range(count + 1):
            error = odds[host] / total - (host == gold)
            if abs(error) > _SLIGHT:
                for feature in features[host]:
                    squares[feature] += error * error
                    weights[feature] -= _RATE * error / sqrt(squares[feature] + 1)
    return loss


@njit(cache=True, nogil=True, inline="always")
def _weigh(features: np.ndarray, weights: np.ndarray) -> float:
    total = 0.0
    for feature in features:
        total += weights[feature]
    return total
