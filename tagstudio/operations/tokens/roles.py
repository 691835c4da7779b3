"""Semantic roles after a token edit, or after their sentence is split or joined."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tagstudio.model.roles import Argument, Predicate, Roles, Span, tokens_of
from tagstudio.model.splice import Splice

Moved = Callable[[int], Sequence[int]]  # the tokens that one has become, its heir first


def spliced(roles: Roles, splice: Splice) -> Roles:
    def moved(token: int) -> Sequence[int]:
        tokens = splice.moved(token)
        return [tokens[splice.main], *tokens] if token in splice.old and tokens else tokens

    predicates = (p for each in roles.predicates for p in _following(each, moved))
    # Where two predicates are merged, the first stays.
    return Roles(splice.words(roles.words)).with_predicates(reversed(list(predicates)))


def halves(roles: Roles, token: int) -> list[Roles]:
    """Split before a token. An argument keeps only the words on its predicate's side."""
    return [
        _moved(roles, roles.words[: token - 1], lambda old: [old] * (old < token)),
        _moved(roles, roles.words[token - 1 :], lambda old: [old - token + 1] * (old >= token)),
    ]


def joined(first: Roles, second: Roles) -> Roles:
    later = _moved(second, first.words + second.words, lambda old: [old + len(first.words)])
    return later.with_predicates(first.predicates + later.predicates)


def _moved(roles: Roles, words: tuple[str, ...], moved: Moved) -> Roles:
    return Roles(words, tuple(p for each in roles.predicates for p in _following(each, moved)))


def _following(predicate: Predicate, moved: Moved) -> Iterator[Predicate]:
    """Yield the predicate unless its word is gone. A merged token goes to one claimant only."""
    if not (heirs := moved(predicate.token)):
        return
    origins: dict[int, set[int]] = {}  # of each new token, the old ones of its first claimant

    def claim(tokens: Sequence[int]) -> Span | None:
        for old in tokens:
            for new in moved(old):
                origins.setdefault(new, set(tokens))
        kept = [new for old in tokens for new in moved(old) if old in origins[new]]
        return (min(kept), max(kept)) if kept else None

    own = claim(tokens_of(predicate.extent)) if predicate.span else None
    origins.setdefault(heirs[0], {predicate.token})
    for argument in predicate.arguments:
        claim([argument.head] if argument.head else [])
    arguments = []
    for argument in predicate.arguments:
        span, heads = claim(tokens_of(argument.extent)), moved(argument.head or 0)
        if span:
            head = argument.head and max(span[0], min(span[1], heads[0] if heads else span[1]))
            arguments.append(Argument(argument.label, head, argument.span and span))
    span = own if own and own[0] < own[1] else None
    yield replace(predicate, token=heirs[0], span=span).with_arguments(arguments)
