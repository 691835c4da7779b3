"""The trees and sentences that rules are run backwards on, or trained on."""

from collections.abc import Sequence
from pathlib import Path

from tagstudio import dag
from tagstudio.dag.rules import Fragment, Phrase
from tagstudio.formats import ReadOptions, read_text
from tagstudio.formats.penn import parse_tree as parse_brackets
from tagstudio.model.errors import FormatError
from tagstudio.model.sentence import Sentence
from tagstudio.operations.files import is_project
from tagstudio.operations.sources import read_sentences


def read_target(text: str, path: Path | str = "tree", line: int = 0) -> Fragment:
    """Read a tree in Penn brackets or as rules write it, or else a sentence."""
    text = text.strip()
    if text.startswith("("):
        try:
            return dag.from_tree(parse_brackets(text))
        except FormatError as error:
            raise FormatError(path, line, error.cause) from None
    return dag.parse_tree(text, path, line) if "(" in text else tuple(text.split())


def target_of(sentence: Sentence) -> Fragment:
    """Return a sentence's tree, or nothing if it has none."""
    return dag.from_tree(sentence.syntax.tree) if sentence.syntax and sentence.syntax.tree else ()


def read_targets(path: Path, encoding: str | None = None) -> list[Fragment]:
    """Read a treebank, or a file with one tree or sentence a line.

    Of a line with tabs, as `dag transduce` prints them, the last column is read.
    """
    text = "(" if is_project(path) else read_text(path, encoding)
    if text.lstrip().startswith("(") and str(path) != "-":
        options = None if is_project(path) else ReadOptions("penn", encoding)
        targets = list(filter(None, map(target_of, read_sentences(path, options))))
    else:
        lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        targets = [read_target(line.rstrip().rpartition("\t")[2], path, n) for n, line in lines]
    if not targets:
        raise FormatError(path, 0, "there is no tree or sentence here.")
    return targets


def are_words(targets: Sequence[Fragment]) -> bool:
    return not any(isinstance(item, Phrase) for target in targets for item in target)
