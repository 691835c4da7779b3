"""The Python interface to search, changes to many sentences, and checks."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from os import PathLike
from pathlib import Path

from tagstudio.analysis.checks.findings import CHECKS
from tagstudio.analysis.search.hits import Domain
from tagstudio.api import Sentence
from tagstudio.model.errors import TagStudioError
from tagstudio.operations import checking, searching
from tagstudio.operations.corpus import ProjectCorpus, open_corpus
from tagstudio.operations.rendering import sentence_at
from tagstudio.operations.results import sentence_of
from tagstudio.operations.searching import Query, Search
from tagstudio.tag import HeadRules

__all__ = ["change", "check", "search"]


class Match:
    """`match["V"]` is the label of the node named V, and `match["V.lemma"]` one of its features."""

    def __init__(self, match: searching.Match, source: Path, rules: HeadRules) -> None:
        self._match, self._source, self._rules = match, source, rules
        self.number, self.words, self.tokens = match.number, match.words, sorted(match.tokens)

    def __repr__(self) -> str:
        return f"<Match {self.number}: {self._match.marked()!r}>"

    def __getitem__(self, key: str) -> str | None:
        return self.values(key)[0]

    def values(self, key: str) -> list[str | None]:
        """In Tregex, several nodes of one match may answer to a name."""
        return self._match.values(key)

    @cached_property
    def sentence(self) -> Sentence:
        if self._match.sentence:
            return Sentence(self._match.sentence, self._rules)
        with open_corpus(self._source) as corpus:
            if not corpus.project:
                return Sentence(sentence_at(self._source, self.number), self._rules)
            return Sentence(sentence_of(corpus, self._match), self._rules)


def search(
    source: str | PathLike[str],
    pattern: str,
    within: Domain | None = None,
    *,
    status: str | None = None,
    author: str | None = None,
    supertag: str | None = None,
    below: float | None = None,
) -> Iterator[Match]:
    """Yield the matches in a file or project, in order."""
    path = Path(source)
    with open_corpus(path) as corpus:
        for match in Search(corpus, Query(pattern, within, status, author, supertag, below)):
            yield Match(match, path, corpus.rules)


def change(
    project: str | PathLike[str],
    pattern: str,
    within: Domain | None = None,
    *,
    relabel: tuple[str, str] | None = None,
    attach: tuple[str, str] | None = None,
    supertag: tuple[str, str] | None = None,
    where: Callable[[Match], bool] = lambda match: True,
    apply: bool = False,
) -> list[tuple[Match, str]]:
    """Return the changes that can be made, each in words. With `apply`, make them as one step."""
    from tagstudio.operations import changing
    from tagstudio.operations.rewriting import Action, Rewrite

    given: dict[Action, tuple[str, str] | None]
    given = {"relabel": relabel, "attach": attach, "supertag": supertag}
    rewrites = [Rewrite(action, *pair) for action, pair in given.items() if pair]
    if len(rewrites) != 1:
        raise TagStudioError('Give one of relabel, attach and supertag, such as ("match", "NML").')
    with open_corpus(path := Path(project)) as corpus:
        if not isinstance(corpus, ProjectCorpus):
            raise TagStudioError(f"{path}: only a project can be changed. Import the file first.")
        found = Search(corpus, Query(pattern, within))
        changing.check_rewrite(rewrites[0], found.pattern.domain, found.pattern.names)
        possible = (p for p in changing.preview(corpus, found, rewrites[0]) if p.is_possible)
        offered = [(Match(p.match, path, corpus.rules), p.summary) for p in possible]
        chosen = [(match, summary) for match, summary in offered if where(match)]
        if apply and chosen:
            changing.apply(corpus, [match._match for match, _ in chosen], rewrites[0])
    return chosen


class Suspect(Match):
    def __init__(self, suspect: checking.Suspect, source: Path, rules: HeadRules) -> None:
        super().__init__(suspect.match, source, rules)
        self.score, self.checks, self.message = suspect.score, suspect.checks, suspect.message

    def __repr__(self) -> str:
        return f"<Suspect {self.number}: {self.message}>"


def check(
    source: str | PathLike[str], checks: Collection[str] = CHECKS, model: str | None = None
) -> list[Suspect]:
    """Return what is wrong in a file or project, or may be, the likeliest first."""
    with open_corpus(path := Path(source)) as corpus:
        suspects = checking.find_suspects(corpus, checks, model)
        return [Suspect(suspect, path, corpus.rules) for suspect in suspects]
