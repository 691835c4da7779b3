"""What the Review workspace has its worker do."""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tagstudio.operations import changing, results
from tagstudio.operations.changing import Proposal
from tagstudio.operations.checking import Checker
from tagstudio.operations.corpus import ProjectCorpus
from tagstudio.operations.progress import Progress, tracked
from tagstudio.operations.rewriting import Rewrite
from tagstudio.operations.searching import Match, Query, Search
from tagstudio.operations.slicing import Pages, Step
from tagstudio.store import Change, Project

MAX_MATCHES = 500_000
_SAMPLE = 300  # matches that are looked at for what they can be counted by


class Chosen(NamedTuple):
    """Some of a search's matches, or with None all."""

    matches: Pages[Match]
    indices: Sequence[int] | None = None

    def each(self) -> Iterator[Match]:
        return (
            iter(self.matches)
            if self.indices is None
            else map(self.matches.__getitem__, self.indices)
        )


@contextmanager
def _opened(path: Path) -> Iterator[ProjectCorpus]:
    with Project.open(path) as project:
        yield ProjectCorpus(project)


def authors(path: Path) -> list[str]:
    """List whose analyses can be searched. Asking also readies the worker for a search."""
    with _opened(path) as corpus:
        project = corpus.project
        Search(corpus, Query("NP < PP"))
        is_blind, found = project.is_blind(), project.contributions(project.documents())
    seen = (
        c for c in found if not is_blind or c.kind != "annotated" or c.author == project.annotator
    )
    return sorted({"imported" if each.kind == "imported" else each.author for each in seen})


def search(path: Path, query: Query) -> Iterator[Step]:
    with _opened(path) as corpus:
        found, sample, count, sentences = Search(corpus, query), list[Match](), 0, 0
        yield Step(0, news={"names": found.pattern.names, "domain": found.pattern.domain})
        for number, matches in found.steps():
            count, sentences = count + len(matches), sentences + bool(matches)
            sample += matches[: _SAMPLE - len(sample)]
            yield Step(number, matches, {"sentences": sentences})
            if count >= MAX_MATCHES:
                yield Step(number, news={"note": "Narrow the search to see the rest."})
                break
        news = {"keys": results.keys_of(sample)} if count else {"lack": found.lack()}
        yield Step(corpus.size, news=news)


def count(matches: Pages[Match], key: str, progress: Progress) -> results.Groups:
    return results.group(tracked(matches, progress, len(matches)), key)


def export(path: Path, query: Query, chosen: Chosen, out: Path, progress: Progress) -> str:
    with _opened(path) as corpus:
        summary = results.export_matches(
            Search(corpus, query), tracked(chosen.each(), progress), out
        )
    return " ".join(summary.lines()) if summary else f"Wrote {out}."


def preview(path: Path, chosen: Chosen, rewrite: Rewrite) -> Iterator[Step]:
    with _opened(path) as corpus:
        possible = 0
        for proposal in changing.preview(corpus, chosen.each(), rewrite):
            possible += proposal.is_possible
            yield Step(proposal.match.number, [proposal], {"possible": possible})


def apply(
    path: Path,
    proposals: Pages[Proposal],
    skipped: Collection[int],
    rewrite: Rewrite,
    progress: Progress,
) -> Change:
    chosen = [p.match for row, p in enumerate(proposals) if p.is_possible and row not in skipped]
    with _opened(path) as corpus:
        return changing.apply(corpus, chosen, rewrite, progress)


def check(path: Path, checks: Collection[str]) -> Iterator[Step]:
    """Rank the suspects so far now and then, and ever more seldom, since that takes a while."""
    with _opened(path) as corpus:
        checker, start, wait = Checker(corpus, checks), time.monotonic(), 1.5
        for number in checker.steps():
            yield Step(number)
            if time.monotonic() - start > wait:
                wait *= 2
                yield Step(number, news={"ranking": Pages(checker.suspects())})
        news = {"ranking": Pages(checker.suspects()), "note": " ".join(checker.notes)}
        yield Step(corpus.size, news=news)
