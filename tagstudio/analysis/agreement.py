"""How far annotators agree: counts for one sentence, which add up over pairs and corpora."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tagstudio.analysis import role_scores
from tagstudio.analysis.disputes import agree
from tagstudio.analysis.scores import PUNCTUATION, brackets
from tagstudio.model.dependencies import BLANK, Dependencies
from tagstudio.model.graph import Graph
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import LayerValue
from tagstudio.model.syntax import Syntax
from tagstudio.tag import HeadRules, derive

MEASURES = {
    "f1": "Bracket F1",
    "supertag": "Supertags",
    "supertag_kappa": "Supertag κ",
    "derivation_uas": "TAG heads",
    "derivation_las": "TAG arcs",
    "uas": "UAS",
    "las": "LAS",
    "upos": "UPOS",
    "role_f1": "Role F1",
    "role_span_f1": "Role spans",
    "predicate_f1": "Predicates",
    "sense": "Senses",
    "smatch": "Smatch",
    "exact": "Identical",
}
# The first that applies ranks a sentence.
_HEADLINES = ("f1", "las", "role_f1", "smatch", "supertag", "upos", "predicate_f1")


@dataclass(slots=True)
class Tally:
    """Agreements and chances to agree, by measure, and how often each side used each supertag."""

    agreed: Counter[str] = field(default_factory=Counter)
    total: Counter[str] = field(default_factory=Counter)
    supertags: tuple[Counter[str], Counter[str]] = field(
        default_factory=lambda: (Counter(), Counter())
    )

    def add(self, measure: str, agreed: int, total: int = 1) -> None:
        self.agreed[measure] += agreed
        self.total[measure] += total

    def absorb(self, other: Tally) -> None:
        self.agreed.update(other.agreed)
        self.total.update(other.total)
        for ours, theirs in zip(self.supertags, other.supertags, strict=True):
            ours.update(theirs)

    @property
    def is_identical(self) -> bool:
        return self.agreed["exact"] == self.total["exact"]

    @property
    def headline(self) -> float:
        measure = next((each for each in _HEADLINES if self.total[each]), "exact")
        return 100 * self.agreed[measure] / self.total[measure]

    def scores(self) -> dict[str, float]:
        """Return the measures that apply: percentages, and Cohen's kappa from -1 to 1."""
        found = {name: 100 * self.agreed[name] / n for name, n in self.total.items() if n}
        if words := self.total["supertag"]:
            ours, theirs = self.supertags
            chance = sum(count * theirs[supertag] for supertag, count in ours.items()) / words**2
            seen = self.agreed["supertag"] / words
            found["supertag_kappa"] = (seen - chance) / (1 - chance) if chance < 1 else 1.0
        return {name: found[name] for name in MEASURES if name in found}


def pooled(tallies: Iterable[Tally]) -> Tally:
    total = Tally()
    for tally in tallies:
        total.absorb(tally)
    return total


def compare(one: LayerValue, other: LayerValue, rules: HeadRules) -> Tally:
    """Count as `evaluate` does, but so that it is the same whichever analysis comes first."""
    tally = Tally()
    match one, other:
        case Syntax(), Syntax():
            _count_syntax(tally, (one, other), rules)
        case Dependencies(), Dependencies():
            _count_dependencies(tally, one, other)
        case Roles(), Roles():
            _count_roles(tally, one, other)
        case Graph(), Graph():
            from tagstudio.analysis.smatch import count_triples  # numba is slow to load

            matched, ours, theirs = count_triples(one, other)
            tally.add("smatch", 2 * matched, ours + theirs)
    tally.add("exact", tally.agreed == tally.total and agree(one, other, rules))
    return tally


def _count_syntax(tally: Tally, sides: Sequence[Syntax], rules: HeadRules) -> None:
    pairs = list(zip(*(derive(side, rules).entries for side in sides), strict=True))
    scored = [not PUNCTUATION & {ours.pos, theirs.pos} for ours, theirs in pairs]
    for (ours, theirs), counts in zip(pairs, scored, strict=True):
        tally.add("supertag", ours.supertag == theirs.supertag)
        tally.supertags[0][str(ours.supertag)] += 1
        tally.supertags[1][str(theirs.supertag)] += 1
        if counts:
            one, other = ours.attachment, theirs.attachment
            tally.add("derivation_uas", one.head == other.head)
            tally.add("derivation_las", (one.head, one.label) == (other.head, other.label))
    if sides[0].tree and sides[1].tree:
        first, second = brackets(sides[0].tree, scored), brackets(sides[1].tree, scored)
        tally.add("f1", 2 * (first & second).total(), first.total() + second.total())


def _count_dependencies(tally: Tally, one: Dependencies, other: Dependencies) -> None:
    for ours, theirs in zip(one.words, other.words, strict=True):
        if {ours.head, theirs.head} != {BLANK}:
            is_attached = ours.head == theirs.head
            tally.add("uas", is_attached)
            tally.add("las", is_attached and _relation(ours.deprel) == _relation(theirs.deprel))
        if {ours.upos, theirs.upos} != {BLANK}:
            tally.add("upos", ours.upos == theirs.upos)


def _count_roles(tally: Tally, one: Roles, other: Roles) -> None:
    measures = {name: its for name, *its in role_scores.counts(*role_scores.alike(one, other))}
    for name in ("role_f1", "predicate_f1", "sense"):
        tally.add(name, *measures[name])
    if role_scores.has_spans(one) and role_scores.has_spans(other):
        ours, theirs = role_scores.on_spans(one), role_scores.on_spans(other)
        tally.add("role_span_f1", 2 * (ours & theirs).total(), ours.total() + theirs.total())


def _relation(label: str) -> str:
    return label.partition(":")[0]
