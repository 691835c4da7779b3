"""Setting `CODE` and `ID` subtrees aside during extraction, and putting them back."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from tagstudio.model.derivation import Aside
from tagstudio.model.tree import Tree

# A place where a child could stand: its parent's path in the tree, and its index there.
_Place = tuple[tuple[int, ...], int]


def strip_asides(tree: Tree) -> tuple[Tree, tuple[Aside, ...]]:
    """Return the tree without its asides, and where each one stood."""
    if not any(map(stands_aside, tree.subtrees())):
        return tree, ()
    removed: dict[_Place, list[Tree]] = defaultdict(list)

    def strip(node: Tree, path: tuple[int, ...]) -> Tree:
        kept: list[Tree] = []
        for child in node.children:
            if stands_aside(child):
                removed[path, len(kept)].append(child)
            else:
                kept.append(strip(child, (*path, len(kept))))
        return Tree(node.label, tuple(kept), node.word)

    stripped = strip(tree, ())
    asides = (
        Aside(subtree, after, depth, turn)
        for after, places in enumerate(_places_between_words(stripped))
        for place, (depth, turn) in places.items()
        for subtree in removed.get(place, ())
    )
    return stripped, tuple(asides)


def restore_asides(tree: Tree, asides: Sequence[Aside]) -> Tree:
    """Put each aside back between its two words, as near its old depth as the tree allows."""
    if not asides:
        return tree
    if tree.word is not None:
        tree = Tree("", (tree,))
    between = _places_between_words(tree)
    added: dict[_Place, list[Tree]] = defaultdict(list)
    for aside in asides:
        places = between[min(aside.after, len(between) - 1)]
        added[min(places, key=_distance_from(aside, places))].append(aside.tree)

    def restore(node: Tree, path: tuple[int, ...]) -> Tree:
        children = list(added.get((path, 0), ()))
        for index, child in enumerate(node.children):
            children += [restore(child, (*path, index)), *added.get((path, index + 1), ())]
        return Tree(node.label, tuple(children), node.word)

    return restore(tree, ())


def _distance_from(
    aside: Aside, places: dict[_Place, tuple[int, int]]
) -> Callable[[_Place], tuple[int, int]]:
    return lambda place: (abs(places[place][0] - aside.depth), abs(places[place][1] - aside.turn))


def stands_aside(tree: Tree) -> bool:
    """Whether a subtree has neither words nor empty elements."""
    return tree.is_aside or (tree.word is None and all(map(stands_aside, tree.children)))


def _places_between_words(tree: Tree) -> list[dict[_Place, tuple[int, int]]]:
    """For each gap between words, give its places in order, each with its depth and turn."""
    gaps: list[list[_Place]] = [[]]
    for place in _tour(tree, ()):
        if place is None:
            gaps.append([])
        else:
            gaps[-1].append(place)
    described: list[dict[_Place, tuple[int, int]]] = []
    for places in gaps:
        top = min(len(path) for path, _ in places)
        turns: Counter[int] = Counter()
        described.append({})
        for place in places:
            depth = len(place[0]) - top
            described[-1][place] = (depth, turns[depth])
            turns[depth] += 1
    return described


def _tour(tree: Tree, path: tuple[int, ...]) -> Iterator[_Place | None]:
    """Yield every place from left to right, and None on passing a word."""
    if tree.word is None:
        yield path, 0
        for index, child in enumerate(tree.children):
            yield from _tour(child, (*path, index))
            yield path, index + 1
    elif not tree.is_empty_element:
        yield None
