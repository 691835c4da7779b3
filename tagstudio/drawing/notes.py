"""What the annotator should notice about tokens. Each note has a colour and a shape of its own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tagstudio.drawing.scene import Rect, Target
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import Ink, Stroke
from tagstudio.model.syntax import Bracket, Pin

SURE = 0.9  # a choice at least this probable is not shaded
_BADGE = 13


@dataclass(frozen=True, slots=True)
class Notes:
    """Tokens count from 1. Notes move nothing, so that a drawing stays still as they change."""

    probabilities: Sequence[float | None] = ()  # one a word: amber shade, and a gauge
    pinned: Collection[int] = ()  # a violet pin
    changed: Collection[int] = ()  # a green triangle
    problems: Collection[int] = ()  # a red cross
    passed: Collection[int] = ()  # a grey tick
    pins: Collection[Pin] = ()  # a violet pin on whatever each one fixes
    brackets: Sequence[Bracket] = ()  # pinned, and drawn in violet under the cards

    def pin(self, token: int) -> Pin:
        return next((pin for pin in self.pins if pin.token == token), None) or Pin(token)


def draw_card(sketch: Sketch, card: Rect, token: int, notes: Notes) -> None:
    """Draw the card that a token's supertag lies on, with its notes."""
    target, pin = Target.of_token(token, "supertag"), notes.pin(token)
    noted = {
        Ink.PROBLEM: token in notes.problems,
        Ink.CHANGED: token in notes.changed,
        Ink.PINNED: token in notes.pinned or pin.supertag or pin.keeps_marks,
    }
    badges = [ink for ink, holds in noted.items() if holds]
    outline = badges[0] if badges else None
    probability = notes.probabilities[token - 1] if token <= len(notes.probabilities) else None
    if probability is not None and probability < SURE:
        sketch.panel(card, Ink.DOUBT, outline, 6, 0.07 + 0.23 * (1 - probability), target)
        _draw_gauge(sketch, card, probability)
    else:
        sketch.panel(card, Ink.CARD, outline, 6, target=target)
    for place, ink in enumerate(badges):
        x = card.centre[0] + (place - (len(badges) - 1) / 2) * _BADGE
        draw_badge(sketch, x, card.bottom + 2, ink)
    if token in notes.passed and not badges:
        x, y = card.centre[0], card.bottom + 5
        sketch.path("line", ((x - 4, y), (x - 1, y + 3), (x + 4, y - 3)), Ink.MUTED, Stroke(1.5))


def draw_badge(sketch: Sketch, x: float, y: float, ink: Ink) -> None:
    """Draw a disc with the sign of a pin, a change or a problem."""
    sketch.panel(Rect(x, y, x, y).grown(_BADGE / 2, _BADGE / 2), ink, radius=_BADGE / 2)
    {Ink.PROBLEM: _cross, Ink.CHANGED: _triangle, Ink.PINNED: _pin}[ink](sketch, x, y)


def _draw_gauge(sketch: Sketch, card: Rect, probability: float) -> None:
    track = Rect(card.left + 6, card.top, card.right - 6, card.top + 3)
    sketch.panel(track, Ink.DOUBT, radius=1.5, opacity=0.25)
    filled = track._replace(right=track.left + track.width * probability)
    sketch.panel(filled, Ink.DOUBT, radius=1.5)


def _cross(sketch: Sketch, x: float, y: float) -> None:
    for side in (-2.7, 2.7):
        sketch.path("line", ((x - side, y - 2.7), (x + side, y + 2.7)), Ink.PAPER, Stroke(1.6))


def _triangle(sketch: Sketch, x: float, y: float) -> None:
    sketch.path("area", ((x, y - 4), (x + 3.7, y + 2.6), (x - 3.7, y + 2.6)), Ink.PAPER)


def _pin(sketch: Sketch, x: float, y: float) -> None:
    half = [(2.3, -4.2), (1.5, -1.2), (3.3, 1.2), (0.7, 1.2), (0, 5.4)]
    outline = half + [(-dx, dy) for dx, dy in reversed(half)]
    sketch.path("area", [(x + dx, y + dy) for dx, dy in outline], Ink.PAPER)
