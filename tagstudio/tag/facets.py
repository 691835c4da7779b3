"""Finding, grouping and ordering a grammar's trees.

A search is a `Query`, and may also hold the names of trees or families, and words in quotes.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import partial

from tagstudio.model.catalogue import Catalogue, NamedTree
from tagstudio.model.errors import TagStudioError
from tagstudio.model.supertag import Supertag, read_supertag, with_marks
from tagstudio.tag.matching import Query
from tagstudio.tag.properties import Properties, features, properties

NONE = "(none)"
_WORD = re.compile(r'["“„]([^"“”]+)["”“]?')
_OF_SUPERTAGS: dict[str, Callable[[Supertag], Sequence[str]]] = {
    "category": lambda supertag: [properties(supertag).root],
    "anchor": lambda supertag: [supertag.anchor.category],
    "feature": features,
    "frame": lambda supertag: [" ".join(properties(supertag).dsubcat2).replace("#", "")],
}


def _property(key: str, supertag: Supertag) -> list[str]:
    value = getattr(properties(supertag), key)
    return ["+" if value is True else " ".join(value) if isinstance(value, tuple) else value]


_KEYS = dict.fromkeys(["voice", "rel", "wh", *(field.name for field in fields(Properties))])
_OF_SUPERTAGS |= {key: partial(_property, key) for key in _KEYS if key != "root"}
FACETS = (*_OF_SUPERTAGS, "family")


def values_of(tree: NamedTree, facet: str) -> list[str]:
    if facet not in FACETS:
        raise TagStudioError(f'"{facet}" is not one of {", ".join(FACETS)}.')
    if facet == "family":
        return [tree.family or NONE]
    found = _OF_SUPERTAGS[facet](tree.supertag) if tree.supertag else ()
    return [value for value in found if value] or [NONE]


def groups(trees: Iterable[NamedTree], facet: str) -> list[tuple[str, int, int]]:
    """Return each value of a facet, with its trees and their tokens, the most trees first."""
    sizes, tokens = Counter[str](), Counter[str]()
    for tree in trees:
        for value in values_of(tree, facet):
            sizes[value] += 1
            tokens[value] += tree.frequency
    found = [(value, size, tokens[value]) for value, size in sizes.items()]
    return sorted(found, key=lambda group: (group[0] == NONE, -group[1], -group[2], group[0]))


def _size(tree: NamedTree) -> int:
    return len(tree.supertag.nodes) if tree.supertag else 0


ORDERS: dict[str, Callable[[list[NamedTree]], list[NamedTree]]] = {
    "commonest": list,
    "rarest": lambda trees: trees[::-1],
    "category": partial(sorted, key=lambda tree: values_of(tree, "category")),
    "smallest": partial(sorted, key=_size),
}


def select(catalogue: Catalogue, search: str) -> list[NamedTree]:
    """Return the trees that match. One that is written out in full comes first."""
    trees, words = list(catalogue.trees), _WORD.findall(search)
    for word in words:
        wanted = word.casefold()
        keys = {key for key, its in catalogue.lexicon.items() if wanted in map(str.casefold, its)}
        trees = [tree for tree in trees if tree.name in keys or tree.family in keys]
    terms, names = _WORD.sub(" ", search).split(), _names(catalogue)
    for term in terms:
        if term in names:
            trees = [tree for tree in trees if tree.name in names[term]]
    if rest := [term for term in terms if term not in names]:
        query = Query(" ".join(rest))
        trees = [tree for tree in trees if tree.supertag and query.matches(tree.supertag)]
    if written := _written(search):
        exact = [tree for tree in catalogue.trees if tree.supertag == written]
        return exact + [tree for tree in trees if tree.supertag != written]
    return trees


def resolve(catalogue: Catalogue, text: str) -> Supertag:
    """Return the supertag that is written out or named, else the first that a search finds."""
    written = _written(text)
    found = (tree.supertag for tree in select(catalogue, text) if text.strip())
    supertag = next(filter(None, found), None)
    if supertag is None or ("(" in text and written not in (None, supertag)):
        raise TagStudioError(f'No supertag here matches "{text}".')
    return supertag


def _written(text: str) -> Supertag | None:
    with suppress(TagStudioError):
        return read_supertag(with_marks(text.strip()))
    return None


def _names(catalogue: Catalogue) -> dict[str, set[str]]:
    """Map what can be typed to trees' names. α and β may be left out, but NP stays a category."""
    names: dict[str, set[str]] = {}
    for tree in catalogue.trees:
        bare = tree.name.lstrip("αβ")
        for typed in (tree.name, tree.family, *[bare] * (len(bare) > 4 or not bare.isalpha())):
            names.setdefault(typed, set()).add(tree.name)
    return names
