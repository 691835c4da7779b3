"""What can be done with a search: saving it, and counting and exporting its matches."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from tagstudio.addresses import shown
from tagstudio.analysis.search.hits import LAYER_OF
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Sentence
from tagstudio.operations.converting import convert, write_sentences
from tagstudio.operations.corpus import Corpus, FileCorpus
from tagstudio.operations.files import check_writable, same_file
from tagstudio.operations.output import Summary, counted
from tagstudio.operations.searching import Match, Query, Search
from tagstudio.operations.tables import write_csv

if TYPE_CHECKING:
    from tagstudio.store import Project

SAVED = "search"  # the kind of resource
NO_VALUE = "(none)"
Groups = dict[str, list[int]]  # each value's matches, by their index; the commonest value first


def save_query(project: Project, name: str, query: Query) -> None:
    if not name.strip():
        raise TagStudioError("A saved search needs a name.")
    project.save_resource(SAVED, name.strip(), json.dumps(asdict(query)))


def saved_query(project: Project, name: str) -> Query:
    if (text := project.resource(SAVED, name)) is None:
        names = ", ".join(project.resource_names(SAVED)) or "none"
        raise TagStudioError(f'{shown(project.path)} has no saved search "{name}"; it has {names}.')
    return Query(**json.loads(text))


def check_name(key: str, names: Sequence[str]) -> None:
    if (name := key.partition(".")[0]) not in names:
        known = ", ".join(names) or "no names"
        raise TagStudioError(f'The pattern has no node named "{name}"; it has {known}.')


def keys_of(matches: Iterable[Match]) -> list[str]:
    """List what these matches can be counted by."""
    keys: dict[str, dict[str, None]] = {}
    for way in (way for match in matches for way in match.ways):
        for name, part in way.items():
            more = ["category", "functions"] * (part.kind == "phrase") + ["words"] * bool(
                part.tokens
            )
            keys.setdefault(name, {}).update(dict.fromkeys([*part.features, *more]))
    return [f"{name}.{each}" for name, its in keys.items() if name[0] != " " for each in its]


def group(matches: Iterable[Match], key: str) -> Groups:
    groups: Groups = {}
    for index, match in enumerate(matches):
        for value in match.values(key):
            groups.setdefault(NO_VALUE if value is None else value, []).append(index)
    return dict(sorted(groups.items(), key=lambda pair: (-len(pair[1]), pair[0])))


def write_counts(out: Path, key: str, groups: Groups) -> None:
    write_csv(out, [(key, "count"), *((value, len(its)) for value, its in groups.items())])


def check_output(corpus: Corpus, out: Path) -> None:
    check_writable(out)
    if same_file(corpus.path, out):
        raise TagStudioError(f"{out}: that would replace the input; write to another file.")


def export_matches(
    search: Search, matches: Iterable[Match], out: Path, format: str | None = None
) -> Summary | None:
    """Write a table for `.csv`, and else the sentences, of which there is a summary."""
    corpus = search.corpus
    check_output(corpus, out)
    if format is None and out.suffix.lower() == ".csv":
        write_csv(out, _table(matches, search.pattern.names))
        return None
    firsts = (next(same) for _, same in groupby(matches, key=lambda match: match.number))
    if isinstance(corpus, FileCorpus) and corpus.path.is_file():
        numbers = {match.number for match in firsts}
        return convert(corpus.path, out, corpus.options, format, numbers=numbers)[1]
    if corpus.project and not search.query.author:
        from tagstudio.operations.exporting import export_project

        # Sentences may have been split, added or deleted since the search numbered them.
        views = corpus.project.views([match.origin.sentence for match in firsts if match.origin])
        return export_project(corpus.project, out, format, numbers={v.number for v in views})
    # A pipe cannot be read again, and an author's analyses are written just as they matched.
    sentences = (sentence_of(corpus, match) for match in firsts)
    return write_sentences(sentences, out, format, rules=corpus.rules, imported=corpus.format)


def sentence_of(corpus: Corpus, match: Match) -> Sentence:
    """Return a match's sentence, with the analysis that matched if that still stands."""
    if match.sentence:
        return match.sentence
    assert corpus.project and match.origin, "a match is from a file or from a project"
    view = corpus.project.view(match.origin.sentence)
    analysis, layer = match.origin.within(view), LAYER_OF[match.domain]
    return view.sentence.with_layer(layer, analysis.value) if analysis and layer else view.sentence


def tally(matches: int, sentences: int) -> str:
    return f"{matches:,} match{'es' * (matches != 1)} in {counted(sentences, 'sentence')}"


def _table(matches: Iterable[Match], names: Sequence[str]) -> Iterator[list[str | int]]:
    yield ["sentence", "left", "match", "right", *(f"node {name}" for name in names)]
    for match in matches:
        tokens, words = match.tokens, match.words
        start, stop = min(tokens, default=1) - 1, max(tokens, default=len(words))
        context = (" ".join(each) for each in (words[:start], words[start:stop], words[stop:]))
        values = (" | ".join(filter(None, match.values(name))) for name in names)
        yield [match.number, *context, *values]
