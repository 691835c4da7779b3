"""What the readers of written grammars share: tokens with their lines, and the final checks."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple, NoReturn

from tagstudio.model.errors import FormatError
from tagstudio.model.limits import MAX_RECORD_BYTES
from tagstudio.model.own_grammar import ANCHORS, Branch, Features, Listing, OwnGrammar
from tagstudio.model.supertag import NodeKind

DEEPEST = 50
_MOST_LISTINGS = 200_000
_SHOWN = 30  # characters of a token in a message


class Token(NamedTuple):
    kind: str  # the name of the pattern's group
    text: str
    line: int
    column: int


def scan(pattern: re.Pattern[str], text: str, path: Path | str) -> Iterator[Token]:
    """Yield what the pattern's named groups match."""
    if len(text) > MAX_RECORD_BYTES:
        raise FormatError(path, 0, "a grammar of your own has at most a million characters.")
    text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text))
    line, line_start = 1, 0
    for match in pattern.finditer(text):
        if match.lastgroup:
            yield Token(match.lastgroup, match[match.lastgroup], line, match.start() - line_start)
        if breaks := match[0].count("\n"):
            line, line_start = line + breaks, match.start() + match[0].rindex("\n") + 1


class Tokens:
    def __init__(self, tokens: Sequence[Token], path: Path | str) -> None:
        self._tokens, self._path = list(reversed(tokens)), path
        self._end = Token("end", "", tokens[-1].line if tokens else 0, 0)

    @property
    def next(self) -> Token:
        return self._tokens[-1] if self._tokens else self._end

    def fail(self, cause: str, line: int = 0) -> NoReturn:
        raise FormatError(self._path, line or self.next.line, cause)

    def lack(self, wanted: str) -> NoReturn:
        found = f"found “{self.next.text[:_SHOWN]}”" if self._tokens else "found nothing more"
        self.fail(f"expected {wanted}, but {found}.")

    def take(self, *signs: str) -> str:
        """Pass the next token and return it, if it is one of these signs."""
        is_there = self.next.kind == "sign" and self.next.text in signs
        return self._tokens.pop().text if is_there else ""

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            self.lack(f"“{sign}”")

    def name(self, wanted: str) -> str:
        if self.next.kind not in ("name", "quoted", "apostrophised") or not self.next.text:
            self.lack(wanted)
        kind, text, _, _ = self._tokens.pop()
        return text.replace('""', '"') if kind == "quoted" else text

    def names(self, wanted: str) -> tuple[str, ...]:
        """Read names up to a closing brace."""
        found = [self.name(wanted)]
        while self.take(","):
            found.append(self.name(wanted))
        self.expect("}")
        return tuple(found)

    def features(self) -> Features:
        """Read `[case=nom, number=?n]`, if it comes next."""
        found = []
        if self.take("["):
            while not self.take("]"):
                name = self.name("a feature or “]”")
                self.expect("=")
                found.append((name, self.name(f"a value for {name}")))
                self.take(",")
        return tuple(found)


class Draft:
    """A grammar being read, with the line of each statement."""

    def __init__(self, path: Path | str) -> None:
        self.path, self.mistakes = path, list[FormatError]()
        self.trees: dict[str, Branch] = {}
        self.lines: dict[str, int] = {}  # of every tree, even one that could not be read
        self.lexicon: dict[Listing, int] = {}
        self.start: tuple[str, int] | None = None

    def add(self, listing: Listing, line: int) -> None:
        if len(self.lexicon) == _MOST_LISTINGS:
            raise FormatError(self.path, line, f"a lexicon has at most {_MOST_LISTINGS:,} entries.")
        self.lexicon.setdefault(listing, line)

    def finish(self) -> OwnGrammar:
        """Return the grammar of the sound statements, and note mistakes in the others."""
        trees = {
            name: root
            for name, root in self.trees.items()
            if self._is_sound(self.lines[name], self._tree_fault(root))
        }
        anchors = {name: len(root.all_of(*ANCHORS)) for name, root in trees.items()}
        lexicon = tuple(
            listing
            for listing, line in self.lexicon.items()
            if (listing.tree in trees or listing.tree not in self.lines)
            and self._is_sound(line, self._listing_fault(listing, anchors.get(listing.tree)))
        )
        roots = [root.category for root in trees.values() if not root.all_of(NodeKind.FOOT)]
        start, line = self.start or ("S" if "S" in roots or not roots else roots[0], 0)
        if start not in roots and not self.mistakes:
            self._is_sound(line, f"no initial tree has the root {start}, so nothing is a sentence.")
        self.mistakes.sort(key=lambda mistake: mistake.line)
        return OwnGrammar(trees, lexicon, start)

    def _is_sound(self, line: int, fault: str | None) -> bool:
        self.mistakes += [FormatError(self.path, line, fault)] if fault else []
        return not fault

    def _tree_fault(self, root: Branch) -> str | None:
        feet = root.all_of(NodeKind.FOOT)
        if not root.is_site:
            return f"a tree's root is a phrase or an anchor, and {root.label} is neither."
        if len(feet) > 1:
            return "a tree has at most one foot."
        if feet and feet[0].category != root.category:
            return f"the foot {feet[0].label} must have the root's category, {root.category}."
        for _, node in root.walk():
            if node.children and node.kind:
                return f"{node.label} is a leaf, so it cannot have children."
            if node.constraint not in ("", "NA") and not node.is_site:
                return f"nothing adjoins at {node.label}, so it cannot be {node.constraint}."
            if node.is_word and (node.top or node.bottom or not _is_one(node.category)):
                return f"“{node.category}” should be one word, without features."
            if missing := [name for name in node.guests or () if name not in self.lines]:
                return self._missing(missing[0])
        return None

    def _listing_fault(self, listing: Listing, anchors: int | None) -> str | None:
        name, words, _ = listing
        if anchors is None:
            return self._missing(name)
        if not all(map(_is_one, words)):
            return "a word cannot hold a space. Give the tree an anchor for each word."
        if anchors == len(words):
            return None
        if not anchors:
            return f"{name} has no anchor for “{words[0]}”. Mark one with @, as in V@."
        has = "1 anchor" if anchors == 1 else f"{anchors} anchors"
        return (
            f"{name} has {has}, which does not suit “{' '.join(words)}”. Commas separate entries."
        )

    def _missing(self, name: str) -> str:
        is_early = len(self.mistakes) < 10  # comparing every pair of names would take too long
        alike = get_close_matches(name[:_SHOWN], self.lines, 1) if is_early else []
        return f"there is no tree {name}." + (f" Did you mean {alike[0]}?" if alike else "")


def _is_one(word: str) -> bool:
    return word.split() == [word]
