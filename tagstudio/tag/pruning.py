"""Finding each word's few likely supertags among thousands, in one compiled pass."""

import numpy as np

from tagstudio.tag.kernels import kernel

_STRIDE = 64  # scores that are tested together, which the processor does in a few steps


@kernel
def likeliest(scores: np.ndarray, floors: np.ndarray, most: int) -> np.ndarray:
    """Return the flat indices of each row's `most` best scores above its floor, in order."""
    count, width = scores.shape
    cells, used = np.empty(count * most, np.int64), 0
    for word in range(count):
        row, floor, first = scores[word], floors[word], used
        for start in range(0, width, _STRIDE):
            part, above = row[start : start + _STRIDE], 0
            for at in range(len(part)):
                above |= part[at] > floor
            for at in range(len(part) if above else 0):
                if part[at] > floor:
                    if used - first == most:
                        worst = first
                        for kept in range(first, used):
                            if row[cells[kept]] < row[cells[worst]]:
                                worst = kept
                        if part[at] <= row[cells[worst]]:
                            continue
                        used -= 1
                        for kept in range(worst, used):
                            cells[kept] = cells[kept + 1]
                    cells[used] = start + at
                    used += 1
        for kept in range(first, used):
            cells[kept] += word * width
    return cells[:used]
