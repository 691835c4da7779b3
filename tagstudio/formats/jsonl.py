"""One JSON object a line, holding a sentence with every layer as `values` spells it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tagstudio.formats.columns import rows_fault
from tagstudio.formats.graphs import format_graph, parse_graph
from tagstudio.formats.penn import parse_tree
from tagstudio.formats.records import Layout, Passage, Span, Written, filled_lines
from tagstudio.formats.values import MalformedValue, decode_value, encode_value
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.graph import Edge, Graph, Instance
from tagstudio.model.sentence import Sentence
from tagstudio.model.supertag import read_supertag
from tagstudio.model.syntax import Pin, Syntax

if TYPE_CHECKING:
    from tagstudio.tag import HeadRules

_HOLDER = "all-pieces"
_NOT_TEXT = re.compile(r"[\ud800-\udfff]|(?<!\\)(?:\\\\)*\\u0000")


def split(text: str, layout: Layout) -> Iterator[Span]:
    return filled_lines(text)


def read(passage: Passage, layout: Layout) -> Sentence:
    try:
        data = json.loads(passage.text)
    except json.JSONDecodeError as error:
        raise passage.error(f"not JSON: {error.msg} (column {error.colno}).") from None
    except (RecursionError, ValueError):
        raise passage.error("the JSON is nested too deep, or a number is too long.") from None
    try:
        sentence: Sentence = decode_value(Sentence, data)
        passage.limit_tokens(len(sentence.words))
        if "\\u" in passage.text and _NOT_TEXT.search(json.dumps(data, ensure_ascii=False)):
            raise MalformedValue("a \\u escape stands for no character of text")
        _check(sentence)
    except TagStudioError as error:
        cause = error.cause if isinstance(error, FormatError) else str(error)
        raise passage.error(cause.removesuffix(".") + ".") from None
    return sentence


def _check(sentence: Sentence) -> None:
    """Hold the layers to what their own formats would guarantee."""
    if not all(sentence.words):
        raise MalformedValue("a word is empty")
    if not all(re.fullmatch(r"#[^\r\n]*", comment) for comment in sentence.comments):
        raise MalformedValue("a comment must be one line that starts with #")
    if sentence.syntax:
        _check_syntax(sentence.syntax, len(sentence.words))
    if sentence.dependencies:
        _check_dependencies(sentence.dependencies, len(sentence.words))
    if sentence.roles and sentence.roles.words != sentence.words:
        raise MalformedValue("roles do not have the sentence's words")
    if fault := sentence.roles and sentence.roles.fault():
        raise MalformedValue(fault)
    if sentence.graph:
        _check_graph(sentence.graph)


def _check_syntax(syntax: Syntax, length: int) -> None:
    tree, derivation = syntax.tree, syntax.derivation
    if tree is None and (derivation is None or not syntax.unfinished):
        raise MalformedValue("syntax needs a tree or an unfinished derivation")
    if tree and parse_tree(str(tree)) != tree:
        raise MalformedValue("the tree's words and labels must be in Penn spelling")
    derivations = [each for each in (derivation, syntax.baseline) if each]
    lengths = [len(each.entries) for each in derivations] + ([len(tree.tokens())] if tree else [])
    if set(lengths) != {length}:
        raise MalformedValue(f"syntax does not have the sentence's {length} words")
    for entry in (entry for each in derivations for entry in each.entries):
        read_supertag(entry.supertag)
        if not 0 <= entry.attachment.head <= length:
            raise MalformedValue(f"head {entry.attachment.head} does not exist")
    ends = (end for bracket in syntax.brackets for end in (bracket.first, bracket.last))
    _check_pins(syntax.pins, length, [*ends, *syntax.passed])


def _check_pins(pins: Sequence[Pin], length: int, further: Sequence[int] = ()) -> None:
    tokens = [*further, *(pin.token for pin in pins), *(pin.head for pin in pins if pin.head)]
    if not all(1 <= token <= length for token in tokens):
        raise MalformedValue("a pin names a token that does not exist")


def _check_dependencies(dependencies: Dependencies, length: int) -> None:
    if cause := rows_fault(dependencies.rows):
        raise MalformedValue(cause)
    if len(dependencies.words) != length:
        raise MalformedValue(f"dependencies do not have the sentence's {length} words")
    _check_pins(dependencies.pins, length)


def _check_graph(graph: Graph) -> None:
    if not graph.instances:
        raise MalformedValue("the graph has no instances")
    if len(graph.roots) > 1:  # unfinished work in pieces, which one more node holds together
        links = tuple(Edge(_HOLDER, ":op", root, defines=True) for root in graph.roots)
        graph = Graph((Instance(_HOLDER, "and"), *graph.instances), links + graph.edges)
    again = parse_graph(format_graph(graph))
    if _content(again) != _content(graph):
        raise MalformedValue("the graph's edges and variables do not agree")


def _content(graph: Graph) -> tuple[object, object]:
    return (
        sorted((instance.variable, instance.concept) for instance in graph.instances),
        sorted((edge.source, edge.role, edge.target, edge.constant) for edge in graph.edges),
    )


def write(sentence: Sentence, layout: Layout, source: str, rules: HeadRules | None) -> Written:
    return Written(json.dumps(encode_value(sentence), ensure_ascii=False))
