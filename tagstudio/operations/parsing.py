"""Loading a parser, and running it over sentences or a project."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice, tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tagstudio.formats.columns import joined_words
from tagstudio.model.dependencies import BLANK, Dependencies
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.roles import Predicate
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.neural.models import edition_of, serves
from tagstudio.operations.garbage import seldom_collecting
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.plugin import Parse, Parser
from tagstudio.plugin.discovery import DEFAULT_PARSER, find_parser, parsers
from tagstudio.plugin.roles import RoleParser
from tagstudio.tag import derive, replay

if TYPE_CHECKING:
    from tagstudio.store import Project

_chosen: str | None = None
_STORED_TOGETHER = 100  # sentences in a transaction: short, since the window may be editing


@dataclass
class Parsed:
    """A count of the work done, and the sentences that got only a fallback."""

    sentences: int = 0
    words: int = 0
    warnings: tuple[FormatError, ...] = ()

    def add(self, words: int, fallback: str | None, source: Path, number: int) -> None:
        self.sentences += bool(words)
        self.words += words
        if fallback:
            self.warnings += (FormatError(source, 0, f"sentence {number}: {fallback}."),)


@seldom_collecting()
def load_parser(name: str = DEFAULT_PARSER, model: str | None = None) -> Parser:
    """Return a parser that is ready to run, with its inner loops compiled."""
    parser = find_parser(name).load(model)
    parser.parse(["Ready", "."])
    return parser


def kept_parser(name: str, model: str | None) -> Parser:
    """Return a parser that this process shares, and loads anew if its model is replaced."""
    return _kept(name, model, edition_of(model))


@lru_cache(maxsize=8)
def _kept(name: str, model: str | None, edition: int) -> Parser:
    return load_parser(name, model)


def choose_model(model: str | None) -> None:
    """Set the model that this process parses and repairs with. None is the bundled default."""
    global _chosen
    _chosen = model


def model_for(parser: str, own: str | None) -> str | None:
    """Return a project's own model if that has the parser, and otherwise None for the default."""
    return own if own and serves(own, parser) else None


def default_parser(name: str = DEFAULT_PARSER) -> Parser:
    """Return the parser with the chosen model, or with its own default if that lacks it."""
    return kept_parser(name, model_for(name, _chosen))


def _parser_of_trees() -> str:
    """Name the default parser, unless the chosen model is for another that makes trees."""
    names = [DEFAULT_PARSER, *(name for name, its in parsers().items() if "syntax" in its.layers)]
    return next((name for name in names if _chosen and serves(_chosen, name)), DEFAULT_PARSER)


def parse_sentences(
    parser: Parser, sentences: Iterable[Sentence], given_predicates: bool = False
) -> Iterator[tuple[Sentence, str | None]]:
    """Yield each sentence with only the parser's analyses, and why if they are a fallback.

    A tree without words passes through, so that the output lines up with the input.
    """
    sentences, ahead = tee(sentences)
    worded = (sentence for sentence in ahead if sentence.words)
    if given_predicates:
        parses = _of_predicates(parser, worded)
    else:
        parses = parser.parse_many(sentence.words for sentence in worded)
    for sentence in sentences:
        if sentence.words:
            parse = next(parses)
            yield with_parse(sentence, parse), parse.fallback
        else:
            yield sentence, None


def _of_predicates(parser: Parser, sentences: Iterable[Sentence]) -> Iterator[Parse]:
    """Label the predicates that the sentences have, choosing their senses anew."""
    if not isinstance(parser, RoleParser):
        raise TagStudioError("Only a parser of roles can be given predicates: use --parser roles.")
    sentences, ahead = tee(sentences)
    given = ((each.words, each.roles.predicates if each.roles else ()) for each in ahead)
    found = parser.label_many(
        (words, [Predicate(each.token, span=each.span) for each in its]) for words, its in given
    )
    for sentence, roles in zip(sentences, found, strict=True):
        yield Parse({"roles": roles}, None if sentence.roles else "it has no predicates to label")


def parse_project(
    path: Path,
    ids: Sequence[str] | None = None,
    parser: Parser | None = None,
    progress: Progress = no_progress,
) -> Parsed:
    """Store proposals for some or all sentences. Those stored before a cancellation stay."""
    from tagstudio.store import Project  # parsing a file should not load SQLAlchemy

    with Project.open(path) as project:
        if parser is None:
            choose_model(project.setting("model"))
            parser = default_parser(_parser_of_trees())
        parse = partial(parse_sentences, parser)
        return store_proposals(project, ids, parser.model, parse, progress)


def store_proposals(
    project: Project,
    ids: Sequence[str] | None,
    model: str,
    parse: Callable[[Iterable[Sentence]], Iterator[tuple[Sentence, str | None]]],
    progress: Progress,
) -> Parsed:
    tally, total = Parsed(), project.count() if ids is None else len(ids)
    views, ahead = tee(project.views(ids))
    results = zip(views, parse(view.sentence for view in ahead), strict=True)
    worded = (result for result in tracked(results, progress, total) if result[0].bare.words)
    while batch := list(islice(worded, _STORED_TOGETHER)):
        proposals = []
        for view, (sentence, fallback) in batch:
            tally.add(len(sentence.words), fallback, project.path, view.number)
            proposals += [(view, layer, value) for layer, value in sentence.layers.items()]
        project.propose(model, proposals)
    return tally


def with_parse(sentence: Sentence, parse: Parse) -> Sentence:
    """Return the sentence with the parse's analyses in place of all its own."""
    layers: dict[str, Any] = {}
    for layer, value in parse.layers.items():
        if isinstance(value, Syntax) and sentence.syntax:
            value = _spelled_like(value, sentence.syntax)
        elif isinstance(value, Dependencies):
            value = spaced(sentence, value)
        layers[layer] = value
    return Sentence(sentence.words, sentence.text, sentence.id, sentence.comments, **layers)


def spaced(sentence: Sentence, parsed: Dependencies) -> Dependencies:
    """Give a parse the sentence's multiword tokens and spaces, so that it spells the text.

    Those come from the sentence's own rows, or for want of any, from its text.
    """
    if sentence.dependencies:
        words, rows = iter(parsed.words), []
        for row in sentence.dependencies.rows:
            if row.is_word:
                rows.append(next(words) if row.misc == BLANK else next(words).spaced_like(row))
            elif row.is_multiword:
                rows.append(row)
    elif joined := joined_words(sentence):
        rows = list(parsed.words)
        for word in joined:
            rows[word - 1] = rows[word - 1].with_space_after(False)
    else:
        return parsed
    return replace(parsed, rows=tuple(rows))


def _spelled_like(syntax: Syntax, source: Syntax) -> Syntax:
    """Keep a treebank's own escapes, such as `1\\/2`: evalb compares words as written."""
    if source.tree is None or syntax.tree is None:
        return syntax
    leaves = source.tree.tokens()
    written = syntax.derivation.entries if syntax.derivation else syntax.tree.tokens()
    if [each.word for each in written] == [leaf.word for leaf in leaves]:
        return syntax
    derivation = derive(syntax)
    pairs = zip(derivation.entries, leaves, strict=True)
    entries = tuple(replace(entry, word=leaf.word or entry.word) for entry, leaf in pairs)
    derivation = replace(derivation, entries=entries)
    return replace(syntax, tree=replay(derivation), derivation=syntax.derivation and derivation)
