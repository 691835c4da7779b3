"""Where grammars come from and go: treebanks, models, files and the projects that keep them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tagstudio.formats import ReadOptions
from tagstudio.model.catalogue import Catalogue, NamedTree
from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.model.supertag import Supertag
from tagstudio.model.syntax import Syntax
from tagstudio.neural.models import MANIFEST, bundled_models, read_manifest
from tagstudio.operations.converting import write_sentences
from tagstudio.operations.files import is_project
from tagstudio.operations.grammar_files import is_grammar, read_grammars
from tagstudio.operations.output import Summary
from tagstudio.operations.progress import Progress, no_progress, tracked
from tagstudio.operations.sources import Report, read_sentences, refuse, rules_of
from tagstudio.operations.tables import Cell
from tagstudio.tag import HeadRules, derive
from tagstudio.tag.properties import features, properties

if TYPE_CHECKING:
    from tagstudio.plugin import Parser

_EXAMPLES, _CONTEXT = 3, 8


def load_catalogue(
    source: Path,
    name: str | None = None,
    options: ReadOptions | None = None,
    report: Report = refuse,
    progress: Progress = no_progress,
) -> Catalogue:
    """Return the grammar of a model, a grammar's files, a treebank, or a project.

    `name` chooses one that the project has imported.
    """
    if name is not None:
        if not is_project(source):
            raise TagStudioError(f"{source}: only a project keeps grammars by name.")
        from tagstudio.operations.grammar_shelf import kept  # it loads SQLAlchemy

        return kept(source, name)
    if is_model(source):
        parser = parser_of(source)
        with suppress(TagStudioError):
            return of_supertags(parser.supertag_vectors()[0], source)
        return of_supertags(parser.known_supertags(), source)
    encoding = options.encoding if options else None
    if not (options and options.format) and is_grammar(source, encoding):
        return read_grammars([source], encoding, report)
    return extract([source], options, None, report, progress)


def is_model(source: Path) -> bool:
    return (source / MANIFEST).is_file() or (
        str(source) in bundled_models() and not source.is_file()
    )


def parsers_of(model: Path) -> list[str]:
    if not is_model(model):
        raise TagStudioError(f'There is no model "{model}".')
    return list(read_manifest(bundled_models().get(str(model), model))["parsers"])


def parser_of(model: Path) -> Parser:
    from tagstudio.plugin.discovery import find_parser

    specs = map(find_parser, parsers_of(model))
    if spec := next((spec for spec in specs if "syntax" in spec.layers), None):
        return spec.load(str(model))
    raise TagStudioError(f"{model}: this model has no supertags.")


def of_supertags(supertags: Sequence[Supertag], model: Path) -> Catalogue:
    if not supertags:
        raise TagStudioError(f"{model}: this model has no supertags.")
    return Catalogue(tuple(map(NamedTree, _names(supertags), supertags)))


def extract(
    sources: Sequence[Path],
    options: ReadOptions | None = None,
    rules: HeadRules | None = None,
    report: Report = refuse,
    progress: Progress = no_progress,
) -> Catalogue:
    """Count the supertags of treebanks or projects, and keep a few examples of each."""
    words: dict[Supertag, Counter[str]] = defaultdict(Counter)
    examples: dict[Supertag, list[str]] = defaultdict(list)
    for sentence, derivation in tracked(_derived(sources, options, rules, report), progress):
        for index, supertag in enumerate(derivation.supertags):
            words[supertag][sentence.words[index]] += 1
            if len(examples[supertag]) < _EXAMPLES:
                examples[supertag].append(_example(sentence, index))
    if not words:
        raise FormatError(
            sources[0], 0, "there are no trees or derivations to take supertags from."
        )
    return of_counts(words, examples)


def _derived(
    sources: Sequence[Path], options: ReadOptions | None, rules: HeadRules | None, report: Report
) -> Iterator[tuple[Sentence, Derivation]]:
    for source in sources:
        its_rules = rules or rules_of(source)
        for sentence in read_sentences(source, options, report):
            if sentence.syntax and sentence.words:
                yield sentence, derive(sentence.syntax, its_rules)


def of_counts(
    words: Mapping[Supertag, Counter[str]], examples: Mapping[Supertag, list[str]] | None = None
) -> Catalogue:
    totals = Counter({supertag: total for supertag in words if (total := words[supertag].total())})
    supertags = [supertag for supertag, _ in totals.most_common()]
    trees = tuple(
        NamedTree(name, each, totals[each], examples=tuple(examples[each] if examples else ()))
        for name, each in zip(_names(supertags), supertags, strict=True)
    )
    return Catalogue(trees, {t.name: +words[t.supertag] for t in trees if t.supertag})


def _names(supertags: Sequence[Supertag]) -> Iterable[str]:
    """Number trees from t1. What is only a name, such as tCO, stays that."""
    named = {supertag for supertag in supertags if supertag.kind in ("name", "coanchor")}
    free = (name for name in map("t{}".format, count(1)) if name not in named)
    return (str(supertag) if supertag in named else next(free) for supertag in supertags)


def _example(sentence: Sentence, index: int) -> str:
    words = sentence.words
    before, after = words[max(0, index - _CONTEXT) : index], words[index + 1 :][:_CONTEXT]
    return " ".join([*before, f"[{words[index]}]", *after])


def write_named(
    sources: Sequence[Path],
    options: ReadOptions,
    rules: HeadRules | None,
    catalogue: Catalogue,
    out: Path,
) -> Summary:
    """Write the sentences in Kasai's format, with the grammar's names for their supertags."""
    names = {tree.supertag: Supertag(tree.name) for tree in catalogue.trees}

    def renamed(sentence: Sentence, its: Derivation) -> Sentence:
        entries = tuple(replace(entry, supertag=names[entry.supertag]) for entry in its.entries)
        return Sentence(sentence.words, syntax=Syntax(None, Derivation(entries), unfinished=True))

    derived = _derived(sources, options, rules, lambda _: None)  # extracting has reported them
    return write_sentences(starmap(renamed, derived), out, "kasai")


def described(catalogue: Catalogue, tree: NamedTree, words: int | None = 20) -> dict[str, Any]:
    """Return all that is known of a tree, with so many of its words."""
    pairs = properties(tree.supertag).pairs() if tree.supertag else ()
    return {
        "name": tree.name,
        "supertag": tree.notation,
        "frequency": tree.frequency,
        "family": tree.family,
        "features": list(features(tree.supertag)) if tree.supertag else [],
        "properties": dict(pair.split(":", 1) for pair in pairs),
        "words": dict(catalogue.words(tree)[:words]),
        "examples": list(tree.examples),
        "comment": tree.comment,
        "equations": tree.equations,
    }


def listing(catalogue: Catalogue, trees: Sequence[NamedTree]) -> list[tuple[Cell, ...]]:
    """Return a heading and a row for each tree, without the columns that would be empty."""
    rows: list[tuple[Cell, ...]] = [
        (t.name, t.frequency, t.family, t.notation, ", ".join(w for w, _ in catalogue.words(t)[:4]))
        for t in trees
    ]
    heading = "name", "frequency", "family", "supertag", "words"
    columns = [each for each in zip(heading, *rows, strict=True) if any(each[1:]) or not rows]
    return list(zip(*columns, strict=True))
