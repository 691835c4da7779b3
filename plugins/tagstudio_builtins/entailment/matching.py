"""Matching arcs so that each word of the hypothesis stands for one premise word throughout.

This is arc consistency with no backtracking. It never matches wrongly, and it misses no match
where the arcs form a tree.
"""

from collections.abc import Mapping, Sequence

from tagstudio_builtins.entailment.rules import Link
from tagstudio_builtins.entailment.words import Word

Options = Mapping[Link, Sequence[Link]]  # for each required arc, those that would do
_Places = dict[Word, set[Word]]  # for each word, those that it may still stand for


def consistent_matches(options: Options) -> dict[Link, Link | None]:
    """Take the arcs in turn, and leave unmatched each one that cannot join those before it."""
    places: _Places = {}
    taken: list[Link] = []
    for link in options:
        if narrowed := _narrowed([*taken, link], options, places):
            places = narrowed
            taken.append(link)
    matches: dict[Link, Link | None] = dict.fromkeys(options)
    for link in taken:
        for match in _fitting(link, options, places):
            chosen = {**places, link.dependent: {match.dependent}, link.head: {match.head}}
            if narrowed := places if chosen == places else _narrowed(taken, options, chosen):
                places, matches[link] = narrowed, match
                break
    return matches


def _fitting(link: Link, options: Options, places: _Places) -> list[Link]:
    dependents, heads = places.get(link.dependent), places.get(link.head)
    return [
        each
        for each in options[link]
        if (not dependents or each.dependent in dependents) and (not heads or each.head in heads)
    ]


def _narrowed(links: Sequence[Link], options: Options, places: _Places) -> _Places | None:
    """Strike out the places that some arc cannot use, or return None if a word has none left."""
    before, places = None, dict(places)
    while places != before:
        before = dict(places)
        for link in (*reversed(links), *links):
            if not (fitting := _fitting(link, options, places)):
                return None
            places[link.dependent] = {each.dependent for each in fitting}
            places[link.head] = {each.head for each in fitting}
    return places
