"""Learning weights: EM for transducers, and conditional training for acceptors.

An acceptor's weights cannot in general be made probabilities (Vasiljeva et al. 2019), so each
observed graph is normalised against a finite set of rivals instead.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from tagstudio.dag.constraining import pair_forest
from tagstudio.dag.counting import CountingForest, rule_places
from tagstudio.dag.forest import BEST, Forest, TooLarge, log_sum
from tagstudio.dag.graphs import Dag
from tagstudio.dag.membership import build_forest
from tagstudio.dag.rules import ANY, Fragment, Rule, RuleSet
from tagstudio.dag.tables import Rejected
from tagstudio.dag.transduction import require_transducer
from tagstudio.model.errors import TagStudioError

_PRIOR = 0.1  # added to both counts of a conditional update, which keeps the update finite
_SMALLEST_STEP = 1 / 1024

Progress = Callable[[int, int], object]
Packed = TypeVar("Packed")


@dataclass(frozen=True, slots=True)
class Trained:
    rules: RuleSet
    log_likelihoods: tuple[float, ...]  # before the first iteration, and after each
    skipped: dict[int, str]  # why an example, counted from 0, could not be used


def train(
    rules: RuleSet,
    pairs: Sequence[tuple[Dag, Fragment]],
    iterations: int = 10,
    smoothing: float = 0.0,
    progress: Progress = lambda done, total: None,
    words: bool = False,
) -> Trained:
    """Re-weigh a transducer by EM, on graphs with their trees or, given `words`, their words.

    Rules with the same incoming states, label and edges come to weigh 1 together.
    """
    require_transducer(rules)
    rules = _standing_alone(rules)
    places, total = rule_places(rules), len(pairs) + iterations
    weights = _normalised(rules, [rule.weight for rule in rules.rules], [0.0] * len(rules.rules))

    def pack(number: int) -> CountingForest:
        return CountingForest(_weighty(pair_forest(rules, *pairs[number], words=words)), places)

    forests, skipped = _pack_all(pack, len(pairs), lambda done: progress(done, total))
    history = []
    for iteration in range(iterations + 1):
        progress(len(pairs) + iteration, total)
        logs, counts = list(map(_log, weights)), [smoothing] * len(weights)
        history.append(0.0)
        for forest in forests:
            log_weight, found = forest.expect(logs)
            history[-1] += log_weight
            for place, count in found.items():
                counts[place] += count
        if iteration < iterations:
            weights = _normalised(rules, counts, weights)
    return Trained(_reweighed(rules, weights), tuple(history), skipped)


def train_acceptor(
    rules: RuleSet,
    dags: Sequence[Dag],
    rivals: Sequence[Sequence[Dag]] | None = None,
    iterations: int = 10,
    progress: Progress = lambda done, total: None,
) -> Trained:
    """Raise each graph's share of the weight among itself and its rivals.

    Without `rivals`, they are all its relabellings with the labels that the rules name.
    """
    rules = _standing_alone(rules)
    places, total = rule_places(rules), len(dags) + iterations
    blind = (replace(r, label=r.label and ANY, origin=r) for r in rules.rules)
    relabelling = replace(rules, rules=tuple(blind))
    named = set(rules.by_label) - {None, ANY}

    def pack(number: int) -> list[CountingForest]:
        """Return the graph's forest, then those of all the candidates."""
        dag = dags[number]
        own = CountingForest(_weighty(build_forest(rules, dag)), places)
        if rivals is None:
            labels = len(named | {node.label for node in dag.nodes})
            forest = build_forest(relabelling, dag)
            return [
                own,
                CountingForest(forest, places, lambda r: labels ** (r.source.label == ANY)),
            ]
        forests = [own, own]
        for rival in dict.fromkeys(rivals[number]):
            with suppress(Rejected):
                if rival != dag:
                    forests.append(CountingForest(build_forest(rules, rival), places))
        return forests

    examples, skipped = _pack_all(pack, len(dags), lambda done: progress(done, total))
    logs, step = [rule.log_weight for rule in rules.rules], 1.0
    likelihood, direction = _conditional(examples, logs)
    history = [likelihood]
    for iteration in range(iterations):
        while step >= _SMALLEST_STEP:
            progress(len(dags) + iteration, total)
            tried = [log + step * change for log, change in zip(logs, direction, strict=True)]
            better, onwards = _conditional(examples, tried)
            if better >= likelihood:
                logs, likelihood, direction = tried, better, onwards
                break
            step /= 2
        history.append(likelihood)
    return Trained(_reweighed(rules, list(map(math.exp, logs))), tuple(history), skipped)


def _conditional(
    examples: list[list[CountingForest]], logs: list[float]
) -> tuple[float, list[float]]:
    """Return the log likelihood, and for each rule log(observed count / expected count)."""
    likelihood, observed, expected = 0.0, [_PRIOR] * len(logs), [_PRIOR] * len(logs)
    for forests in examples:
        (own, counts), *candidates = (forest.expect(logs) for forest in forests)
        whole = log_sum([log_weight for log_weight, _ in candidates])
        likelihood += own - whole
        for place, count in counts.items():
            observed[place] += count
        for log_weight, counts in candidates:
            for place, count in counts.items():
                expected[place] += count * math.exp(log_weight - whole)
    return likelihood, [math.log(a / b) for a, b in zip(observed, expected, strict=True)]


def _pack_all(
    pack: Callable[[int], Packed], count: int, progress: Callable[[int], object]
) -> tuple[list[Packed], dict[int, str]]:
    packed, skipped = [], {}
    for number in range(count):
        progress(number)
        try:
            packed.append(pack(number))
        except (Rejected, TooLarge) as error:
            skipped[number] = str(error)
    if not packed:
        first = f" The first: {skipped[0]}" if skipped else ""
        raise TagStudioError(f"The rules derive none of the examples.{first}")
    return packed, skipped


def _weighty(forest: Forest) -> Forest:
    if forest.inside(BEST)[forest.goal] == -math.inf:
        raise Rejected("each of its derivations weighs 0.")
    return forest


def _normalised(rules: RuleSet, counts: list[float], otherwise: list[float]) -> list[float]:
    """Divide by the total among rivals. Where that is 0, take the weights from `otherwise`."""
    totals: defaultdict[Hashable, float] = defaultdict(float)
    keys = list(map(_left_side, rules.rules))
    for key, count in zip(keys, counts, strict=True):
        totals[key] += count
    return [
        count / totals[key] if totals[key] else old
        for key, count, old in zip(keys, counts, otherwise, strict=True)
    ]


def _left_side(rule: Rule) -> Hashable:
    edges = rule.roles or len(rule.outgoing)
    return tuple(sorted(rule.incoming)), rule.starred, rule.label, edges, rule.repeats


def _standing_alone(rules: RuleSet) -> RuleSet:
    return _reweighed(rules, [rule.weight for rule in rules.rules])


def _reweighed(rules: RuleSet, weights: list[float]) -> RuleSet:
    pairs = zip(rules.rules, weights, strict=True)
    return replace(rules, rules=tuple(replace(r, weight=w, origin=None) for r, w in pairs))


def _log(weight: float) -> float:
    return math.log(weight) if weight else -math.inf
