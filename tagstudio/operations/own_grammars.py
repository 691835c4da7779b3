"""Reading written grammars, keeping them in a project, and trying sentences on them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from tagstudio.formats import EncodingError, read_text
from tagstudio.formats.alto import read_alto
from tagstudio.formats.own_grammar import format_grammar, read_draft
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.model.own_grammar import Combination, Elementary, Listing, OwnGrammar, Step
from tagstudio.operations.bench import restored
from tagstudio.operations.output import counted
from tagstudio.operations.shelves import TextShelf
from tagstudio.tag.own.parsing import Verdict, parse, trees_for, words_of
from tagstudio_resources import FOLDER

EXAMPLES = {name: FOLDER / "grammars" / f"{name}.grammar" for name in ("english", "anbncndn")}
_ALTO_TREE = re.compile(r"^[ \t]*tree\s+\S+\s*:", re.MULTILINE)
_OUR_TREE = re.compile(r"^[^\s=\[#]+[ \t]*=", re.MULTILINE)
_SUGGESTED = re.compile(r"^# Try: (.*)", re.MULTILINE)
_SENTENCES, _BENCHES = "grammar sentences", "grammar benches"
_LISTED, _OFFERED = 200, 60  # derivations and trees in the window


def _is_alto(text: str) -> bool:
    """It goes by content, since a grammar in our notation may well be named `.tag` too."""
    return bool(_ALTO_TREE.search(text)) and not _OUR_TREE.search(text)


def _read(text: str, path: Path | str) -> tuple[OwnGrammar, list[FormatError]]:
    draft = (read_alto if _is_alto(text) else read_draft)(text, path)
    return draft.finish(), draft.mistakes


def read_grammar(text: str, path: Path | str = "grammar") -> OwnGrammar:
    """Read our notation or Alto's, and raise the first mistake."""
    grammar, mistakes = _read(text, path)
    if mistakes:
        raise mistakes[0]
    return grammar


def _text_of(path: Path) -> str:
    try:
        return read_text(path)
    except EncodingError as error:
        raise FormatError(path, error.line, "save this grammar as UTF-8.") from None


def open_grammar(name: Path | str) -> OwnGrammar:
    """Read a file, or else the bundled grammar of that name."""
    path = Path(name)
    path = path if path.is_file() else EXAMPLES.get(str(name), path)
    return read_grammar(_text_of(path), path)


def imported_text(path: Path) -> str:
    """Return a file in our notation. If it is so already, it keeps its comments and mistakes."""
    text = _text_of(path)
    if _is_alto(text):
        return format_grammar(read_grammar(text, path))
    read_draft(text, path)  # which refuses one that is too long
    return text


def samples(grammar: OwnGrammar, but: Collection[str] = ()) -> tuple[Combination, ...]:
    """Return the first trees, each with its first word."""
    first = {each.tree: each for each in reversed(grammar.lexicon)}
    names = [name for name in grammar.trees if name not in but][:_OFFERED]
    return _alone(grammar.anchored(first.get(name, Listing(name))) for name in names)


def _alone(trees: Iterable[Elementary]) -> tuple[Combination, ...]:
    return tuple(Combination((Step(tree),)) for tree in trees)


class GrammarShelf(TextShelf):
    kind, noun, examples = "grammars", "grammar", EXAMPLES

    def rename(self, old: str, new: str) -> None:
        super().rename(old, new)
        self.save_sentence(new, self.sentence(old) or self.sentence(new))
        self.save_bench(new, self.bench(old))

    def sentence(self, name: str) -> str:
        """Return what was last tried with a grammar, or else what its comments suggest."""
        if (typed := self.project.resource(_SENTENCES, name)) is not None:
            return typed
        suggested = _SUGGESTED.search(self.text(name) or "")
        return suggested[1] if suggested else ""

    def save_sentence(self, name: str, sentence: str) -> None:
        self.project.save_resource(_SENTENCES, name, sentence, typing=True)

    def bench(self, name: str) -> str:
        return self.project.resource(_BENCHES, name) or "[]"

    def save_bench(self, name: str, bench: str) -> None:
        self.project.save_resource(_BENCHES, name, bench, typing=True)


@dataclass(frozen=True)
class Trial:
    """A grammar that is being typed, as far as it can be read, and what it makes of a sentence."""

    summary: str
    mistakes: list[FormatError]
    needed: tuple[Combination, ...]  # by the sentence
    others: tuple[Combination, ...]
    bench: tuple[Combination, ...]
    verdict: Verdict | None


def try_out(text: str, sentence: str, bench: str) -> Trial:
    try:
        grammar, mistakes = _read(text, "grammar")
    except FormatError as mistake:
        grammar, mistakes = OwnGrammar({}, (), "S"), [mistake]
    words = words_of(grammar, sentence)
    try:
        verdict = parse(grammar, words, _LISTED) if words else None
    except TagStudioError as error:
        verdict = Verdict(tuple(words), reasons=(str(error),), is_decided=False)
    needed = trees_for(grammar, words)[:_OFFERED]
    needed.sort(key=lambda tree: words.index(tree.words[0]) if tree.words else -1)
    others = samples(grammar, but={tree.listing.tree for tree in needed})
    summary = f"{counted(len(grammar.trees), 'tree')}, {counted(len(grammar.vocabulary), 'word')}"
    return Trial(
        summary, mistakes[:_LISTED], _alone(needed), others, restored(grammar, bench), verdict
    )
