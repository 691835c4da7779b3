"""Correcting syntax. A correction is stored at once as a pin, and the parser then repairs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, Self

from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import EditRefused
from tagstudio.model.sentence import Layer, Sentence
from tagstudio.model.supertag import Address, format_address, read_supertag
from tagstudio.model.syntax import AnyPin, Bracket, Pin, PinConflict, Syntax
from tagstudio.operations.parsing import default_parser
from tagstudio.plugin import Parser
from tagstudio.plugin.discovery import DEFAULT_PARSER
from tagstudio.store.views import Analysis
from tagstudio.tag import HeadRules, bracketing, derive, edits, pinning, pins
from tagstudio.tag.guiding import next_to_check as next_to_check
from tagstudio.tag.odds import RANKED as RANKED
from tagstudio.tag.wording import describe_pin, quoted


class Shown(Protocol):
    """What a correction starts from: a project's SentenceView, or a simulated one."""

    @property
    def sentence(self) -> Sentence: ...

    @property
    def shown(self) -> dict[Layer, Analysis]: ...


@dataclass(frozen=True, slots=True)
class Correction:
    description: str
    # What the parser repairs. Moved words have no address yet, so that it can place them.
    edited: Syntax
    newest: Pin | None = None
    touched: tuple[int, ...] = ()  # the words whose supertag or head the edit itself changed

    @property
    def stored(self) -> Syntax:
        """What is saved at once: the edit alone, with its tree if it has one."""
        return edits.settle(self.edited, derive(self.edited))

    def with_passed(self, tokens: Iterable[int]) -> Self:
        """Confirm the words that the annotator has gone past, but for those being corrected."""
        passed = set(tokens) - set(self.touched)
        return replace(self, edited=replace(self.edited, passed=tuple(sorted(passed))))


def choose_supertag(view: Shown, token: int, notation: str, rules: HeadRules) -> Correction:
    syntax, old = _editable(view, rules)
    supertag = read_supertag(notation)
    if supertag.kind == "name" and syntax.tree is not None:
        raise EditRefused(f'"{notation}" is not a supertag: it must have one anchor ◇.')
    new = edits.retag(old, token, supertag, rules)
    description = f"Change the supertag of {quoted(new, token)}"
    return _pinned(description, syntax, new, Pin(token, supertag=supertag))


def choose_head(view: Shown, token: int, head: int, rules: HeadRules) -> Correction:
    syntax, old = _editable(view, rules)
    new = edits.attach(old, token, head, rules)
    target = quoted(new, head) if head else "the root"
    return _pinned(f"Attach {quoted(new, token)} to {target}", syntax, new, Pin(token, head=head))


def choose_site(
    view: Shown,
    token: int,
    head: int,
    address: Address,
    rules: HeadRules,
    level: int | None = None,
    gap: int | None = None,
) -> Correction:
    """Attach a word at one node of its head's supertag."""
    syntax, old = _editable(view, rules)
    pin = Pin(token, head=head, address=address, level=level, gap=gap)
    new = pinning.attach_at(old, pin, rules)
    where = f"{quoted(new, head)} at {format_address(address)}"
    return _pinned(f"Attach {quoted(new, token)} to {where}", syntax, new, pin)


def choose_tag(view: Shown, token: int, tag: str, rules: HeadRules) -> Correction:
    """Pin a part of speech. If the supertag does not allow it, the repair finds one that does."""
    syntax, old = _editable(view, rules)
    new = pinning.with_anchor(old, token, tag, rules)
    new = bracketing.set_tag(new, token, tag, rules)
    return _pinned(f"Tag {quoted(new, token)} as {tag}", syntax, new, Pin(token, tag=tag))


def choose_bracket(view: Shown, bracket: Bracket, rules: HeadRules) -> Correction:
    """Pin a bracket, and leave it to the repair to make or remove it."""
    syntax, derivation = _editable(view, rules)
    pinning.check(bracket, len(derivation.entries))
    older = (b for b in syntax.brackets if not pinning.overrules(bracket, b))
    edited = replace(syntax, brackets=(*older, bracket))
    return Correction(f"Pin {describe_pin(bracket, derivation.words)}", edited)


def choose_parse(view: Shown, chosen: Syntax, rules: HeadRules) -> Correction:
    """Take another whole parse, pinning the words in which it differs."""
    (syntax, old), new = _editable(view, rules), derive(chosen, rules)
    edited, differing = pinning.redrawn(syntax, new), edits.differing(old, new)
    for token in differing:
        edited = replace(edited, pins=pins.with_pin(edited.pins, pins.choice_pin(new, token)))
    return Correction("Choose another parse", edited, touched=tuple(differing))


def redraw(
    view: Shown,
    rules: HeadRules,
    derivation: Derivation,
    description: str,
    brackets: Sequence[Bracket] = (),
) -> Correction:
    """Take the derivation of an edited tree, with the brackets that the edit made or removed."""
    syntax, old = _editable(view, rules)
    edited = pinning.redrawn(replace(syntax, brackets=(*syntax.brackets, *brackets)), derivation)
    edited = pinning.with_labels_pinned(edited, old)
    return Correction(description, edited, touched=tuple(edits.differing(old, derivation)))


def release_pin(view: Shown, token: int, rules: HeadRules) -> Correction:
    syntax, derivation = _editable(view, rules)
    if pin := next((pin for pin in syntax.pins if pin.token == token), None):
        return release(view, pin, rules)
    raise EditRefused(f"{quoted(derivation, token)} is not pinned.")


def release(view: Shown, pin: AnyPin, rules: HeadRules) -> Correction:
    syntax, derivation = _editable(view, rules)
    if isinstance(pin, Bracket):
        edited = replace(syntax, brackets=tuple(b for b in syntax.brackets if b != pin))
        return Correction(f"Release {describe_pin(pin, derivation.words)}", edited)
    edited = replace(syntax, pins=tuple(p for p in syntax.pins if p.token != pin.token))
    description = f"Release the pin on {quoted(derivation, pin.token)}"
    return Correction(description, edited, touched=(pin.token,)).with_passed(syntax.passed)


def ask_for_repair(view: Shown, rules: HeadRules) -> Correction:
    return Correction("Repair the derivation", _editable(view, rules)[0])


def adjust(view: Shown, rules: HeadRules, edit: Callable[[Derivation], Derivation]) -> Syntax:
    """Apply and pin an edit of labels or placements. It stays valid, so needs no repair."""
    syntax, old = _editable(view, rules)
    if syntax.unfinished:
        raise EditRefused("This derivation is unfinished. Repair it first.")
    edited = pinning.redrawn(syntax, edit(old))
    return pinning.with_placements_pinned(pinning.with_labels_pinned(edited, old), old)


def repair(correction: Correction, parser: Parser | None = None) -> tuple[Syntax, list[int]]:
    """Return the repaired syntax, and the words that the parser changed."""
    edited, newest, parser = correction.edited, correction.newest, parser or default_parser()
    corrected = [newest.token] if newest else []
    try:
        repaired = parser.repair(edited, corrected)
    except PinConflict as conflict:
        same = [pin for pin in conflict.pins if isinstance(pin, Pin) and pin.token in corrected]
        if newest is None or same in ([], [newest]):
            raise
        # About one and the same word, the later decision stands.
        others = (pin for pin in edited.pins if pin.token != newest.token)
        alone = replace(newest, keeps_marks=same[0].keeps_marks)
        repaired = parser.repair(replace(edited, pins=(*others, alone)), corrected)
    changed = edits.differing(derive(edited), derive(repaired))
    passed = tuple(token for token in edited.passed if token not in changed)
    repaired = pinning.restored(replace(repaired, passed=passed), {*changed, *corrected})
    return repaired, changed


def is_guess(view: Shown) -> bool:
    """Whether the syntax shown comes from the bundled parser, and has never been accepted."""
    return not _is_vetted(view) and not (view.sentence.syntax and view.sentence.syntax.baseline)


def _is_vetted(view: Shown) -> bool:
    analysis = view.shown["syntax"]
    if analysis.kind == "proposed":
        return not analysis.author.startswith(f"{DEFAULT_PARSER}/")
    return analysis.kind != "annotated" or analysis.status == "accepted"


def _editable(view: Shown, rules: HeadRules) -> tuple[Syntax, Derivation]:
    syntax = view.sentence.syntax
    if syntax is None or not view.sentence.words:
        raise EditRefused("This sentence has no derivation to correct. Parse it first.")
    derivation = derive(syntax, rules)
    baseline = derivation if _is_vetted(view) else syntax.baseline
    return replace(syntax, derivation=derivation, baseline=baseline), derivation


def _pinned(description: str, syntax: Syntax, derivation: Derivation, pin: Pin) -> Correction:
    every = pins.with_pin(pins.following(syntax.pins, derivation), pin)
    touched = {pin.token, *edits.differing(derive(syntax), derivation)}
    edited = replace(syntax, derivation=derivation, pins=every)
    return Correction(description, edited, pin, tuple(touched)).with_passed(syntax.passed)
