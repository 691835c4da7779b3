"""The right-branching baseline."""

from collections.abc import Iterable, Iterator, Sequence

from tagstudio.plugin import Parse, Parser, Syntax, Tree, escape

_DEEPEST = 100  # files and projects refuse very deep trees, so the rest stays flat


def branch(words: Sequence[str], is_leftward: bool = False) -> Tree:
    step = -1 if is_leftward else 1
    leaves = [Tree("X", (), escape(word)) for word in words][::step]
    split = min(len(leaves) - 1, _DEEPEST)
    tree = Tree("S", tuple(leaves[split:][::step]))
    for leaf in reversed(leaves[:split]):
        tree = Tree("S", (leaf, tree)[::step])
    return tree


class Branching(Parser):
    def __init__(self, model: str | None) -> None:
        self.model = "branching"  # there is nothing to load

    def parse_many(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
        for words in sentences:
            yield Parse({"syntax": Syntax(branch(words))})
