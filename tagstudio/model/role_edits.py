"""Edits of semantic roles. Within one predicate, what is placed pushes the rest aside."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tagstudio.model.errors import EditRefused
from tagstudio.model.role_labels import read_label
from tagstudio.model.roles import Argument, Predicate, Roles, Span, overlap


def put_predicate(roles: Roles, predicate: Predicate) -> Roles:
    """Add a predicate, or replace the one on its word."""
    edited = roles.with_predicates([*roles.predicates, predicate])
    if fault := edited.fault():
        raise EditRefused(f"{fault[0].upper()}{fault[1:]}.")
    return edited


def remove_predicate(roles: Roles, token: int) -> Roles:
    return roles.with_predicates(each for each in roles.predicates if each.token != token)


def with_extent(predicate: Predicate, span: Span) -> Predicate:
    """Let the predicate be these words, which hold its own."""
    if not span[0] <= predicate.token <= span[1]:
        raise EditRefused("A predicate keeps its own word. Remove it, and mark another.")
    resized = replace(predicate, span=span if span[0] < span[1] else None)
    return resized.with_arguments(_outside(predicate.arguments, span))


def with_argument(predicate: Predicate, new: Argument, old: Argument | None = None) -> Predicate:
    """Add an argument, perhaps in place of another."""
    others: Iterable[Argument] = (each for each in predicate.arguments if each != old)
    if not (old and old.extent == new.extent):
        if overlap(new.extent, predicate.extent):
            raise EditRefused(
                "An argument cannot hold its own predicate. "
                "Mark the words on each side, the second with C-, as in C-ARG1."
            )
        others = _outside(others, new.extent)
    return predicate.with_arguments([*others, new])


def without_argument(predicate: Predicate, argument: Argument) -> Predicate:
    return predicate.with_arguments(each for each in predicate.arguments if each != argument)


def relabelled(roles: Roles, token: int, argument: Argument | None, typed: str) -> Roles:
    """Change an argument's role or, with None, the predicate's sense."""
    predicate = roles.predicate_at(token)
    assert predicate, "only what is drawn can be relabelled"
    if argument:
        new = replace(argument, label=read_label(typed))
        return put_predicate(roles, with_argument(predicate, new, argument))
    sense = re.fullmatch(r"(?:(\S+)[-.])?(\d{1,3}|[A-Z]{2})", typed.strip())
    if sense is None:
        raise EditRefused("A sense is a lemma and a number, such as give_up.07.")
    old = roles.sense(predicate).rpartition(".")[0]
    name = sense[1] or old
    lemma = predicate.lemma if name == old else ""
    return put_predicate(roles, replace(predicate, roleset=f"{name}.{sense[2]:0>2}", lemma=lemma))


def resized(argument: Argument, span: Span) -> Argument:
    """The head stays, or else moves as little as it must."""
    return replace(argument, span=span, head=argument.head and _within(argument.head, span))


def _within(token: int, span: Span) -> int:
    return max(span[0], min(span[1], token))


def _outside(arguments: Iterable[Argument], span: Span) -> Iterator[Argument]:
    """Yield what is left of arguments without some words: the side with the head, or the longer."""
    for each in arguments:
        first, last = each.extent
        sides = [(a, b) for a, b in ((first, span[0] - 1), (span[1] + 1, last)) if a <= b]
        if not overlap(each.extent, span):
            yield each
        elif sides:
            ranks = {(a <= (each.head or 0) <= b, b - a): (a, b) for a, b in sides}
            yield resized(each, ranks[max(ranks)])
