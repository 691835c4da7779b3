"""An ideal annotator, who knows the right analysis and corrects a parse as the window allows.

The annotator goes from the root downwards, passes the words that are right and stops at one that
is wrong. There the correction that the parser expects least comes first, since likely ones may
follow from it. Placements come last. The parser learns of the gold only from corrections, from
passed words, and from sentences once they are accepted.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Layer, Sentence
from tagstudio.model.syntax import Syntax
from tagstudio.operations import correcting
from tagstudio.operations.correcting import Correction
from tagstudio.plugin import Odds, Parser
from tagstudio.store.views import Analysis
from tagstudio.tag import HeadRules, Placement, derive, edits, placements
from tagstudio.tag.odds import RANKED

Kind = Literal["supertags", "attachments", "placements"]
KINDS: tuple[Kind, ...] = ("supertags", "attachments", "placements")
_NEAR = 6  # words that the annotator will go to look at
_IN_PROGRESS = Analysis("", "syntax", "annotated", "", "in progress", 0, 0, "")


@dataclass
class Effort:
    changes: Counter[Kind] = field(default_factory=Counter)
    keystrokes: int = 0


@dataclass
class Simulation:
    sentences: int = 0
    words: int = 0
    unreached: int = 0  # sentences left short of gold, whose remaining errors count as changes
    post_editing: Effort = field(default_factory=Effort)
    pin_and_repair: Effort = field(default_factory=Effort)

    @property
    def ratio(self) -> float | None:
        pins = self.pin_and_repair.changes.total()
        return self.post_editing.changes.total() / pins if pins else None


class _Fix(NamedTuple):
    kind: Kind
    token: int


class _View(NamedTuple):
    sentence: Sentence
    shown: dict[Layer, Analysis]


def simulate(
    parser: Parser,
    gold: Iterable[Sentence],
    rules: HeadRules,
    plain: bool = False,
    learning: bool = True,
) -> Simulation:
    """Correct each sentence's first parse twice: by post-editing, and by pin and repair."""
    result = Simulation()
    parser.learn([], afresh=True)
    for sentence in gold:
        if not sentence.words or sentence.syntax is None:
            continue
        right = derive(sentence.syntax, rules)
        first = parser.parse(sentence.words).layers.get("syntax")
        if not isinstance(first, Syntax):
            raise TagStudioError("This parser gives no trees.")
        _Annotator(parser, rules, right, first, result.post_editing).post_edit()
        annotator = _Annotator(parser, rules, right, first, result.pin_and_repair)
        result.unreached += not annotator.pin_and_repair(plain)
        result.sentences, result.words = result.sentences + 1, result.words + len(sentence.words)
        if learning:
            parser.learn([right])
    if not result.sentences:
        raise TagStudioError("There are no trees to correct towards.")
    return result


class _Annotator:
    def __init__(
        self, parser: Parser, rules: HeadRules, gold: Derivation, first: Syntax, effort: Effort
    ) -> None:
        self._parser, self._rules, self._gold, self._effort = parser, rules, gold, effort
        self._syntax, self._passed = first, set[int]()
        self._odds: Odds | None = None
        effort.keystrokes += 1  # to accept the sentence

    def post_edit(self) -> None:
        """Change each wrong supertag, head and placement. A moved modifier keeps its placement."""
        self._effort.keystrokes += len(self._gold.entries) - len(self._passed)
        for token in edits.differing(self._derivation, self._gold):
            for fix in self._fixes(token):
                self._count(fix)
        shown = {} if self._syntax.unfinished else placements(_compact(self._derivation))
        for token, placement in placements(_compact(self._gold)).items():
            if shown.get(token, Placement()) != placement:
                self._count(_Fix("placements", token))

    def pin_and_repair(self, plain: bool) -> bool:
        """Return whether the gold derivation was reached."""
        made: Counter[_Fix] = Counter()
        while token := correcting.next_to_check(self._derivation, self._passed):
            if not (fixes := self._fixes(token)):
                self._passed.add(token)
                self._effort.keystrokes += 1
                continue
            fix = fixes[0] if plain else self._least_expected(token)
            made[fix] += 1
            if made[fix] > 3:
                self.post_edit()
                return False
            self._count(fix)
            # If the repair has undone this correction before, the annotator switches it off.
            self._take(self._outcome(self._correction(fix), repairs=made[fix] == 1))
        return self._place()

    def _least_expected(self, token: int) -> _Fix:
        """Of the corrections to this word and near ones joined to it, pick the lowest ranked."""
        shown, gold = self._derivation, self._gold
        joined = {shown.heads[token - 1], gold.heads[token - 1]} - {0}
        joined |= {*shown.dependents()[token], *gold.dependents()[token]}
        near = sorted((t for t in joined if abs(t - token) <= _NEAR), key=lambda t: abs(t - token))
        ranks: dict[_Fix, int] = {}
        for fix in (fix for word in (token, *near) for fix in self._fixes(word)):
            ranks[fix] = self._rank(fix) or RANKED + 1
            if ranks[fix] > RANKED:
                break
        chosen = max(ranks, key=ranks.__getitem__)
        # The arrow keys go to each word to show its lists, and one key rejoins the guided order.
        path = [fix.token for fix in (*ranks, chosen)]
        self._effort.keystrokes += sum(abs(b - a) for a, b in pairwise(path)) + (path[-1] != token)
        return chosen

    def _place(self) -> bool:
        """Go from the lowest and innermost modifiers outward, since the others may follow."""
        gold, placed = self._gold, set[int]()
        order = sorted(
            (e.attachment.level, abs(t - gold.heads[t - 1]), t)
            for t, e in enumerate(gold.entries, 1)
        )
        while True:
            shown, compact = self._derivation, _compact(self._derivation)
            if not (wrong := _misplaced(compact, _compact(gold))):
                return True
            # A level that no tree shows can keep a pinned modifier from its place.
            wrong = (wrong - placed) or (_misplaced(shown, gold) - placed)
            token = next((token for *_, token in order if token in wrong), None)
            if token is None:
                return False
            placed.add(token)
            self._count(fix := _Fix("placements", token))
            self._take(self._outcome(self._correction(fix)))

    @property
    def _derivation(self) -> Derivation:
        return derive(self._syntax, self._rules)

    def _fixes(self, token: int) -> list[_Fix]:
        shown, right = self._derivation.entry(token), self._gold.entry(token)
        fixes = [_Fix("supertags", token)] * (shown.supertag != right.supertag)
        return fixes + [_Fix("attachments", token)] * (
            shown.attachment.head != right.attachment.head
        )

    def _correction(self, fix: _Fix) -> Correction:
        view = _View(Sentence(self._gold.words, syntax=self._syntax), {"syntax": _IN_PROGRESS})
        token, right, rules = fix.token, self._gold.entry(fix.token), self._rules
        link = right.attachment
        if fix.kind == "supertags":
            correction = correcting.choose_supertag(view, token, right.supertag, rules)
        elif fix.kind == "attachments":
            correction = correcting.choose_head(view, token, link.head, rules)
        else:
            place = link.head, link.address or ()
            correction = correcting.choose_site(view, token, *place, rules, link.level, link.gap)
        return correction.with_passed(self._passed)

    def _outcome(self, correction: Correction, repairs: bool = True) -> Syntax:
        if repairs:
            with suppress(TagStudioError):  # the pin is kept, and the last tree stays
                return correcting.repair(correction, self._parser)[0]
        return correction.stored

    def _take(self, syntax: Syntax) -> None:
        self._syntax, self._passed, self._odds = syntax, set(syntax.passed), None

    def _rank(self, fix: _Fix) -> int | None:
        """Return where the right choice stands among the word's listed alternatives, from 1."""
        if self._odds is None:
            try:
                self._odds = self._parser.weigh(self._syntax)
            except TagStudioError:
                return None
        right, is_head = self._gold.entry(fix.token), fix.kind == "attachments"
        listed = (self._odds.heads if is_head else self._odds.supertags)[fix.token - 1][:RANKED]
        wanted = right.attachment.head if is_head else right.supertag
        return next((rank for rank, (one, _) in enumerate(listed, 1) if one == wanted), None)

    def _count(self, fix: _Fix) -> None:
        self._effort.changes[fix.kind] += 1
        if fix.kind != "supertags":
            self._effort.keystrokes += 2  # H or A, and a letter
        elif self._rank(fix):
            self._effort.keystrokes += 1  # its digit
        else:
            self._effort.keystrokes += 2 + len(self._gold.entry(fix.token).supertag)


def _misplaced(shown: Derivation, gold: Derivation) -> set[int]:
    pairs = enumerate(zip(shown.entries, gold.entries, strict=True), 1)
    return {token for token, (one, other) in pairs if one.attachment != other.attachment}


def _compact(derivation: Derivation) -> Derivation:
    """Close up the unused levels, which no tree shows."""
    links = [entry.attachment for entry in derivation.entries]
    used = {(link.head, link.address, link.level) for link in links if link.level}
    for token, link in enumerate(links, 1):
        level = sum((link.head, link.address, below) in used for below in range(link.level + 1))
        if level != link.level:
            entry = replace(derivation.entry(token), attachment=replace(link, level=level))
            derivation = derivation.with_entry(token, entry)
    return derivation
