"""The chart's items as people can read them: those that are part of some derivation."""

from typing import NamedTuple

import numpy as np

from tagstudio.model.supertag import Supertag
from tagstudio.tag.candidates import Scores, Selection
from tagstudio.tag.chart import DEPENDENT, GOAL, HOST, LABEL, LEFT, RIGHT, STATES
from tagstudio.tag.forest import Forest

COMPLETE = -1  # in place of a half's state


class ChartItems(NamedTuple):
    """After the candidates, each array has a row an item. -1 stands for the root, or for none."""

    tokens: np.ndarray  # of each candidate
    supertags: list[Supertag]  # of each candidate
    first: np.ndarray  # tokens, counted from 1
    last: np.ndarray
    head: np.ndarray  # a candidate
    dependent: np.ndarray  # a link's candidate
    is_left: np.ndarray  # of a half
    detail: np.ndarray  # a half's state, or a link's label
    score: np.ndarray  # of the best way to make it
    probability: np.ndarray
    is_best: np.ndarray


def chart_items(scores: Scores, selection: Selection, forest: Forest) -> ChartItems:
    """A half that has taken nothing is listed once, in its first state."""
    candidates, count = selection.candidates, len(scores.words)
    tokens = candidates.words + 1
    # The chart numbers the halves in rows of widths: a row a state, and one for the complete half.
    rows = []
    for candidate, token in enumerate(tokens.tolist()):
        for side, room in (LEFT, token), (RIGHT, count + 1 - token):
            states = candidates.stages[slice(*candidates.halves[candidate, side]), STATES].sum()
            rows += [(candidate, side, state, room) for state in (*range(states), COMPLETE)]
    owners, sides, states, rooms = np.array(rows).T
    starts = GOAL + 1 + np.cumsum(rooms) - rooms
    row = np.searchsorted(starts, forest.halves, "right") - 1
    width, own = forest.halves - starts[row], tokens[owners[row]]
    far = own + np.where(sides[row] == RIGHT, width, -width)
    is_shown = (forest.halves > GOAL) & ((width > 0) | (states[row] == 0))

    hosts, dependents = forest.links[:, HOST], forest.links[:, DEPENDENT]
    one = np.r_[own, np.where(hosts < 0, 1, tokens[hosts])]
    other = np.r_[far, np.where(hosts < 0, count, tokens[dependents])]
    best, probability, chosen = forest.items()
    columns = (
        np.minimum(one, other),
        np.maximum(one, other),
        np.r_[owners[row], hosts],
        np.r_[np.full(len(row), -1), dependents],
        np.r_[sides[row] == LEFT, np.zeros(len(hosts), np.bool_)],
        np.r_[states[row], forest.links[:, LABEL]],
        best,
        probability,
        np.isin(np.arange(len(best)), chosen),
    )
    kept = np.r_[is_shown, np.ones(len(hosts), np.bool_)]
    supertags = [scores.grammar.supertags[tag] for tag in selection.tags.tolist()]
    return ChartItems(tokens, supertags, *(column[kept] for column in columns))
