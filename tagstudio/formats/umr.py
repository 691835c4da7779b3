"""Uniform Meaning Representation files, read at sentence level.

Each record's words, graph and alignments are read. The rest, such as glosses and the
document-level annotation, is written back as it came.

    ########################################
    # meta-info :: sent_id = story.1
    # :: snt1
    Index: 1    2
    Words: Owls hunt

    # sentence level graph:
    (s1h / hunt-01 :ARG0 (s1o / owl))

    # alignment:
    s1h: 2-2
    s1o: 1-1

    # document level annotation:
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from tagstudio.formats.graphs import format_graph, read_graph
from tagstudio.formats.records import Layout, Passage, Span, Written, filled_lines
from tagstudio.model.graph import Graph, aligned_tokens, alignment_of
from tagstudio.model.sentence import Sentence

if TYPE_CHECKING:
    from tagstudio.tag import HeadRules


def _block(title: str) -> re.Pattern[str]:
    """Match a titled block, with the lines up to the next title as its group."""
    return re.compile(rf"^#[ \t]*{title}:?[ \t]*$((?:\n(?![ \t]*#).*)*)", re.MULTILINE | re.I)


GRAPH_BLOCK, _ALIGNMENTS = _block("sentence level graph"), _block("alignments?")
_DOCUMENT = _block("document level annotation")
_BARE = re.compile(r"(?:\(\s*(?:\S+\s*/\s*sentence\s*)?\))?")
_TIER = re.compile(r"^(?!Index:|Words:)[^#\s][^:\n]*:[ \t]*\S", re.MULTILINE)
_META = re.compile(r"^#[ \t]*meta-info.*::[ \t]*(?!sent_id\b)\w", re.MULTILINE)
_OPENING = re.compile(r"#{20}|#\s*meta-info|#\s*::\s*snt")
_ID = re.compile(r"^#.*\bsent_id\s*=\s*(\S+)", re.MULTILINE)
_WORDS = re.compile(r"^Words:(.*)", re.MULTILINE)
_INDEX = re.compile(r"^Index:.*", re.MULTILINE)
_TEXT = re.compile(r"^#\s*::\s*snt\d+[ \t]+(\S.*)", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\(\s*+(?:[^\s/()]+\s*/\s*[au]mr-empty\s*)?\)|")
_SPAN = re.compile(r"(?<![\d-])(\d{1,9})-(\d{1,9})")
_FRESH = (
    "{}\n# meta-info{}\n# :: snt1\nIndex:\nWords:\n\n"
    "# sentence level graph:\n\n# alignment:\n\n# document level annotation:"
)


def split(text: str, layout: Layout) -> Iterator[Span]:
    """A record begins at its rule of hash signs or, in files without those, at its heading."""
    starts: list[int] = []
    in_heading = False
    for start, _ in filled_lines(text):
        opens = bool(_OPENING.match(text, start))
        if opens and not in_heading:
            starts.append(start)
        in_heading = opens or (in_heading and text[start] == "#")
    if (not starts and text.strip()) or (starts and GRAPH_BLOCK.search(text, 0, starts[0])):
        starts.insert(0, len(text) - len(text.lstrip()))
    for start, end in pairwise([*starts, len(text)]):
        if (record := text[start:end].rstrip()).strip("#"):
            yield start, start + len(record)


def read(passage: Passage, layout: Layout) -> Sentence:
    record = passage.text
    block, name = GRAPH_BLOCK.search(record), _ID.search(record)
    if block is None:
        raise passage.error('this record has no line "# sentence level graph:".')
    if second := GRAPH_BLOCK.search(record, block.end()):
        cause = "this record has a second graph; put a line of hash signs between sentences."
        raise passage.error(cause, passage.row_at(second.start()))
    listed, text = _WORDS.search(record, 0, block.start()), _TEXT.search(record)
    words = tuple((listed or text or ["", ""])[1].split())
    passage.limit_tokens(len(words))
    graph = None
    if not _PLACEHOLDER.fullmatch(block[1].strip()):
        line = passage.line + passage.row_at(block.start(1))
        graph = read_graph(replace(passage, text=block[1], line=line))
        lines = _alignment_lines(record)
        aligned = (
            replace(each, alignment=alignment_of(_tokens(lines[each.variable], len(words))))
            if each.variable in lines
            else each
            for each in graph.instances
        )
        graph = replace(graph, instances=tuple(aligned))
    return Sentence(words, None, name[1] if name else None, graph=graph)


def _alignment_lines(record: str) -> dict[str, str]:
    block = _ALIGNMENTS.search(record)
    lines = block[1].split("\n") if block else []
    return {line.partition(":")[0].strip(): line for line in lines if line.strip()}


def _tokens(line: str, count: int) -> list[int]:
    """0-0 and -1--1 both mean that a node has no word."""
    spans = _SPAN.findall(line.partition(":")[2])
    return [
        t for first, last in spans for t in range(max(1, int(first)), min(count, int(last)) + 1)
    ]


def extras(source: str) -> list[str]:
    """Name what a record holds beside its words, graph and alignments."""
    record = "\n".join(source.splitlines())
    heading = GRAPH_BLOCK.split(record)[0]
    document = _DOCUMENT.search(record)
    found = {
        "UMR's document-level annotation": document and not _BARE.fullmatch(document[1].strip()),
        "UMR's glosses and translations": _TIER.search(heading),
        "UMR's meta-info": _META.search(heading),
    }
    return [name for name, is_there in found.items() if is_there]


def write(sentence: Sentence, layout: Layout, source: str, rules: HeadRules | None) -> Written:
    name = f" :: sent_id = {'_'.join(sentence.id.split())}" if sentence.id else ""
    record = source or _FRESH.format("#" * 80, name)
    old, graph = read(Passage(record), layout), sentence.graph
    if sentence.words != old.words:
        record = _with_words(record, sentence.words)
    bare = _unaligned(graph)
    if bare != _unaligned(old.graph) or not source:
        record = _with_block(record, GRAPH_BLOCK, format_graph(bare, -1) if bare else "()")
    if _alignments(graph) != _alignments(old.graph):
        record = _with_alignments(record, graph, old.graph)
    on_edges = graph and bare and graph.edges != bare.edges
    return Written(record, ("alignments of roles and constants",) if on_edges else ())


def _unaligned(graph: Graph | None) -> Graph | None:
    return graph.realigned(lambda token: ()) if graph else None


def _alignments(graph: Graph | None) -> dict[str, tuple[int, ...]]:
    return {i.variable: aligned_tokens(i.alignment) for i in graph.instances} if graph else {}


def _with_alignments(record: str, graph: Graph | None, old: Graph | None) -> str:
    """Change only the lines of nodes that have gone, or whose words have changed."""
    now, before, lines = _alignments(graph), _alignments(old), _alignment_lines(record)
    changed = {name: line for name, line in lines.items() if name in now or name not in before}
    for variable, tokens in now.items():
        if tokens != before.get(variable, ()):
            runs = groupby(enumerate(sorted(tokens)), lambda pair: pair[1] - pair[0])
            spans = ([token for _, token in run] for _, run in runs)
            listed = ",".join(f"{span[0]}-{span[-1]}" for span in spans)
            changed[variable] = f"{variable}: {listed or '0-0'}"
    if changed == lines:
        return record
    if not _ALIGNMENTS.search(record):
        record += "\n\n# alignment:"
    return _with_block(record, _ALIGNMENTS, "\n".join(changed.values()))


def _with_block(record: str, pattern: re.Pattern[str], content: str) -> str:
    """Replace what a block holds, keeping the blank lines after it."""
    block = pattern.search(record)
    assert block, "the record has been read"
    end = block.start(1) + len(block[1].rstrip())
    return record[: block.start(1)] + f"\n{content}".rstrip() + record[end:]


def _with_words(record: str, words: Sequence[str]) -> str:
    words = ["_".join(word.split()) for word in words]
    numbers = [str(number) for number in range(1, len(words) + 1)]
    widths = [max(map(len, pair)) for pair in zip(words, numbers, strict=True)]
    if not _WORDS.search(record):
        record = GRAPH_BLOCK.sub(lambda block: f"Index:\nWords:\n\n{block[0]}", record, count=1)
    index, listed = (" ".join(map(str.ljust, row, widths)).rstrip() for row in (numbers, words))
    record = _INDEX.sub(f"Index: {index}", record, count=1)
    return _WORDS.sub(lambda _: f"Words: {listed}", record, count=1)
