"""Correcting syntax. A correction is stored at once as a pin, and the parser then repairs."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import EditRefused
from tagstudio.model.supertag import Supertag, read_supertag
from tagstudio.model.syntax import Pin, PinConflict, Syntax
from tagstudio.operations.parsing import default_parser
from tagstudio.plugin.discovery import DEFAULT_PARSER, find_parser
from tagstudio.store import SentenceView
from tagstudio.tag import HeadRules, derive, edits
from tagstudio.tag.wording import quoted

RANKED = 9  # one for each digit key
Ranking = list[list[tuple[Supertag, float]]]


@dataclass(frozen=True, slots=True)
class Correction:
    description: str
    # What the parser repairs. Moved words have no address yet, so that it can place them.
    edited: Syntax
    newest: Pin | None = None

    @property
    def stored(self) -> Syntax:
        """What is saved at once: the edit alone, with its tree if it has one."""
        return edits.settle(self.edited, derive(self.edited))


def choose_supertag(view: SentenceView, token: int, notation: str, rules: HeadRules) -> Correction:
    syntax, derivation = _editable(view, rules)
    supertag = read_supertag(notation)
    if supertag.kind == "name" and syntax.tree is not None:
        raise EditRefused(f'"{notation}" is not a supertag: it must have one anchor ◇.')
    derivation = edits.retag(derivation, token, supertag, rules)
    pin = Pin(token, supertag=supertag)
    edited = replace(syntax, derivation=derivation, pins=edits.with_pin(syntax.pins, pin))
    return Correction(f"Change the supertag of {quoted(derivation, token)}", edited, pin)


def choose_head(view: SentenceView, token: int, head: int, rules: HeadRules) -> Correction:
    syntax, derivation = _editable(view, rules)
    derivation = edits.attach(derivation, token, head, rules)
    pin = Pin(token, head=head)
    edited = replace(syntax, derivation=derivation, pins=edits.with_pin(syntax.pins, pin))
    target = quoted(derivation, head) if head else "the root"
    return Correction(f"Attach {quoted(derivation, token)} to {target}", edited, pin)


def release_pin(view: SentenceView, token: int, rules: HeadRules) -> Correction:
    syntax, derivation = _editable(view, rules)
    pins = tuple(pin for pin in syntax.pins if pin.token != token)
    if pins == syntax.pins:
        raise EditRefused(f"{quoted(derivation, token)} is not pinned.")
    edited = replace(syntax, derivation=derivation, pins=pins)
    return Correction(f"Release the pin on {quoted(derivation, token)}", edited)


def ask_for_repair(view: SentenceView, rules: HeadRules) -> Correction:
    syntax, derivation = _editable(view, rules)
    return Correction("Repair the derivation", replace(syntax, derivation=derivation))


def adjust(
    view: SentenceView, rules: HeadRules, edit: Callable[[Derivation], Derivation]
) -> Syntax:
    """Apply an edit of labels or brackets. It leaves the derivation valid, so needs no repair."""
    syntax, derivation = _editable(view, rules)
    if syntax.unfinished:
        raise EditRefused("This derivation is unfinished. Repair it first.")
    return edits.settle(syntax, edit(derivation))


def repair(correction: Correction) -> tuple[Syntax, list[int]]:
    """Return the repaired syntax, and the words that the parser changed."""
    edited, newest = correction.edited, correction.newest
    corrected = [newest.token] if newest else []
    try:
        repaired = default_parser().repair(edited, corrected)
    except PinConflict as conflict:
        pinned = [pin for pin in conflict.pins if newest and pin.token == newest.token]
        if newest is None or pinned in ([], [newest]):
            raise
        # About one and the same word, the later decision stands.
        pins = (*(pin for pin in edited.pins if pin.token != newest.token), newest)
        repaired = default_parser().repair(replace(edited, pins=pins), corrected)
    changed = edits.differing(derive(edited), derive(repaired))
    return edits.restore(repaired, {*changed, *corrected}), changed


def rank_supertags(words: tuple[str, ...]) -> Ranking:
    return default_parser().rank_supertags(words, RANKED)


def probabilities(derivation: Derivation, ranking: Ranking) -> list[float]:
    """Return how likely the model finds each word's supertag; 0 if it is not among the ranked."""
    pairs = zip(derivation.supertags, ranking, strict=True)
    return [dict(ranked).get(supertag, 0) for supertag, ranked in pairs]


def is_guess(view: SentenceView) -> bool:
    """Whether the syntax shown comes from the bundled parser, and has never been accepted."""
    return not _is_vetted(view) and not (view.sentence.syntax and view.sentence.syntax.baseline)


def _is_vetted(view: SentenceView) -> bool:
    analysis = view.shown["syntax"]
    if analysis.kind == "proposed":
        return analysis.author != find_parser(DEFAULT_PARSER).default_model
    return analysis.kind != "annotated" or analysis.status == "accepted"


def _editable(view: SentenceView, rules: HeadRules) -> tuple[Syntax, Derivation]:
    syntax = view.sentence.syntax
    if syntax is None or not view.bare.words:
        raise EditRefused("This sentence has no derivation to correct. Parse it first.")
    derivation = derive(syntax, rules)
    return replace(syntax, baseline=derivation) if _is_vetted(view) else syntax, derivation
