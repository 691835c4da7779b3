"""Making a space: count unigrams and bigrams by context, and decompose the counts together."""

from collections.abc import Callable
from itertools import count

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, svds

from tagstudio_builtins.induced.corpus import Corpus
from tagstudio_builtins.induced.settings import Settings
from tagstudio_builtins.induced.spaces import Space, unit_rows

Advance = Callable[[float], None]  # takes the share of the work that is done
_BIGRAMS_A_WORD = 25  # so that the vocabulary's size bounds the model's
_BLOCK = 10_000_000  # cosines at a time


def induce_space(corpus: Corpus, context: str, settings: Settings, advance: Advance) -> Space:
    size, bigrams, counts = count_contexts(corpus, context, settings)
    vectors = embedded(counts.log1p(), settings.dimensions, lambda share: advance(share / 2))
    substitutes, fits = np.zeros(len(bigrams), int), np.zeros(len(bigrams), np.float32)
    step = max(1, _BLOCK // size)
    for start in range(0, len(bigrams), step):
        block = slice(start, start + step)
        cosines = vectors[size:][block] @ vectors[:size].T
        substitutes[block] = best = cosines.argmax(1)
        fits[block] = cosines[np.arange(len(best)), best]
        advance((1 + start / len(bigrams)) / 2)
    return Space(corpus.words[:size], vectors[:size].copy(), bigrams, substitutes, fits)


def count_contexts(
    corpus: Corpus, context: str, settings: Settings
) -> tuple[int, np.ndarray, sparse.csr_array]:
    """Return the number of unigrams, the bigrams, and a row of counts for each of both.

    A global context is a sentence. A local one is a word on the left or on the right.
    """
    tokens = corpus.tokens
    size = 1 + min(settings.vocabulary, int((corpus.counts[1:] >= settings.min_count).sum()))
    is_kept = (tokens > 0) & (tokens < size)
    singles, pairs = np.flatnonzero(is_kept), np.flatnonzero(is_kept[:-1] & is_kept[1:])
    keys = tokens[pairs].astype(np.int64) * size + tokens[pairs + 1]
    found, numbers, times = np.unique(keys, return_inverse=True, return_counts=True)
    is_common = times >= settings.min_count
    is_common[np.argsort(-times, kind="stable")[_BIGRAMS_A_WORD * settings.vocabulary :]] = False
    pairs, numbers = pairs[is_common[numbers]], numbers[is_common[numbers]]

    rows = np.concatenate([tokens[singles], size + is_common.cumsum()[numbers] - 1], dtype=np.int32)
    firsts, lasts = np.r_[singles, pairs], np.r_[singles, pairs + 1]
    height = size + int(is_common.sum())

    def counted(columns: np.ndarray, width: int) -> sparse.csr_array:
        inside = columns < width
        cells = np.ones(inside.sum(), np.float32), (rows[inside], columns[inside])
        return sparse.csr_array(cells, (height, width))

    if context == "global":
        sentences = np.cumsum(tokens == 0, dtype=np.int32) - 1
        return size, found[is_common], counted(sentences[firsts], sentences[-1])
    width = min(len(corpus.words), 1 + settings.vocabulary)
    sides = counted(tokens[firsts - 1], width), counted(tokens[lasts + 1], width)
    return size, found[is_common], sparse.hstack(sides, "csr")


def embedded(matrix: sparse.csr_array, dimensions: int, advance: Advance) -> np.ndarray:
    """Return the rows of TS at unit length, from the truncated decomposition TSDᵀ."""
    if min(matrix.shape) <= 2 * dimensions + 1 or not matrix.nnz:  # too small for ARPACK
        left, strengths, _ = linalg.svd(matrix.toarray(), full_matrices=False)
        return unit_rows((left * strengths)[:, :dimensions])
    products = count()

    def times(vector: np.ndarray) -> np.ndarray:
        advance(min(1, next(products) / (4 * dimensions)))  # about as many as ARPACK needs
        return matrix @ vector

    watched = LinearOperator(
        matrix.shape, times, matrix.T.dot, matrix.dot, matrix.dtype, matrix.T.dot
    )
    start = np.random.default_rng(0).standard_normal(min(matrix.shape), np.float32)
    _, _, right = svds(watched, dimensions, tol=1e-2, v0=start, return_singular_vectors="vh")
    return unit_rows(matrix @ right.T)
