"""Every derivation of a sentence, or the reasons that it has none."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from textwrap import shorten

from tagstudio.model.errors import TagStudioError
from tagstudio.model.own_grammar import Branch, Combination, Elementary, Listing, OwnGrammar
from tagstudio.model.supertag import NodeKind
from tagstudio.tag.own.chart import MOST_WORK, Chart, TooAmbiguous
from tagstudio.tag.own.combining import faults
from tagstudio.tag.wording import listed

MOST_WORDS = 100
LISTED = 100  # derivations, unless more are asked for
_HINTS = 3
_GAP = "…"


@dataclass(frozen=True)
class Verdict:
    """It is true if the sentence is accepted. Otherwise `nearest` is what came closest."""

    words: tuple[str, ...]
    count: int | float = 0  # of all derivations, listed or not; it may be infinite
    derivations: tuple[Combination, ...] = ()
    reasons: tuple[str, ...] = ()
    nearest: tuple[Combination, ...] = ()
    is_decided: bool = True  # unless the sentence was past a limit

    def __str__(self) -> str:
        lines = [" ".join(self.words), f"{self.summary}.", *(f"  {each}" for each in self.reasons)]
        for number, derivation in enumerate(self.derivations, 1):
            lines += f"{number:3}. {derivation}", f"     {derivation.brackets}"
        return "\n".join(lines)

    def __bool__(self) -> bool:
        return self.count > 0

    @property
    def summary(self) -> str:
        if not self:
            return "Rejected" if self.is_decided else "Not parsed"
        number = "infinitely many" if self.count == float("inf") else f"{self.count:,}"
        more = f"; the first {len(self.derivations):,} are listed"
        noun = "derivation" if self.count == 1 else "derivations"
        return f"Accepted: {number} {noun}{more * (0 < len(self.derivations) < self.count)}"


def words_of(grammar: OwnGrammar, sentence: str) -> list[str]:
    """Split at spaces, and further where that gives words of the grammar.

    A capital, or a last full stop, that the grammar does not have is passed over.
    """
    known, words = grammar.vocabulary, list[str]()

    def listed_as(word: str) -> str:
        return word.lower() if word not in known and word.lower() in known else word

    for piece in unicodedata.normalize("NFC", sentence).split():
        parts = list(map(listed_as, re.findall(r"\w+(?:[-'’]\w+)*|\W", piece)))
        if listed_as(piece) in known:
            words.append(listed_as(piece))
        else:
            words += piece if known.issuperset(piece) and not known.issuperset(parts) else parts
    return words[:-1] if words and words[-1] in ".?!" and words[-1] not in known else words


def trees_for(grammar: OwnGrammar, words: Sequence[str]) -> list[Elementary]:
    """Return the trees that have no word outside the sentence."""
    present = set(words)
    listed_here = (each for each in grammar.listings if present.issuperset(each.words))
    return [tree for tree in map(grammar.anchored, listed_here) if present.issuperset(tree.words)]


def parse(grammar: OwnGrammar, words: Sequence[str], most: int = LISTED) -> Verdict:
    if len(words) > MOST_WORDS:
        raise TagStudioError(
            f"A sentence for a grammar of your own has at most {MOST_WORDS} words."
        )
    words = tuple(words)
    if unknown := [word for word in dict.fromkeys(words) if word not in grammar.vocabulary]:
        return Verdict(words, reasons=tuple(_unknown(grammar, word) for word in unknown[:_HINTS]))
    trees = trees_for(grammar, words)
    chart = Chart(trees, words)
    if goals := chart.goals(grammar.start):
        return Verdict(words, chart.count(goals), tuple(islice(chart.derivations(goals), most)))
    near: list[tuple[str, Combination]] = []
    with suppress(TooAmbiguous):
        near += islice(_Misses(grammar, trees, words).near(chart), _HINTS)
    if near:
        reasons = tuple(dict.fromkeys(reason for reason, _ in near))
        nearest = tuple({each.brackets: each for _, each in near}.values())
        return Verdict(words, reasons=reasons, nearest=nearest)
    return _in_pieces(grammar, trees, words, chart)


def _unknown(grammar: OwnGrammar, word: str) -> str:
    alike = get_close_matches(word, grammar.vocabulary, 1)
    advice = f"Did you mean “{alike[0]}”?" if alike else "Give it a tree in the lexicon."
    return f"“{word}” is not in the grammar. {advice}"


class _Misses:
    """Derivations that would do but for one thing. Together they get one chart's work."""

    def __init__(self, grammar: OwnGrammar, trees: list[Elementary], words: Sequence[str]) -> None:
        self._start, self._trees, self._words = grammar.start, trees, words
        self._work = MOST_WORK

    def near(self, chart: Chart) -> Iterator[tuple[str, Combination]]:
        for features, constraints in (False, True), (True, False), (False, False):
            if found := self._derive(self._words, features=features, constraints=constraints):
                yield from ((next(faults(each)), each) for each in found)
                return
        for category in dict.fromkeys(tree.root.category for tree in self._trees):
            for whole in islice(chart.derivations(chart.goals(category)), 1):
                yield f"This is a whole {category}, but a sentence is {self._start}.", whole
        yield from self._edited()

    def _edited(self) -> Iterator[tuple[str, Combination]]:
        words = self._words
        for at in range(len(words) - 1):
            for found in self._derive([*words[:at], words[at + 1], words[at], *words[at + 2 :]])[
                :1
            ]:
                yield f"It would be accepted with “{words[at + 1]}” before “{words[at]}”.", found
        slots = (slot.category for tree in self._trees for slot in tree.root.all_of(NodeKind.SLOT))
        fillers = [
            Elementary(Listing(_GAP), Branch(category, children=(Branch(_GAP),)))
            for category in dict.fromkeys(slots)
        ]
        for at in range(len(words) + 1):
            for found in self._derive([*words[:at], _GAP, *words[at:]], fillers)[:1]:
                tree, host, _ = next(step for step in found.steps if step.tree in fillers)
                if host is not None:
                    place = f"after “{words[at - 1]}”" if at else "at the start"
                    yield f"{found.steps[host].tree} lacks its {tree.root.category} {place}.", found
        for at, word in enumerate(words):
            if at and word == words[at - 1]:
                continue
            for found in self._derive([*words[:at], *words[at + 1 :]])[:1]:
                yield f"It would be accepted without “{word}”, word {at + 1}.", found

    def _derive(
        self, words: Sequence[str], more: Sequence[Elementary] = (), **checks: bool
    ) -> list[Combination]:
        chart = Chart([*self._trees, *more], words, most_work=self._work, **checks)
        self._work -= chart.work
        return list(islice(chart.derivations(chart.goals(self._start)), _HINTS))


def _in_pieces(
    grammar: OwnGrammar, trees: Sequence[Elementary], words: tuple[str, ...], chart: Chart
) -> Verdict:
    """Show the longest complete phrases, and name the words that are in none."""
    left, pieces = set(range(len(words))), []
    for piece in sorted(chart.pieces, key=lambda piece: piece.start - piece.end):
        if (span := set(range(piece.start, piece.end))) and span <= left:
            left -= span
            pieces.append(piece)
    pieces.sort(key=lambda piece: piece.start)
    named = [f"{p.place.node.category} “{' '.join(words[p.start : p.end])}”" for p in pieces]
    reasons = [f"No trees combine into one {grammar.start} with just these words in this order."]
    reasons += [f"The largest complete phrases: {listed(named)}."] if named else []
    for word in islice(dict.fromkeys(words[at] for at in sorted(left)), _HINTS):
        shapes = dict.fromkeys(_frontier(tree) for tree in trees if word in tree.words)
        needs = " or ".join(islice(shapes, _HINTS)) or "other words, which are not here"
        reasons.append(f"“{word}” is left over. It goes with {needs}.")
    nearest = tuple(next(chart.derivations([piece])) for piece in pieces)
    return Verdict(words, reasons=tuple(reasons), nearest=nearest)


def _frontier(tree: Elementary) -> str:
    leaves = " ".join(node.label for node in tree.nodes.values() if not node.children)
    return f"“{shorten(leaves, 80, placeholder=_GAP)}”"
