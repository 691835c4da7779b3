"""Where a project's sentences use each supertag.

The index grows a page at a time, only as far as questions need, and keeps a few examples of each
supertag. So an answer takes the same time however large the project is.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tagstudio.model.supertag import Supertag
from tagstudio.operations.sources import rules_of
from tagstudio.store import Project, SentenceView
from tagstudio.tag import derive

_PAGE = 200  # sentences read for one answer
_ALWAYS_READ = 5_000  # sentences, in the hope of finding the same word
_KEPT, _KEPT_FOR_A_WORD, _ENOUGH = 20, 3, 10
_CONTEXT = 8  # words on each side


class Example(NamedTuple):
    sentence_id: str
    revision: int
    number: int
    token: int
    before: str
    word: str
    after: str
    is_checked: bool  # imported or accepted, rather than proposed or in progress


@dataclass(frozen=True, slots=True)
class Question:
    project: Path
    edition: int  # changes when sentences come, go or move, so that the index starts again
    edited: Sequence[str] = ()  # the ids of the sentences edited since the last question
    supertag: Supertag | None = None  # None asks only for the project's supertags
    word: str = ""
    asked_from: str = ""  # the sentence that should not be its own example


@dataclass(frozen=True, slots=True)
class Answer:
    examples: list[Example]
    new_supertags: list[Supertag]  # those that no earlier answer has listed
    read: int
    total: int
    is_final: bool  # otherwise, asking again may find more


def example_of(view: SentenceView, index: int, revision: int = 0) -> Example:
    analysis, words = view.shown["syntax"], view.bare.words
    is_checked = analysis.kind == "imported" or analysis.status == "accepted"
    before = " ".join(words[max(0, index - _CONTEXT) : index])
    after = " ".join(words[index + 1 : index + 1 + _CONTEXT])
    place = view.id, revision, view.number, index + 1
    return Example(*place, before, words[index], after, is_checked)


def consult(question: Question) -> Answer:
    return _concordance(question.project, question.edition).answer(question)


class _Concordance:
    def __init__(self, path: Path) -> None:
        self._path, self._rules, self._read = path, rules_of(path), 0
        self._revisions: dict[str, int] = {}  # of the sentences that were edited
        self._examples: dict[tuple[Supertag, str | None, bool], list[Example]] = defaultdict(list)
        self._supertags: dict[Supertag, None] = {}

    def answer(self, question: Question) -> Answer:
        known = len(self._supertags)
        with Project.open(self._path) as project:
            total = project.count()
            edited = list(project.views(question.edited))
            for view in edited:
                self._revisions[view.id] = self._revisions.get(view.id, 0) + 1
            self._index(edited)
            if not self._has_enough(question, total):
                numbers = range(self._read + 1, min(total, self._read + _PAGE) + 1)
                page = project.views([row.id for row in project.rows(self._read, len(numbers))])
                self._index(view for view in page if view.id not in self._revisions)
                self._read += len(numbers)
        new = list(islice(self._supertags, known, None))
        is_final = self._has_enough(question, total)
        return Answer(self._find(question), new, self._read, total, is_final)

    def _has_enough(self, question: Question, total: int) -> bool:
        is_well_read = self._read >= _ALWAYS_READ and len(self._find(question)) >= _ENOUGH
        return is_well_read or self._read >= total

    def _find(self, question: Question) -> list[Example]:
        """Return checked examples before others, and within each those of the same word first."""
        if question.supertag is None:
            return []
        found = (
            example
            for is_checked in (True, False)
            for word in (question.word.casefold(), None)
            for example in self._examples.get((question.supertag, word, is_checked), ())
            if self._is_current(example) and example.sentence_id != question.asked_from
        )
        return list(dict.fromkeys(found))[:_KEPT]

    def _is_current(self, example: Example) -> bool:
        return example.revision == self._revisions.get(example.sentence_id, 0)

    def _index(self, views: Iterable[SentenceView]) -> None:
        for view in views:
            syntax, words = view.sentence.syntax, view.bare.words
            if syntax is None or not words:
                continue
            revision = self._revisions.get(view.id, 0)
            for index, supertag in enumerate(derive(syntax, self._rules).supertags):
                self._supertags[supertag] = None
                self._keep(supertag, example_of(view, index, revision))

    def _keep(self, supertag: Supertag, example: Example) -> None:
        rooms: dict[str | None, int] = {None: _KEPT}
        if example.revision or self._read < _ALWAYS_READ:  # or the index would grow with the words
            rooms[example.word.casefold()] = _KEPT_FOR_A_WORD
        for word, room in rooms.items():
            kept = self._examples[supertag, word, example.is_checked]
            if example.revision:
                kept[:] = filter(self._is_current, kept)
            if len(kept) < room:
                kept.append(example)


@lru_cache(maxsize=1)
def _concordance(path: Path, edition: int) -> _Concordance:
    return _Concordance(path)
