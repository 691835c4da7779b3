"""Running rules over a corpus: their coverage, their commonest failures, and the unused ones."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tagstudio import dag
from tagstudio.model.graph import Graph
from tagstudio.model.sentence import Sentence
from tagstudio.operations.progress import Progress, no_progress
from tagstudio.operations.transducing import Rulebook, Verdict, judge


class Case(NamedTuple):
    number: int
    sentence: str


class Failure(NamedTuple):
    cause: str
    cases: tuple[Case, ...]


class Unused(NamedTuple):
    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Survey:
    accepted: tuple[Case, ...]
    failures: tuple[Failure, ...]  # each graph is under its first failure; the commonest first
    too_large: tuple[Case, ...]
    unused: tuple[Unused, ...]  # in no derivation of any accepted graph

    def __str__(self) -> str:
        large = f", {len(self.too_large):,} too large" if self.too_large else ""
        return (
            f"{len(self.accepted):,} of {self.graphs:,} graphs accepted ({self.coverage:.1f}%), "
            f"{self.rejected:,} rejected{large}"
        )

    @property
    def rejected(self) -> int:
        return sum(len(failure.cases) for failure in self.failures)

    @property
    def graphs(self) -> int:
        return len(self.accepted) + self.rejected + len(self.too_large)

    @property
    def coverage(self) -> float:
        return 100 * len(self.accepted) / (self.graphs or 1)


def survey(
    book: Rulebook,
    corpus: Iterable[tuple[int, Sentence, Graph]],
    progress: Progress = no_progress,
) -> Survey:
    written = book.rules.rules if book.text is not None else ()
    graphs, used = list(corpus), set[int]()
    cases: dict[str, list[Case]] = {"accepted": [], "too large": []}
    failures: defaultdict[str, list[Case]] = defaultdict(list)
    for done, (number, sentence, graph) in enumerate(graphs):
        progress(done, len(graphs))
        verdict = judge(book, graph, _using, nearest=0)
        used |= verdict.lines
        group = failures[_cause(verdict)] if verdict.status == "rejected" else cases[verdict.status]
        group.append(Case(number, str(sentence)))
    commonest = sorted(failures.items(), key=lambda failure: -len(failure[1]))
    return Survey(
        tuple(cases["accepted"]),
        tuple(Failure(cause, tuple(found)) for cause, found in commonest),
        tuple(cases["too large"]),
        tuple(Unused(r.line, dag.write_rule(r)) for r in written if r.line not in used),
    )


def _using(rules: dag.RuleSet, rooted: dag.Dag, budget: dag.Budget) -> Verdict:
    used = dag.build_forest(rules, rooted, budget).used()
    return Verdict("accepted", lines=frozenset(edge.rule.line for edge in used if edge.rule))


def _cause(verdict: Verdict) -> str:
    """Word a failure without the variable, which differs from graph to graph."""
    if (found := verdict.diagnosis) is None:
        return verdict.cause
    return found.cause if found.is_unread else f"{found.node.label}: {found.cause}"
