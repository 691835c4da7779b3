"""AMR files: graphs in PENMAN notation, each under its comment lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tagstudio.formats.comments import CONLLU, PENMAN
from tagstudio.formats.graphs import (
    COMMENT,
    STRING,
    format_graph,
    is_aligned,
    parse_graph,
    read_graph,
)
from tagstudio.formats.records import Layout, Passage, Span, Written, filled_lines
from tagstudio.formats.tokens import tokenize
from tagstudio.model.errors import FormatError
from tagstudio.model.graph import Graph, aligned_tokens
from tagstudio.model.limits import MAX_TOKENS
from tagstudio.model.sentence import Sentence

if TYPE_CHECKING:
    from tagstudio.tag import HeadRules

__all__ = ["format_graph", "parse_graph", "read", "split", "write"]

_COMMENTS = re.compile(f"{STRING}|({COMMENT})")
_SENTENCE_KEY = re.compile(r"::(id|snt|tok)\b")
_PLACEHOLDER = re.compile(r"\(\s*+(?:[^\s/()]+\s*/\s*amr-empty\s*)?\)|")
_AWAITS_TARGET = re.compile(r"(?<!\S):\S*$")
_ROLE_AFTER_CONCEPT = re.compile(r"/ \S+ +:")
_TOKEN = re.compile(r"\S+", re.ASCII)


@dataclass(slots=True)
class _Block:
    """The record being gathered."""

    start: int
    end: int
    keys: set[str]  # of the sentence, in its comments
    depth: int | None = None  # of open brackets, once its graph has begun
    last: str = ""  # the graph's latest line

    def ends_before(self, line: str, gap: bool) -> bool:
        """Whether this line, perhaps after a blank one, starts something else."""
        if self.depth is None:
            repeats = line[0] == "#" and not self.keys.isdisjoint(_SENTENCE_KEY.findall(line))
            return gap and (repeats or not self.keys)
        if line[0] == "#":
            return gap or self.depth <= 0 or bool(_SENTENCE_KEY.search(line))
        if line[0] == "(":
            return self.depth <= 0 or not _AWAITS_TARGET.search(self.last)
        return gap and self.depth <= 0 and line[0] not in ":)"

    @property
    def is_record(self) -> bool:
        return self.depth is not None or bool(self.keys)


def split(text: str, layout: Layout) -> Iterator[Span]:
    """Find each graph with its comments, whether or not its brackets match."""
    block = None
    for start, end in filled_lines(text):
        line = text[start:end]
        if not block or block.ends_before(line, text.count("\n", block.end, start) > 1):
            if block and block.is_record:
                yield block.start, block.end
            block = _Block(start, end, set())
        block.end = end
        if line[0] == "#":
            block.keys.update(_SENTENCE_KEY.findall(line))
        else:
            block.last = _COMMENTS.sub('""', line)
            block.depth = (block.depth or 0) + block.last.count("(") - block.last.count(")")
    if block and block.is_record:
        yield block.start, block.end


def _parts(text: str) -> tuple[tuple[str, ...], str]:
    """Return a record's comments and the text of its graph."""
    comments = tuple(filter(None, _COMMENTS.findall(text)))
    return comments, _COMMENTS.sub(lambda match: "" if match[1] else match[0], text).strip()


def read(passage: Passage, layout: Layout) -> Sentence:
    comments, body = _parts(passage.text)
    name, text = PENMAN.value(comments, "id"), PENMAN.value(comments, "snt")
    try:
        graph = None if _PLACEHOLDER.fullmatch(body) else read_graph(passage)
    except FormatError as error:
        cause = f"graph {name}: {error.cause}" if name else error.cause
        raise FormatError(error.path, error.line, cause) from None
    words = _words(PENMAN.value(comments, "tok"), text, graph)
    passage.limit_tokens(len(words))
    return Sentence(words, text, name, comments, graph=graph)


def _words(tokens: str | None, text: str | None, graph: Graph | None) -> tuple[str, ...]:
    """Alignments count the tokens between spaces, so an aligned sentence is not split further."""
    if tokens or (graph and is_aligned(graph)):
        return tuple(_TOKEN.findall(tokens or text or ""))
    return tokenize(text or "", MAX_TOKENS + 1)


def write(sentence: Sentence, layout: Layout, source: str, rules: HeadRules | None) -> Written:
    comments = sentence.comments if source else CONLLU.without_fields(sentence.comments)
    text = sentence.text if source else str(sentence)
    given = PENMAN.value(comments, "tok")
    retokenized = _words(given, text, sentence.graph) != sentence.words
    tokens = " ".join(word.replace(" ", "_") for word in sentence.words) if retokenized else given
    lines = PENMAN.updated(comments, {"id": sentence.id, "snt": text, "tok": tokens})
    old = _parts(source)[1]
    if sentence.graph and (listed := PENMAN.value(lines, "alignments")):
        lines = PENMAN.updated(lines, {"alignments": _relisted(listed, old, sentence.graph)})
    return Written("\n".join([*lines, _body(sentence.graph, old)]))


def _relisted(listed: str, old: str, graph: Graph) -> str:
    """ISI's files repeat their alignments by position in the graph. Keep that list true."""
    if _PLACEHOLDER.fullmatch(old) or set(listed.split()) != set(_listing(parse_graph(old))):
        return listed
    now = _listing(graph)
    return listed if set(now) == set(listed.split()) else " ".join(now)


def _listing(graph: Graph) -> list[str]:
    paths, branches, marks = {graph.top: "1"}, Counter[str](), []
    for edge in graph.edges:
        branches[edge.source] += 1
        path = f"{paths.get(edge.source)}.{branches[edge.source]}"
        if edge.defines:
            paths[edge.target] = path
        marks += [(edge.target_alignment, path), (edge.role_alignment, f"{path}.r")]
    marks += [(each.alignment, paths.get(each.variable, "")) for each in graph.instances]
    pairs = sorted((token - 1, path) for mark, path in marks for token in aligned_tokens(mark))
    return [f"{token}-{path}" for token, path in pairs]


def _body(graph: Graph | None, old: str) -> str:
    """Write a graph, indented as the one that it replaces."""
    if graph is None:
        return old if old and _PLACEHOLDER.fullmatch(old) else "(a / amr-empty)"
    if indented := re.search(r"\n( +):", old):
        return format_graph(graph, len(indented[1]), bool(_ROLE_AFTER_CONCEPT.search(old)))
    return format_graph(graph, None if "\n" not in old and old.count("(") > 1 else 6)
