"""Counting the predicates and arguments that two analyses of a sentence share."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tagstudio.model.role_places import Skeleton, with_heads
from tagstudio.model.roles import PARTICLE, Argument, Predicate, Roles, tokens_of
from tagstudio.model.sentence import Sentence

Items = Counter[tuple[int, object, str]]  # a predicate's word, an argument's place, and its label


def arguments_of(roles: Roles) -> Iterator[tuple[int, Argument]]:
    """Yield each argument with its predicate's word. The predicate's own pieces are not scored."""
    for predicate in roles.predicates:
        yield from ((predicate.token, a) for a in predicate.arguments if a.label != PARTICLE)


def on_heads(roles: Roles) -> Items:
    return Counter((token, a.head or a.span, a.label) for token, a in arguments_of(roles))


def on_spans(roles: Roles) -> Items:
    return Counter((token, a.extent, a.label) for token, a in arguments_of(roles))


def has_heads(roles: Roles) -> bool:
    return all(argument.head for _, argument in arguments_of(roles))


def has_spans(roles: Roles) -> bool:
    return all(argument.span for _, argument in arguments_of(roles))


def headed(gold: Sentence, system: Sentence | None) -> tuple[Roles, Roles]:
    """Return both sides' roles with heads.

    Where the gold has only spans, one syntax finds the heads of both sides' spans, so that a
    right span never has a wrong head.
    """
    assert gold.roles, "only sentences with gold roles are scored"
    ours, theirs = gold.roles, (system and system.roles) or Roles(gold.words)
    if not any(argument.head for _, argument in arguments_of(ours)):
        theirs = theirs.with_predicates(
            each.with_arguments(replace(a, head=None) if a.span else a for a in each.arguments)
            for each in theirs.predicates
        )
    guide = system if system and not Skeleton(gold).is_known else gold
    return with_heads(ours, guide), with_heads(theirs, guide)


def counts(gold: Roles, system: Roles) -> Iterator[tuple[str, int, int]]:
    """Yield each measure with how much is right, and out of how much."""
    expected, found = on_heads(gold), on_heads(system)
    right = (expected & found).total()
    yield "role_precision", right, found.total()
    yield "role_recall", right, expected.total()
    yield "role_f1", 2 * right, expected.total() + found.total()
    expected, found = on_spans(gold), on_spans(system)
    yield "role_span_f1", 2 * (expected & found).total(), expected.total() + found.total()
    senses = {each.token: each.roleset for each in gold.predicates}
    shared = [each for each in system.predicates if each.token in senses]
    yield "predicate_f1", 2 * len(shared), len(senses) + len(system.predicates)
    yield "sense", sum(each.roleset == senses[each.token] for each in shared), len(shared)


def alike(one: Roles, other: Roles) -> tuple[Roles, Roles]:
    """Return both on heads or, if they have no heads to share, on spans. This needs no syntax.

    Where one has only spans and the other only heads, a span takes a head that lies within it.
    """
    by_span = has_spans(one) and has_spans(other) and not (has_heads(one) and has_heads(other))

    def placed(argument: Argument, rival: Predicate | None) -> Argument:
        if by_span:
            return replace(argument, head=None)
        inside = (
            a.head
            for a in (rival.arguments if rival else ())
            if a.head in tokens_of(argument.extent)
        )
        return Argument(argument.label, argument.head or next(inside, argument.extent[1]))

    first, second = (
        own.with_predicates(
            each.with_arguments(placed(a, rival.predicate_at(each.token)) for a in each.arguments)
            for each in own.predicates
        )
        for own, rival in ((one, other), (other, one))
    )
    return first, second
