"""Weighted determinization of an acyclic tree grammar (May and Knight 2006).

Afterwards each tree has one derivation, which weighs what all of its derivations did. So the n best
derivations are the n best distinct trees.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from graphlib import TopologicalSorter
from itertools import product

from tagstudio.dag.forest import Budget, TooLarge
from tagstudio.dag.fragments import variables
from tagstudio.dag.grammars import Grammar, Production, trimmed_grammar
from tagstudio.dag.rules import Fragment, Phrase

_Children = tuple[str | int, ...]  # words, and phrases or subsets by their numbers
_Subset = tuple[tuple[int, float], ...]  # phrases that can be one tree, and each one's share
_TOP = "\0"  # the label of an imaginary phrase round the whole output


def determinize_grammar(grammar: Grammar, budget: Budget | None = None) -> Grammar:
    """Return an equivalent grammar with one derivation for each tree. Raises TooLarge."""
    budget = budget or Budget()
    phrases = _Phrases(grammar, budget)
    subsets = _Subsets(phrases.found, budget)
    order = TopologicalSorter(
        {
            number: [n for _, fragment in productions for n in variables(fragment)]
            for number, productions in subsets.productions.items()
        }
    ).static_order()
    if subsets.top is None:
        raise TooLarge("every output weighs 0, or too little to be summed.")
    last = [*(number for number in order if number != subsets.top), subsets.top]
    productions = {number: subsets.productions[number] for number in last}
    return trimmed_grammar(dict.fromkeys(last, "t") | {subsets.top: "start"}, productions)


class _Phrases:
    """The grammar as phrases with explicit children.

    A nonterminal may write several trees or none, so that one sequence of children can be cut up
    in many ways. Spelling the sequences out removes that ambiguity.
    """

    def __init__(self, grammar: Grammar, budget: Budget) -> None:
        self.budget = budget
        self.found: list[tuple[str, dict[_Children, float]]] = []
        self.written: list[dict[_Children, float]] = []
        for productions in grammar.productions:
            total: defaultdict[_Children, float] = defaultdict(float)
            for weight, fragment in productions:
                for children, below in self.sequences(fragment).items():
                    total[children] += weight * below
            self.written.append(total)
        self.found.append((_TOP, self.written[-1]))

    def sequences(self, fragment: Fragment) -> dict[_Children, float]:
        sequences: dict[_Children, float] = {(): 1.0}
        for item in fragment:
            if isinstance(item, Phrase):
                self.found.append((item.label, self.sequences(item.children)))
                endings: dict[_Children, float] = {(len(self.found) - 1,): 1.0}
            else:
                endings = self.written[item] if isinstance(item, int) else {(str(item),): 1.0}
            self.budget.spend(len(sequences) * len(endings))
            longer: defaultdict[_Children, float] = defaultdict(float)
            for (start, first), (end, second) in product(sequences.items(), endings.items()):
                longer[start + end] += first * second
            sequences = longer
        return sequences


class _Subsets:
    """The subset construction from the leaves up, with weights normalised in each subset."""

    def __init__(self, phrases: list[tuple[str, dict[_Children, float]]], budget: Budget) -> None:
        self.budget = budget
        self.top: int | None = None
        self.numbers: dict[_Subset, int] = {}
        self.shares: list[dict[int, float]] = []
        self.holding: defaultdict[int, list[int]] = defaultdict(list)
        self.productions: defaultdict[int, list[Production]] = defaultdict(list)
        self.seen: set[tuple[str, _Children]] = set()
        # Phrases can be one tree only if they have the same label and words.
        self.alike: defaultdict[_Children, list[tuple[int, _Children, float]]] = defaultdict(list)
        for number, (label, sequences) in enumerate(phrases):
            for children, weight in sequences.items():
                self.alike[_outline(label, children)].append((number, children, weight))
        # A phrase is listed after its children, so all their subsets are known by then.
        for label, sequences in phrases:
            for children in sequences:
                options: list[Sequence[str | int]] = [
                    self.holding[c] if isinstance(c, int) else [c] for c in children
                ]
                budget.spend(math.prod(map(len, options)))
                for chosen in list(product(*options)):
                    self.add(label, chosen)

    def add(self, label: str, chosen: _Children) -> None:
        if (label, chosen) in self.seen:
            return
        self.seen.add((label, chosen))
        weights: defaultdict[int, float] = defaultdict(float)
        alike = self.alike[_outline(label, chosen)]
        self.budget.spend(len(alike))
        for phrase, children, weight in alike:
            for subset, child in zip(chosen, children, strict=True):
                if isinstance(subset, int) and isinstance(child, int):
                    weight *= self.shares[subset].get(child, 0.0)
            if weight:
                weights[phrase] += weight
        if not (total := math.fsum(weights.values())):
            return
        shares = {phrase: weight / total for phrase, weight in sorted(weights.items())}
        key = tuple((phrase, float(f"{share:.11e}")) for phrase, share in shares.items())
        if key not in self.numbers:
            self.numbers[key] = len(self.shares)
            self.shares.append(shares)
            for phrase in shares:
                self.holding[phrase].append(self.numbers[key])
        fragment = chosen if label == _TOP else (Phrase(label, chosen),)
        self.productions[self.numbers[key]].append(Production(total, fragment))
        if label == _TOP:
            self.top = self.numbers[key]


def _outline(label: str, children: _Children) -> _Children:
    return (label, *(0 if isinstance(child, int) else child for child in children))
