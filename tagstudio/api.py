"""The Python interface: model values that also convert themselves and draw in a notebook."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from os import PathLike, fspath

from tagstudio import drawing, plugin
from tagstudio.addresses import locate
from tagstudio.formats import ReadOptions
from tagstudio.formats.penman import format_graph, parse_graph
from tagstudio.formats.tokens import tokenize
from tagstudio.model import derivation, graph, roles, sentence, supertag, tree
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.limits import MAX_TOKENS
from tagstudio.model.role_places import with_heads, with_spans
from tagstudio.model.syntax import AnyPin, Bracket, Pin, PinConflict, Syntax
from tagstudio.operations import parsing, tokens
from tagstudio.operations.garbage import seldom_collecting
from tagstudio.operations.sources import read_sentences, rules_of
from tagstudio.plugin.discovery import DEFAULT_PARSER
from tagstudio.plugin.graphs import GraphParser
from tagstudio.tag import HeadRules, derive
from tagstudio.tag.pins import pins_of

__all__ = [
    "Bracket",
    "FormatError",
    "Pin",
    "PinConflict",
    "TagStudioError",
    "generate",
    "load_parser",
    "paraphrase",
    "read",
]


class Tree(tree.Tree):
    """A phrase-structure tree. `str(tree)` is Penn brackets."""

    def _repr_svg_(self) -> str:
        return drawing.to_svg(drawing.tree_scene(self))


class Supertag(supertag.Supertag):
    def _repr_svg_(self) -> str:
        return drawing.to_svg(drawing.supertag_scene(self))


class Derivation(derivation.Derivation):
    """`supertags`, `heads` and `labels` have one entry a word. Head 0 is the root."""

    @property
    def supertags(self) -> tuple[Supertag, ...]:
        return tuple(Supertag(entry.supertag) for entry in self.entries)

    @property
    def pins(self) -> list[Pin]:
        """A pin for each word that fixes its supertag, attachment, placement and tag."""
        return pins_of(self)

    def _repr_svg_(self) -> str:
        return drawing.to_svg(drawing.supertags_scene(self))


class Roles(roles.Roles):
    """Semantic roles: `predicates`, each with its `token`, `roleset` and `arguments`."""

    def __str__(self) -> str:
        return "\n".join(
            " ".join(
                [self.sense(each), *(f"[{a.label} {self.text(a.extent)}]" for a in each.arguments)]
            )
            for each in self.predicates
        )

    def _repr_svg_(self) -> str:
        return drawing.to_svg(drawing.roles_scene(self))


class Graph(graph.Graph):
    """An AMR graph. `str(graph)` is PENMAN."""

    def __str__(self) -> str:
        return format_graph(self, pieces=True)

    def _repr_svg_(self) -> str:
        return drawing.to_svg(drawing.graph_scene(self))


class Sentence:
    """A sentence that was read or parsed. A layer that it lacks is None."""

    def __init__(self, value: sentence.Sentence, rules: HeadRules | None = None) -> None:
        self._value, self._rules = value, rules
        self.words, self.id, self.text = value.words, value.id, str(value)
        self.dependencies: Dependencies | None = value.dependencies

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text!r}>"

    @cached_property
    def tree(self) -> Tree | None:
        found = self._value.syntax and self._value.syntax.tree
        return Tree(found.label, found.children, found.word) if found else None

    @cached_property
    def derivation(self) -> Derivation | None:
        if not self._value.syntax or not self.words:
            return None
        found = derive(self._value.syntax, self._rules)
        return Derivation(found.entries, found.wrapper, found.asides)

    @cached_property
    def roles(self) -> Roles | None:
        """Where the sentence has syntax, every argument has both a `head` and a `span`."""
        value, found = self._value, self._value.roles
        if found and (value.syntax or value.dependencies):
            found = with_spans(with_heads(found, value), value)
        return Roles(found.words, found.predicates) if found else None

    @cached_property
    def graph(self) -> Graph | None:
        return _graph(self._value.graph) if self._value.graph else None

    def edit_token(self, token: int, *forms: str) -> Sentence:
        """Respell a token. Several forms split it, and none deletes it. Every layer follows."""
        return Sentence(tokens.edit_token(self._value, token, forms, self._rules), self._rules)

    def insert_tokens(self, after: int, *forms: str) -> Sentence:
        return Sentence(tokens.insert_tokens(self._value, after, forms, self._rules), self._rules)

    def merge_tokens(self, first: int, last: int) -> Sentence:
        return Sentence(tokens.merge_tokens(self._value, first, last, self._rules), self._rules)

    def split(self, token: int) -> tuple[Sentence, Sentence]:
        one, other = tokens.split_sentence(self._value, token, self._rules)
        return Sentence(one, self._rules), Sentence(other, self._rules)

    def join(self, other: Sentence) -> Sentence:
        return Sentence(tokens.join_sentences(self._value, other._value, self._rules), self._rules)


class Parse(Sentence):
    """A parser's analysis. `fallback` is None, or says why this is only a stand-in."""

    def __init__(self, words: tuple[str, ...], parse: plugin.Parse) -> None:
        super().__init__(parsing.with_parse(sentence.Sentence(words), parse))
        self.fallback = parse.fallback


@dataclass(frozen=True)
class Parser:
    _parser: plugin.Parser

    def parse(self, words: Sequence[str], pins: Iterable[AnyPin] = ()) -> Parse:
        """Return the best parse that honours the pins, or raise PinConflict."""
        words = _checked(words)
        return Parse(words, self._parser.parse(words, tuple(pins)))

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> list[Parse]:
        checked = [_checked(words) for words in sentences]
        with seldom_collecting():
            return list(map(Parse, checked, self._parser.parse_many(checked)))

    def repair(self, sentence: Sentence, pins: Iterable[AnyPin]) -> Parse:
        """Honour the pins by changing as few of the sentence's supertags and heads as can be."""
        if sentence._value.syntax is None or not sentence.words:
            raise TagStudioError("This sentence has no tree to repair.")
        baseline = derive(sentence._value.syntax, sentence._rules)
        syntax = replace(sentence._value.syntax, derivation=baseline, baseline=baseline)
        repaired = self._parser.repair(syntax.with_pins(pins))
        return Parse(sentence.words, plugin.Parse({"syntax": repaired}))

    def best_parses(
        self, words: Sequence[str], count: int = 8, pins: Iterable[AnyPin] = ()
    ) -> list[tuple[Parse, float]]:
        """Return the likeliest parses that honour the pins, each with its probability."""
        found = self._parser.best_parses(self._syntax(words, pins), count)
        return [(Parse(_checked(words), plugin.Parse({"syntax": one})), p) for one, p in found]

    def weigh(self, words: Sequence[str], pins: Iterable[AnyPin] = ()) -> plugin.Odds:
        """Rank each word's `supertags` and `heads`, with their probabilities given the pins."""
        return self._parser.weigh(self._syntax(words, pins))

    def weigh_brackets(
        self, words: Sequence[str], pins: Iterable[AnyPin] = ()
    ) -> list[tuple[Bracket, float]]:
        return self._parser.weigh_brackets(self._syntax(words, pins))

    def score_sheet(self, words: Sequence[str]) -> plugin.ScoreSheet:
        """Return the network's own log-probabilities of supertags and heads."""
        return self._parser.score_sheet(_checked(words))

    def why_not(
        self, words: Sequence[str], wish: Pin | Iterable[Pin], pins: Iterable[AnyPin] = ()
    ) -> plugin.Explanation:
        """Say why the parse lacks a supertag or an arc, or differs from `gold.derivation.pins`."""
        wished = [wish] if isinstance(wish, Pin) else list(wish)
        return self._parser.explain(self._syntax(words, pins), wished)

    def label(self, words: Sequence[str], predicates: Iterable[int]) -> Parse:
        """Find the senses and arguments of the predicates at these tokens."""
        words, tokens = _checked(words), sorted(set(predicates))
        given = roles.Roles(words, tuple(map(roles.Predicate, tokens)))
        if fault := given.fault():
            raise TagStudioError(f"These predicates cannot be labelled: {fault}.")
        parsed = parsing.parse_sentences(
            self._parser, [sentence.Sentence(words, roles=given)], True
        )
        return Parse(words, plugin.Parse(next(parsed)[0].layers))

    def best_graphs(self, words: Sequence[str], count: int = 8) -> list[tuple[Graph, float]]:
        """Return the likeliest AMR drafts, each with its probability."""
        return [(_graph(one), p) for one, p in self._drafter.rank_graphs(_checked(words), count)]

    def rank_concepts(
        self, words: Sequence[str], token: int, count: int = 8
    ) -> list[tuple[str, float]]:
        return self._drafter.rank_concepts(_checked(words), token, count)

    def rank_roles(
        self, words: Sequence[str], graph: Graph, source: str, target: str, count: int = 8
    ) -> list[tuple[str, float]]:
        return self._drafter.rank_roles(_checked(words), graph, source, target, count)

    def align(self, words: Sequence[str], graph: Graph) -> Graph:
        """Give a word to every node and constant that has none."""
        return _graph(self._drafter.align(_checked(words), graph))

    def learn(self, accepted: Iterable[Sentence]) -> None:
        """Let later repairs, probabilities and AMR drafts favour what these sentences do."""
        if isinstance(self._parser, GraphParser):
            self._parser.learn_graphs([sentence._value for sentence in accepted])
        else:
            self._parser.learn(found for sentence in accepted if (found := sentence.derivation))

    @property
    def _drafter(self) -> GraphParser:
        if not isinstance(self._parser, GraphParser):
            raise TagStudioError("This parser gives no graphs.")
        return self._parser

    def _syntax(self, words: Sequence[str], pins: Iterable[AnyPin]) -> Syntax:
        syntax = self._parser.parse(_checked(words), tuple(pins)).layers.get("syntax")
        if not isinstance(syntax, Syntax):
            raise TagStudioError("This parser gives no trees.")
        return syntax


def load_parser(name: str = DEFAULT_PARSER, model: str | PathLike[str] | None = None) -> Parser:
    """Load a parser, with a bundled model's name or a trained model's folder."""
    return Parser(parsing.load_parser(name, _named(model)))


def read(
    source: str | PathLike[str],
    format: str | None = None,
    *,
    encoding: str | None = None,
    lines: bool = False,
    tokenized: bool = False,
) -> Iterator[Sentence]:
    """Yield the sentences of a file or project, raising FormatError at an unreadable record.

    Trees without words, such as a transcript's `(CODE <TURN>)`, are passed over.
    """
    path = locate(fspath(source))
    rules = rules_of(path)
    for value in read_sentences(path, ReadOptions(format, encoding, lines, tokenized)):
        if value.words or value.syntax is None:
            yield Sentence(value, rules)


def generate(meaning: graph.Graph | str, model: str | PathLike[str] | None = None) -> str:
    """Say a graph, or its PENMAN text, in English tokens: `I do n't know .`"""
    from tagstudio.operations.generating import load_generator

    found = parse_graph(meaning) if isinstance(meaning, str) else meaning
    if not isinstance(found, graph.Graph):
        raise TagStudioError("Give a graph, such as a sentence's `graph`, or its PENMAN text.")
    return load_generator(_named(model)).generate(found)[0].sentence


def paraphrase(
    text: str | Sequence[str],
    amr_model: str | PathLike[str] | None = None,
    model: str | PathLike[str] | None = None,
) -> str:
    """Parse a sentence, or its words, into a meaning graph, and say that in English tokens."""
    from tagstudio.operations import paraphrasing

    pipeline = paraphrasing.Pipeline(_named(amr_model), _named(model))
    words = tokenize(text) if isinstance(text, str) else _checked(text)
    return paraphrasing.paraphrase(pipeline, words).best.sentence


def _named(model: str | PathLike[str] | None) -> str | None:
    return None if model is None else str(model)


def _graph(value: graph.Graph) -> Graph:
    return Graph(*(getattr(value, field.name) for field in fields(value)))


def _checked(words: Sequence[str]) -> tuple[str, ...]:
    if isinstance(words, str):
        raise TagStudioError('Give a list of words, such as ["Owls", "hunt", "."], not one text.')
    words = tuple(words)
    if not 1 <= len(words) <= MAX_TOKENS:
        raise TagStudioError(f"A sentence has 1 to {MAX_TOKENS:,} words, not {len(words):,}.")
    if not all(isinstance(word, str) and word for word in words):
        raise TagStudioError("Each word must be a text that is not empty.")
    return tuple(map(tree.unescape, words))
