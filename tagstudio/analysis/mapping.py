"""The one-to-one mapping between two graphs' nodes that keeps the most labels and links.

If nodes could share a place, and our graph were a tree, dynamic programming would find it. So we
put a price on each place, and let each link outside a spanning tree buy its far end. Any prices
give an upper bound, and subgradient steps lower it until it meets the best mapping found. Where
a gap remains we branch, so the result is the optimum.

Their nodes are the places. One more place, the last, means nowhere and has room for all.
"""

from typing import NamedTuple

import numpy as np

from tagstudio.tag.kernels import kernel

# After so many steps, or table cells, we settle for the best mapping so far.
_MOST_STEPS, _MOST_CELLS = 10_000, 500_000_000
_FIRST_STEPS, _LATER_STEPS = 90, 25
_NEARLY_ONE = 1 - 1e-6


class Problem(NamedTuple):
    """Our nodes are numbered so that parents in the spanning tree come first."""

    labels: np.ndarray  # (nodes, places + 1): labels kept by putting a node in a place
    links: np.ndarray  # (links, 4): near node, far node, and the range of arcs that would keep it
    homes: np.ndarray  # (nodes,): the link from each node's parent, or -1
    arcs: np.ndarray  # (arcs, 2): their links, as near place and far place
    ceiling: int  # no mapping keeps more


class Solution(NamedTuple):
    places: list[int]
    kept: int
    proven: bool  # False if the work ran out first


def best_mapping(problem: Problem) -> Solution:
    nodes, width = problem.labels.shape
    best = np.minimum(np.arange(nodes), width - 1)  # right at once if they are written alike
    cost = (nodes + len(problem.links)) * width + len(problem.links) * len(problem.arcs) // 4
    branches = [(problem.labels, np.zeros((len(problem.links) + 1, width)))]
    left, steps = min(_MOST_STEPS, _MOST_CELLS // cost + 1), _FIRST_STEPS
    while branches and left > 0:
        options, prices = branches.pop()
        kept, node, place = _descend(problem, options, prices, best, min(steps, left))
        if node >= 0:
            refusing, insisting = options.copy(), options.copy()
            refusing[node, place] = insisting[node] = insisting[:, place] = -np.inf
            insisting[node, place] = options[node, place]
            branches += [(refusing, prices.copy()), (insisting, prices)]
        left, steps = left - steps, _LATER_STEPS
    return Solution(best.tolist(), kept, not branches)


@kernel
def _descend(
    problem: Problem, options: np.ndarray, prices: np.ndarray, best: np.ndarray, steps: int
) -> tuple[int, int, int]:
    """Improve `best` and `prices` in place. Return what `best` keeps, and a node and place to
    branch on: node -1 if nothing better lies among these options.

    A row of prices belongs to each link, and the last to the places themselves.
    """
    kept, nowhere = _kept(problem, best), options.shape[1] - 1
    # How often each choice was made, the later steps weighing more.
    shares = np.zeros(options.shape)
    for step in range(steps):
        if kept == problem.ceiling:
            return kept, -1, -1
        bound, values = _relax(problem, options, prices)
        if bound >= kept + _NEARLY_ONE:
            found = _choose(problem, values, True)
            if step % 8 == 0:
                _polish(problem, found)
            if _kept(problem, found) > kept:
                kept = _kept(problem, found)
                for node in range(len(best)):
                    best[node] = found[node]
        if bound < kept + _NEARLY_ONE:
            return kept, -1, -1
        places = _choose(problem, values, False)
        for node, place in enumerate(places):
            shares[node, place] += 2 * (step + 1) / (steps * (steps + 1))
        excess = _excess(problem, options, prices, places)
        squares = 0.0
        for amount in excess.flat:
            squares += amount * amount
        rate = (bound - kept) / max(squares, 1) * 0.98**step
        for row in range(len(prices)):
            for place in range(nowhere):
                prices[row, place] = max(prices[row, place] + rate * excess[row, place], 0)
    contested, most = (-1, -1), -1.0
    for node in range(len(options)):
        choices = 0
        for worth in options[node]:
            choices += worth >= 0
        if choices > 1:
            for place in range(nowhere):
                doubt = shares[node, place] * (1 - shares[node, place])
                if options[node, place] >= 0 and doubt > most:
                    contested, most = (node, place), doubt
    return kept, contested[0], contested[1]


@kernel
def _relax(problem: Problem, options: np.ndarray, prices: np.ndarray) -> tuple[float, np.ndarray]:
    """Return the bound, and the worth of each node's subtree in each place."""
    values, bound = options.copy(), 0.0
    for price in prices[-1]:
        bound += price
    for node in range(len(values)):
        for place in range(values.shape[1]):
            values[node, place] -= prices[-1, place]
    gains = np.zeros(values.shape[1])
    for link, (near, far, start, stop) in enumerate(problem.links):
        if problem.homes[far] != link:
            for here, there in problem.arcs[start:stop]:
                if options[far, there] >= 0:
                    gains[here] = max(gains[here], 1 - prices[link, there])
            for place in range(len(gains)):
                values[near, place] += gains[place]
                values[far, place] += prices[link, place]
                gains[place] = 0
    for node in range(len(values) - 1, -1, -1):
        most = values[node, _argmax(values[node])]
        bound += most
        if problem.homes[node] >= 0:
            near, _, start, stop = problem.links[problem.homes[node]]
            for here, there in problem.arcs[start:stop]:
                gain = values[node, there] + 1 - most
                if gain > gains[here]:
                    values[near, here] += gain - gains[here]
                    gains[here] = gain
            gains.fill(0)
    return bound, values


@kernel
def _choose(problem: Problem, values: np.ndarray, distinct: bool) -> np.ndarray:
    """Give each node its favourite place: if `distinct`, among those left."""
    nowhere = values.shape[1] - 1
    places, taken = np.full(len(values), nowhere), np.zeros(nowhere + 1, np.bool_)
    for node in range(len(values)):
        most = values[node, nowhere]
        for place in range(nowhere):
            if values[node, place] > most and not taken[place]:
                most, places[node] = values[node, place], place
        if problem.homes[node] >= 0:
            near, _, start, stop = problem.links[problem.homes[node]]
            for here, there in problem.arcs[start:stop]:
                if here == places[near] and values[node, there] + 1 >= most and not taken[there]:
                    most, places[node] = values[node, there] + 1, there
        taken[places[node]] = distinct
    return places


@kernel
def _excess(
    problem: Problem, options: np.ndarray, prices: np.ndarray, places: np.ndarray
) -> np.ndarray:
    """Return how far each good is oversold or, if it has a price to lower, undersold."""
    excess = np.zeros(prices.shape)
    excess[-1].fill(-1)
    for place in places:
        excess[-1, place] += 1
    for link, (near, far, start, stop) in enumerate(problem.links):
        if problem.homes[far] != link:
            bought, cheapest = -1, 1.0
            for here, there in problem.arcs[start:stop]:
                if here == places[near] and options[far, there] >= 0:
                    price = prices[link, there] - 1e-9 * (there == places[far])
                    if price < cheapest:
                        bought, cheapest = there, price
            excess[link, bought] += 1
            excess[link, places[far]] -= 1
    for row in range(len(prices)):
        excess[row, -1] = 0
        for place in range(prices.shape[1]):
            if excess[row, place] < 0 and prices[row, place] == 0:
                excess[row, place] = 0
    return excess


@kernel
def _kept(problem: Problem, places: np.ndarray) -> int:
    kept = 0
    for node, place in enumerate(places):
        kept += int(problem.labels[node, place])
    for near, far, start, stop in problem.links:
        for here, there in problem.arcs[start:stop]:
            kept += here == places[near] and there == places[far]
    return kept


@kernel
def _polish(problem: Problem, places: np.ndarray) -> None:
    """Move each node to where it would keep the most, if swapping with its holder gains."""
    kept, nowhere = _kept(problem, places), problem.labels.shape[1] - 1
    for node in range(len(places)):
        offers = problem.labels[node].copy()
        for near, far, start, stop in problem.links:
            if near == node or far == node:
                for here, there in problem.arcs[start:stop]:
                    offers[here] += near == node and there == places[far]
                    offers[there] += far == node and here == places[near]
        old, new = places[node], _argmax(offers)
        if offers[new] > offers[old] and new != nowhere:
            holder = node
            for other in range(len(places)):
                if places[other] == new:
                    holder = other
            places[holder], places[node] = old, new
            worth = _kept(problem, places)
            if worth <= kept:
                places[holder], places[node] = new, old
            kept = max(kept, worth)


@kernel
def _argmax(values: np.ndarray) -> int:
    """numpy's own would make every launch load numba's compiler."""
    best = 0
    for index in range(len(values)):
        if values[index] > values[best]:
            best = index
    return best
