"""Top-down tree transducers, which rewrite what a DAG transducer writes.

start p
p.him -> himself                a word
p.S(x, y) -> S(p.y, p.x)        a phrase; a variable may also be copied or left out
p.* -> $label                   any word that no other rule of p names
p.*(x*) -> $label(p.x)          any such phrase
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tagstudio.dag.forest import Budget, TooLarge
from tagstudio.dag.fragments import variables
from tagstudio.dag.horizontal import fit
from tagstudio.dag.notation import Line
from tagstudio.dag.reading import parse_lines
from tagstudio.dag.rules import ANY, EMPTY, Fragment, Phrase, Repeat, Rule, UnfitRule
from tagstudio.dag.scanning import Mistake, read_word
from tagstudio.model.limits import MAX_DEPTH

_CALL = "\0."  # starts the label of a phrase that stands for `state.variable`


class Run(NamedTuple):
    """One way to rewrite a fragment."""

    weight: float
    fragment: Fragment
    states: tuple[tuple[int, str], ...] = ()  # in which each of its variables is reached
    size: int = 1  # copying can make this explode, though the copies share their memory
    height: int = 1


class Uneven(Exception):
    """The rules do not treat repeated edges all alike, so their number must be known."""


@dataclass(frozen=True)
class TreeTransducer:
    start: str
    rules: tuple[Rule, ...]  # one with no variables and `roles` None reads a word

    @cached_property
    def _index(self) -> dict[tuple[str, str | None, bool], list[Rule]]:
        index = defaultdict(list)
        for rule in self.rules:
            index[rule.incoming[0], rule.label, not rule.outgoing and rule.roles is None].append(
                rule
            )
        return dict(index)

    def reading(self, state: str, symbol: str, is_word: bool) -> list[Rule]:
        named = self._index.get((state, symbol, is_word))
        return named or self._index.get((state, ANY, is_word), [])


class _TreeLine(Line):
    def rule(self) -> Rule:
        rule = super().rule()
        if not rule.outputs or len(rule.incoming) > 1 or rule.starred or rule.roles:
            raise Mistake('a tree rule has one state and no roles: "p.S(x, y) -> S(p.y, p.x)".')
        assert rule.label
        return replace(rule, label=read_word(rule.label))

    def use(self, variable: str, state: str) -> Phrase:
        return Phrase(_CALL + state, (self.variables[variable],))

    def state_of(self, variable: str) -> str:
        return variable


def parse_tree_rules(text: str, path: Path | str = "rules") -> TreeTransducer:
    """Read a tree transducer. Raises RuleMistakes."""
    start, rules, _ = parse_lines(text, path, _TreeLine)
    return TreeTransducer(start.state, tuple(rules))


class Rewriter:
    """Runs a tree transducer over fragments, in every way or in the `keep` best."""

    def __init__(self, rules: TreeTransducer, budget: Budget, keep: int | None = None) -> None:
        self.rules, self.budget, self.keep = rules, budget, keep
        self.known: dict[tuple[str, Phrase | Repeat | str | int], list[Run]] = {}

    def runs(self, state: str, fragment: Fragment) -> list[Run]:
        """Rewrite what one edge writes. Trees side by side are all read in the same state."""
        if not fragment:  # the empty tree passes, unless a rule names it
            named = any(r.label == EMPTY for r in self.rules.reading(state, EMPTY, True))
            return self.item(state, EMPTY) if named else [Run(1.0, ())]
        return self.joined(self.item(state, item) for item in fragment)

    def item(self, state: str, item: Phrase | Repeat | str | int) -> list[Run]:
        if isinstance(item, int):
            return [Run(1.0, (item,), ((item, state),))]
        if isinstance(item, Repeat):
            match self.runs(state, item.children):
                case [Run(1.0, fragment, states)]:
                    return [Run(1.0, (Repeat(item.position, fragment),), states)]
            raise Uneven
        if (known := self.known.get((state, item))) is None:
            symbol, children = (item, ()) if isinstance(item, str) else (item.label, item.children)
            known = []
            for rule in self.rules.reading(state, symbol, isinstance(item, str)):
                known += self.apply(rule, symbol, children)
            known = self.known[state, item] = self.pruned(known)
        return known

    def apply(self, rule: Rule, symbol: str, children: Fragment) -> list[Run]:
        if any(isinstance(child, Repeat) for child in children) and not _is_even(rule):
            raise Uneven
        runs = []
        for plain in fit(rule, symbol, (":child",) * len(children), self.budget):
            used = variables(plain.outputs[0])
            for place, child in enumerate(children):
                if used.count(place) != 1 and variables((child,)):
                    verb = "copies" if place in used else "leaves out"
                    raise UnfitRule(rule, f"this rule {verb} what an edge of the graph writes.")
            written = self.write(plain.outputs[0], children)
            runs += [run._replace(weight=run.weight * rule.weight) for run in written]
        return runs

    def write(self, output: Fragment, children: Fragment) -> list[Run]:
        parts = []
        for item in output:
            if not isinstance(item, Phrase):
                parts.append([Run(1.0, (item,))])
            elif item.label.startswith(_CALL):
                [place] = variables(item.children)
                parts.append(self.item(item.label.removeprefix(_CALL), children[place]))
            else:
                below = self.write(item.children, children)
                parts.append([_under(item.label, run) for run in below])
        return self.joined(parts)

    def joined(self, parts: Iterable[list[Run]]) -> list[Run]:
        runs = [Run(1.0, (), size=0)]
        for part in parts:
            self.budget.spend(len(runs) * sum(1 + run.size // 16 for run in part))
            runs = self.pruned([_beside(left, right) for left in runs for right in part])
        return runs

    def pruned(self, runs: list[Run]) -> list[Run]:
        if self.keep is None or len(runs) < 2:
            return runs
        best = {run.fragment: run for run in sorted(runs, key=lambda run: run.weight)}
        return heapq.nlargest(self.keep, best.values(), key=lambda run: run.weight)


def _beside(left: Run, right: Run) -> Run:
    return Run(
        left.weight * right.weight,
        left.fragment + right.fragment,
        left.states + right.states,
        left.size + right.size,
        max(left.height, right.height),
    )


def _under(label: str, run: Run) -> Run:
    if run.height >= MAX_DEPTH:
        raise TooLarge(f"the rewritten tree is nested more than {MAX_DEPTH} deep.")
    phrase = Phrase(label, run.fragment)
    return Run(run.weight, (phrase,), run.states, run.size + 1, run.height + 1)


def _is_even(rule: Rule) -> bool:
    """Whether a rule reads any number of children, and writes nothing between them."""
    pending, repeats = list(rule.outputs[0]), []
    while pending:
        item = pending.pop()
        if isinstance(item, Repeat):
            repeats.append(item.children)
        elif isinstance(item, Phrase):
            pending += item.children
    bare = all(
        len(inside) == 1 and isinstance(inside[0], Phrase) and inside[0].label.startswith(_CALL)
        for inside in repeats
    )
    return rule.repeats == ("*",) and bare
