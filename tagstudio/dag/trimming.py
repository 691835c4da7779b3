"""What the operations that build rule sets share: new states, limits, and removing dead rules."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from tagstudio.dag.forest import TooLarge
from tagstudio.dag.rules import Rule, RuleSet
from tagstudio.model.errors import TagStudioError

MOST_EDGES = 10  # no node of the usual sembanks has more parents
_HANDY_RULES = 5_000


class Names:
    """Names each combination of states, and never two of them alike."""

    def __init__(self, joiner: str) -> None:
        self._joiner = joiner
        self._names: dict[tuple[str, ...], str] = {}
        self._taken: set[str] = set()

    def __call__(self, *states: str) -> str:
        if states not in self._names:
            self._names[states] = self.fresh(self._joiner.join(states))
        return self._names[states]

    def fresh(self, name: str) -> str:
        while name in self._taken:
            name += "'"
        self._taken.add(name)
        return name


def lower_limit(*limits: int | None) -> int | None:
    return min((limit for limit in limits if limit is not None), default=None)


def widest(build: Callable[[int], tuple[RuleSet, bool]], most_edges: int | None) -> RuleSet:
    """Build rules for nodes of up to `most_edges`, or else for as many as is quick and compact.

    `build` also says whether it had to stop at that many edges.
    """
    if most_edges is not None:
        return trimmed(build(most_edges)[0])
    rules, bounded = build(1)
    for edges in range(2, MOST_EDGES + 1):
        if not bounded:
            break
        try:
            wider, bounded = build(edges)
        except TooLarge:
            break
        if len(wider.rules) > _HANDY_RULES and edges > 3:
            break
        rules = wider
    return trimmed(rules)


def trimmed(rules: RuleSet) -> RuleSet:
    """Leave out the rules that cannot be reached from the start, or cannot lead to an end."""

    def required(rule: Rule) -> set[str]:
        marks = rule.repeats or ("",) * len(rule.outgoing)
        return {s for s, mark in zip(rule.outgoing, marks, strict=True) if mark in ("", "+")}

    ending = _closure(list(rules.rules), set(), required, lambda rule: rule.incoming)
    reached = _closure(ending, {rules.start}, lambda r: set(r.needed), lambda r: r.outgoing)
    states = {rules.start, *(state for rule in reached for state in rule.outgoing)}
    kept = tuple(rule for rule in reached if not states.isdisjoint(rule.incoming))
    if not kept:
        raise TagStudioError("The result has no rules: it would accept no graph.")
    if not all(math.isfinite(rule.weight) for rule in kept):
        raise TagStudioError("A weight of the result is too large for a rule file.")
    return replace(rules, rules=kept)


def _closure(
    rules: list[Rule],
    given: set[str],
    needs: Callable[[Rule], set[str]],
    gives: Callable[[Rule], tuple[str, ...]],
) -> list[Rule]:
    """Return the rules whose needs can be met, in their order."""
    lacking = [needs(rule) - given for rule in rules]
    waiting = defaultdict(list)
    for number, states in enumerate(lacking):
        for state in states:
            waiting[state].append(number)
    pending = [number for number, states in enumerate(lacking) if not states]
    while pending:
        for state in gives(rules[pending.pop()]):
            for number in waiting.pop(state, ()):
                lacking[number].discard(state)
                if not lacking[number]:
                    pending.append(number)
    return [rule for rule, states in zip(rules, lacking, strict=True) if not states]
