"""Running a parser over sentences, a file or a project."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, tee
from pathlib import Path

from tagstudio.formats import ReadOptions, read_document
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.neural.models import serves
from tagstudio.operations.converting import write_sentences
from tagstudio.operations.files import STANDARD_STREAM, check_writable, is_project, same_file
from tagstudio.operations.output import Summary
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.operations.sources import Report
from tagstudio.plugin import Parse, Parser
from tagstudio.plugin.discovery import DEFAULT_PARSER, find_parser
from tagstudio.tag import replay

_chosen: str | None = None
_STORED_TOGETHER = 100  # sentences in a transaction: short, since the window may be editing


@dataclass
class Parsed:
    """A count of the work done, and the sentences that got only a fallback."""

    sentences: int = 0
    words: int = 0
    warnings: tuple[FormatError, ...] = ()

    def add(self, sentence: Sentence, fallback: str | None, source: Path, number: int) -> None:
        self.sentences += bool(sentence.words)
        self.words += len(sentence.words)
        if fallback:
            self.warnings += (FormatError(source, 0, f"sentence {number}: {fallback}."),)


def load_parser(name: str = DEFAULT_PARSER, model: str | None = None) -> Parser:
    """Return a parser that is ready to run, with its inner loops compiled."""
    parser = find_parser(name).load(model)
    parser.parse(["Ready", "."])
    return parser


def choose_model(model: str | None) -> None:
    """Set the model that this process parses and repairs with. None is the bundled default."""
    global _chosen
    _chosen = model


def default_parser(name: str = DEFAULT_PARSER) -> Parser:
    """Return the parser with the chosen model, or with its own default if that lacks it."""
    return _loaded(name, _chosen if _chosen and serves(_chosen, name) else None)


_loaded = lru_cache(maxsize=2)(load_parser)


def parse_sentences(
    parser: Parser, sentences: Iterable[Sentence]
) -> Iterator[tuple[Sentence, str | None]]:
    """Yield each sentence with only the parser's analyses, and why if they are a fallback.

    A tree without words passes through, so that the output lines up with the input.
    """
    sentences, ahead = tee(sentences)
    parses = parser.parse_many(sentence.words for sentence in ahead if sentence.words)
    for sentence in sentences:
        if sentence.words:
            parse = next(parses)
            yield with_parse(sentence, parse), parse.fallback
        else:
            yield sentence, None


def check_paths(source: Path, out: Path | None) -> None:
    """Refuse what would fail or do harm, before a model is loaded for nothing."""
    if source != STANDARD_STREAM and not source.exists():
        raise TagStudioError(f"{source}: there is no such file.")
    if out and same_file(source, out):
        raise TagStudioError(f"{out}: parsing would replace the input; write to another file.")
    if out:
        check_writable(out)


def parse_source(
    parser: Parser,
    source: Path,
    out: Path | None,
    format: str | None,
    options: ReadOptions,
    report: Report,
    progress: Progress = no_progress,
) -> tuple[Parsed, Summary | None]:
    """Parse a file into `out`. A project keeps the parses as proposals, and `out` is optional."""
    if is_project(source):
        tally = parse_project(source, None, parser, progress)
        return tally, _write_proposals(source, parser.model, out, format) if out else None
    tally = Parsed()

    def parsed() -> Iterator[Sentence]:
        results = parse_sentences(parser, _keeping_places(source, options, report))
        for number, (sentence, fallback) in enumerate(tracked(results, progress), 1):
            tally.add(sentence, fallback, source, number)
            yield sentence

    return tally, write_sentences(parsed(), out or STANDARD_STREAM, format)


def _keeping_places(source: Path, options: ReadOptions, report: Report) -> Iterator[Sentence]:
    """Yield an empty sentence for each record that has nothing to parse."""
    for record in read_document(source, options).records:
        sentence = record.sentence
        if sentence and (sentence.words or sentence.syntax):
            yield sentence
        else:
            report(
                record.problem or FormatError(source, record.line, "there are no words to parse.")
            )
            yield Sentence(())


def _write_proposals(path: Path, model: str, out: Path, format: str | None) -> Summary:
    from tagstudio.operations.exporting import export_project
    from tagstudio.store import Project

    with Project.open(path) as project:
        return export_project(project, out, format, author=model)


def parse_project(
    path: Path,
    ids: Sequence[str] | None = None,
    parser: Parser | None = None,
    progress: Progress = no_progress,
) -> Parsed:
    """Store proposals for some or all sentences. Those stored before a cancellation stay."""
    from tagstudio.store import Project  # parsing a file should not load SQLAlchemy

    tally = Parsed()
    with Project.open(path) as project:
        if parser is None:
            choose_model(project.setting("model"))
            parser = default_parser()
        total = project.count() if ids is None else len(ids)
        views = (view for view in tracked(project.views(ids), progress, total) if view.bare.words)
        while batch := list(islice(views, _STORED_TOGETHER)):
            proposals = []
            results = parse_sentences(parser, (view.sentence for view in batch))
            for view, (sentence, fallback) in zip(batch, results, strict=True):
                tally.add(sentence, fallback, path, view.number)
                proposals += [(view, layer, value) for layer, value in sentence.layers.items()]
            project.propose(parser.model, proposals)
    return tally


def with_parse(sentence: Sentence, parse: Parse) -> Sentence:
    parsed = Sentence(sentence.words, sentence.text, sentence.id, sentence.comments)
    for layer, value in parse.layers.items():
        if isinstance(value, Syntax) and sentence.syntax:
            value = _spelled_like(value, sentence.syntax)
        parsed = parsed.with_layer(layer, value)
    return parsed


def _spelled_like(syntax: Syntax, source: Syntax) -> Syntax:
    """Keep a treebank's own escapes, such as `1\\/2`: evalb compares words as written."""
    if source.tree is None or syntax.derivation is None:
        return syntax
    pairs = list(zip(syntax.derivation.entries, source.tree.tokens(), strict=True))
    if all(entry.word == leaf.word for entry, leaf in pairs):
        return syntax
    entries = tuple(replace(entry, word=leaf.word or entry.word) for entry, leaf in pairs)
    derivation = replace(syntax.derivation, entries=entries)
    return replace(syntax, tree=replay(derivation), derivation=derivation)
