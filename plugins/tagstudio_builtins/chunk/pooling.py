"""The maximum over a sentence's words, as seen from each word that is to be tagged."""

from typing import NamedTuple

import numpy as np

from tagstudio.plugin.decoding import kernel


class Layout(NamedTuple):
    """Levels laid end to end. Each has a slot for every word of its sentence."""

    bounds: np.ndarray  # where each level's slots begin, and where the last ends
    origins: np.ndarray  # for each level, where its first word is in the words' units
    history: np.ndarray  # for each slot
    places: np.ndarray  # for each slot, a count that goes up by one with each earlier chunk
    rows: np.ndarray  # the slots to be tagged
    row_bounds: np.ndarray
    horizon: int  # how many words either way take part


@kernel
def _mark(layout: Layout, level: int, slot: int, padding: int) -> int:
    is_word = layout.bounds[level] <= slot < layout.bounds[level + 1]
    return layout.history[slot] if is_word else padding


@kernel
def _clipped(distance: int, count: int) -> int:
    return min(max(distance + count // 2, 0), count - 1)


@kernel
def pool(
    units: np.ndarray, marks: np.ndarray, distances: np.ndarray, layout: Layout
) -> tuple[np.ndarray, np.ndarray]:
    """Return z[i] = max over j of u[j] + D[j - i], and the winning j, each as (row, unit).

    u[j] is a word's `units` plus the `marks`, (history tag, offset, unit), of the window round
    it. The last tag is padding. `distances` is (distance in words, distance in chunks, unit).
    """
    tags, window, size = marks.shape
    pooled = np.full((len(layout.rows), size), -np.inf, np.float32)
    winners = np.zeros((len(layout.rows), size), np.int32)
    for level, origin in enumerate(layout.origins):
        start, length = layout.bounds[level], layout.bounds[level + 1] - layout.bounds[level]
        convolved = units[origin : origin + length].copy()
        for word in range(length):
            for offset in range(window):
                mark = _mark(layout, level, start + word + offset - window // 2, tags - 1)
                for unit in range(size):
                    convolved[word, unit] += marks[mark, offset, unit]
        for row in range(layout.row_bounds[level], layout.row_bounds[level + 1]):
            own, best, won = layout.rows[row] - start, pooled[row], winners[row]
            for word in range(max(0, own - layout.horizon), min(length, own + layout.horizon + 1)):
                chunks = layout.places[start + word] - layout.places[start + own]
                near = _clipped(word - own, distances.shape[0])
                far = _clipped(chunks, distances.shape[1])
                for unit in range(size):
                    value, rival = convolved[word, unit] + distances[near, far, unit], best[unit]
                    holder = won[unit]
                    won[unit] = np.int32(word) if value > rival else holder
                    best[unit] = value if value > rival else rival
    return pooled, winners


@kernel
def unpool(
    gradient: np.ndarray,
    winners: np.ndarray,
    layout: Layout,
    units: np.ndarray,
    marks: np.ndarray,
    distances: np.ndarray,
) -> None:
    """Add the gradient of what `pool` returned to those of its three inputs."""
    tags, window, size = marks.shape
    for level, origin in enumerate(layout.origins):
        start, length = layout.bounds[level], layout.bounds[level + 1] - layout.bounds[level]
        convolved, seen = np.zeros((length, size), np.float32), np.zeros((length, 2), np.uint64)
        for row in range(layout.row_bounds[level], layout.row_bounds[level + 1]):
            own = layout.rows[row] - start
            for word in range(length):
                chunks = layout.places[start + word] - layout.places[start + own]
                seen[word, 0] = _clipped(word - own, distances.shape[0])
                seen[word, 1] = _clipped(chunks, distances.shape[1])
            for unit in range(size):
                winner = np.uint32(winners[row, unit])
                convolved[winner, unit] += gradient[row, unit]
                distances[seen[winner, 0], seen[winner, 1], unit] += gradient[row, unit]
        for word in range(length):
            for unit in range(size):
                units[origin + word, unit] += convolved[word, unit]
            for offset in range(window):
                mark = _mark(layout, level, start + word + offset - window // 2, tags - 1)
                for unit in range(size):
                    marks[mark, offset, unit] += convolved[word, unit]
