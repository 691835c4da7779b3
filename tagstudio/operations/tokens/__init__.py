"""Editing tokens, and splitting and joining sentences, with every layer kept right.

These are pure functions on sentences. Tokens count from 1.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from tagstudio.formats.columns import bare_rows
from tagstudio.model.dependencies import Dependencies
from tagstudio.model.errors import EditRefused
from tagstudio.model.limits import MAX_TOKENS
from tagstudio.model.roles import Roles
from tagstudio.model.sentence import LayerValue, Sentence
from tagstudio.model.splice import Splice
from tagstudio.model.syntax import Syntax
from tagstudio.operations.tokens import dependencies, graphs, roles, syntax, text, trees
from tagstudio.tag import HeadRules, default_rules


def edit_token(
    sentence: Sentence, token: int, forms: Sequence[str], rules: HeadRules | None = None
) -> Sentence:
    """Respell a token, split it into several forms, or with none delete it."""
    _check_tokens(sentence, token)
    return _spliced(sentence, Splice(token, token, tuple(forms)), rules)


def insert_tokens(
    sentence: Sentence, after: int, forms: Sequence[str], rules: HeadRules | None = None
) -> Sentence:
    """Add tokens after one, or with 0 at the start."""
    _check_tokens(sentence, after or 1)
    return _spliced(sentence, Splice(after + 1, after, tuple(forms)), rules) if forms else sentence


def merge_tokens(
    sentence: Sentence, first: int, last: int, rules: HeadRules | None = None
) -> Sentence:
    """Make one token of several. It keeps the analysis of the one that heads the others."""
    _check_tokens(sentence, first, last)
    if first >= last:
        raise EditRefused("Merging takes at least two tokens.")
    forms = list(sentence.words[first - 1 : last])
    for row in reversed(sentence.dependencies.rows) if sentence.dependencies else ():
        if row.is_multiword and first <= row.tokens.start and row.tokens[-1] <= last:
            forms[row.tokens.start - first : row.tokens.stop - first] = [row.form]
    return _spliced(sentence, Splice(first, last, ("".join(forms),)), rules)


def split_sentence(
    sentence: Sentence, token: int, rules: HeadRules | None = None, second_id: str | None = None
) -> tuple[Sentence, Sentence]:
    """Start a new sentence at a token. The first half keeps the id and the comments."""
    _check_tokens(sentence, token)
    if token == 1:
        raise EditRefused("Select the word that should begin the second sentence.")
    second_id = second_id or (sentence.id and f"{sentence.id}-2")
    comments = text.realigned(sentence.comments, None)
    first = Sentence(sentence.words[: token - 1], id=sentence.id, comments=comments)
    second = Sentence(sentence.words[token - 1 :], id=second_id, comments=text.heading(sentence))
    for layer, value in sentence.layers.items():
        one, other = _halves(value, token, second_id, rules or default_rules())
        first, second = first.with_layer(layer, one), second.with_layer(layer, other)
    first, second = map(text.with_text, (first, second), text.halves(sentence, token))
    return first, second


def join_sentences(first: Sentence, second: Sentence, rules: HeadRules | None = None) -> Sentence:
    """Make one sentence of two. Where only one has a layer, the other's words are unanalysed."""
    if not (first.words and second.words):
        raise EditRefused("A record without words cannot be joined.")
    comments = text.realigned(first.comments, None) + text.further_comments(first, second)
    both = Sentence(_limited(first.words + second.words), id=first.id, comments=comments)
    if first.syntax or second.syntax:
        one, other = (each.syntax or Syntax(trees.flat(each.words)) for each in (first, second))
        both = replace(both, syntax=syntax.joined(one, other, rules or default_rules()))
    if first.dependencies or second.dependencies:
        tables = (each.dependencies or Dependencies(bare_rows(each)) for each in (first, second))
        both = replace(both, dependencies=dependencies.joined(*tables))
    if first.roles or second.roles:
        sides = (each.roles or Roles(each.words) for each in (first, second))
        both = replace(both, roles=roles.joined(*sides))
    both = replace(both, graph=graphs.joined(first.graph, second.graph, len(first.words)))
    return text.with_text(both, text.joined(first, second))


def checked_form(form: str) -> str:
    if not form.strip() or any(
        unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in form
    ):
        raise EditRefused("A token cannot be blank, or hold a tab or a line break.")
    return unicodedata.normalize("NFC", form.strip(" "))  # as CoNLL-U demands


def _halves(
    value: LayerValue, token: int, second_id: str | None, rules: HeadRules
) -> Sequence[LayerValue | None]:
    if isinstance(value, Syntax):
        return syntax.halves(value, token, second_id, rules)
    if isinstance(value, Dependencies):
        return dependencies.halves(value, token)
    if isinstance(value, Roles):
        return roles.halves(value, token)
    return graphs.halves(value, token)


def _spliced(old: Sentence, splice: Splice, rules: HeadRules | None) -> Sentence:
    splice = replace(splice, forms=tuple(map(checked_form, splice.forms)))
    words = _limited(splice.words(old.words))
    if words == old.words:
        return old
    new = replace(
        old,
        words=words,
        comments=text.realigned(old.comments, splice.moved),
        syntax=old.syntax and syntax.spliced(old.syntax, splice, rules or default_rules()),
        dependencies=old.dependencies and dependencies.spliced(old.dependencies, splice),
        roles=old.roles and roles.spliced(old.roles, splice),
        graph=old.graph and old.graph.realigned(splice.moved),
    )
    return text.following(old, new)


def _limited(words: tuple[str, ...]) -> tuple[str, ...]:
    if not words:
        raise EditRefused("That is the only token. Delete the sentence instead.")
    if len(words) > MAX_TOKENS:
        raise EditRefused(f"A sentence may have at most {MAX_TOKENS:,} tokens.")
    return words


def _check_tokens(sentence: Sentence, *tokens: int) -> None:
    for token in tokens:
        if not 1 <= token <= len(sentence.words):
            raise EditRefused(f"This sentence has no token {token}.")
