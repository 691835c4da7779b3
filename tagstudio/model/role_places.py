"""From an argument's span to its head and back, by the sentence's dependencies or its tree."""

import re
from collections.abc import Collection
from dataclasses import replace

from tagstudio.model.content_heads import Link, content_links
from tagstudio.model.dependencies import ancestry
from tagstudio.model.roles import Argument, Predicate, Roles, Span, tokens_of
from tagstudio.model.sentence import Sentence
from tagstudio.model.splice import is_punctuation

_BE = re.compile(r"am|is|are|was|were|be(en|ing)?|['’](m|re|s)", re.IGNORECASE)
_FUNCTIONAL = frozenset({"case", "mark", "cc", "det", "aux", "cop"})
# What a word has as the head of a clause, which is no part of it as an argument in that clause.
_CLAUSAL = {"nsubj", "csubj", "expl", "cop", "aux", "mark", "advcl", "parataxis", "discourse", "cc"}


class Skeleton:
    """A sentence's words, each linked to its head if there is any syntax to say so."""

    def __init__(self, sentence: Sentence) -> None:
        self._words, links = sentence.words, _links(sentence)
        self.is_known = bool(links)
        links = links or [(0, "")] * len(sentence.words)
        self._heads = tuple(head for head, _ in links)
        self._relations = [relation for _, relation in links]

    def head_of(self, span: Span) -> int:
        """Return the content word nearest the root or, without syntax, the last word."""
        first, last = span

        def rank(token: int) -> tuple[bool, bool, int, int]:
            return (
                is_punctuation(self._words[token - 1]),
                self._relations[token - 1] in _FUNCTIONAL,
                sum(1 for _ in ancestry(self._heads, token)),
                token if self.is_known else -token,
            )

        tops = [token for token in tokens_of(span) if not first <= self._heads[token - 1] <= last]
        return tops[0] if len(tops) == 1 else min(tops or [first], key=rank)

    def span_of(self, head: int, predicate: Predicate, taken: Collection[int] = ()) -> Span:
        """Return the words that a head governs, as far as the predicate and the `taken` words."""
        above = set(ancestry(self._heads, predicate.token))
        barred = {*taken, *tokens_of(predicate.extent), *above} - {head}

        def belongs(token: int) -> bool:
            for each in ancestry(self._heads, token) if 1 <= token <= len(self._words) else ():
                if each in barred:
                    return False
                if self._heads[each - 1] == head:
                    return head not in above or self._relations[each - 1] not in _CLAUSAL
            return False

        first = last = head
        while belongs(first - 1):
            first -= 1
        while belongs(last + 1):
            last += 1
        while first < head and self._relations[first - 1] in ("punct", "cc"):
            first += 1
        while last > head and self._relations[last - 1] == "punct":
            last -= 1
        return first, last


def with_heads(roles: Roles, sentence: Sentence) -> Roles:
    """Give a head to each argument that has only a span."""
    if all(each.head for predicate in roles.predicates for each in predicate.arguments):
        return roles
    skeleton = Skeleton(sentence)
    return roles.with_predicates(
        predicate.with_arguments(
            replace(each, head=each.head or skeleton.head_of(each.extent))
            for each in predicate.arguments
        )
        for predicate in roles.predicates
    )


def with_spans(roles: Roles, sentence: Sentence) -> Roles:
    """Give a span to each argument that has only a head. No new span overlaps another."""
    if all(each.span for predicate in roles.predicates for each in predicate.arguments):
        return roles
    skeleton = Skeleton(sentence)

    def widened(predicate: Predicate) -> Predicate:
        taken = {token for each in predicate.arguments for token in tokens_of(each.extent)}
        arguments = []
        for each in predicate.arguments:
            span = each.span or skeleton.span_of(each.extent[0], predicate, taken)
            taken.update(tokens_of(span))
            arguments.append(Argument(each.label, each.head, span))
        return predicate.with_arguments(arguments)

    return roles.with_predicates(map(widened, roles.predicates))


def _links(sentence: Sentence) -> list[Link]:
    if sentence.dependencies and any(sentence.dependencies.heads):
        pairs = zip(sentence.dependencies.heads, sentence.dependencies.labels, strict=True)
        return [(head or 0, label.partition(":")[0]) for head, label in pairs]
    if sentence.syntax and sentence.syntax.tree:
        senses = {p.token: p.roleset for p in sentence.roles.predicates} if sentence.roles else {}
        copulas = {
            token
            for token, word in enumerate(sentence.words, 1)
            if senses.get(token) == "be.01" or (_BE.fullmatch(word) and token not in senses)
        }
        return content_links(sentence.syntax.tree, copulas)
    return []
