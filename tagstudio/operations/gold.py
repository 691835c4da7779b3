"""Sentences with only their gold analyses: those that were imported or corrected."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from tagstudio.formats import ReadOptions
from tagstudio.model.errors import FormatError
from tagstudio.model.sentence import Sentence
from tagstudio.operations.debugging import GOLD
from tagstudio.operations.files import is_project
from tagstudio.operations.rendering import sentence_at
from tagstudio.operations.sources import Report, read_sentences

if TYPE_CHECKING:
    from tagstudio.store import SentenceView

_QUOTES = str.maketrans("", "", "\"'`“”‘’")  # tokenisers respell them
_LETTER, _LETTERS, _FEW = re.compile("[A-Za-z]"), 40, 20


def gold_of(view: SentenceView) -> Sentence:
    """Return the sentence with the analyses that are shown, unless they are only proposals."""
    from tagstudio.store.views import with_analyses

    return with_analyses(view.bare, [a for a in view.shown.values() if a.kind in GOLD.kinds])


def numbered_gold(
    source: Path, options: ReadOptions, report: Report, only: int | None = None
) -> Iterator[tuple[int, Sentence]]:
    """Yield a source's sentences, or `only` one, with their numbers in the window."""
    if is_project(source):
        from tagstudio.store import Project

        with Project.open(source) as project:
            for view in [project.view(only)] if only else project.views():
                if view.problem and not only:
                    report(view.problem)
                else:
                    yield view.number, gold_of(view)
    elif only:
        yield only, sentence_at(source, only, options)
    else:
        numbers = count(1)

        def pass_over(problem: FormatError) -> None:
            next(numbers)
            report(problem)

        yield from ((next(numbers), each) for each in read_sentences(source, options, pass_over))


def corrected(path: Path, texts: Iterable[str]) -> dict[str, Sentence]:
    """Find the texts among the sentences with gold syntax, whatever their spaces and quotes."""
    from tagstudio.store import Project

    wanted, found = defaultdict(list), {}
    for text in texts:
        wanted[_squeezed(text)].append(text)
    # The database passes over nearly every sentence, unless there are too many texts to look for.
    letters = ["".join(_LETTER.findall(text)[:_LETTERS]) for text in wanted]
    with Project.open(path) as project:
        likely = project.stream_words(letters=letters if len(letters) <= _FEW else ())
        ids = [id for _, id, words in likely if _squeezed("".join(words)) in wanted]
        for sentence in map(gold_of, project.views(ids)):
            for text in wanted[_squeezed("".join(sentence.words))] if sentence.syntax else ():
                found[text] = Sentence(sentence.words, syntax=sentence.syntax)
    return found


def _squeezed(text: str) -> str:
    return "".join(text.split()).translate(_QUOTES)
