"""`tagstudio depths`."""

from pathlib import Path

from tagstudio import console
from tagstudio.plugin import Tree


def _depth(tree: Tree) -> int:
    return 1 + max(map(_depth, tree.children)) if tree.children else 0


def depths(source: Path) -> None:
    """Print the depth of each tree in a file or project."""
    reporter = console.Reporter()
    for sentence in console.read_sentences(source, console.read_options(), reporter):
        if sentence.syntax and sentence.syntax.tree:
            print(_depth(sentence.syntax.tree))
    reporter.exit()
