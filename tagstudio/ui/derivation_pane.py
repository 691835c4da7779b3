"""The upper drawing: supertags and arcs, with what the annotator should notice about them."""

from dataclasses import replace
from functools import cached_property, partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent

from tagstudio.drawing import Notes, Rect, Scene, supertags_scene, words_scene
from tagstudio.drawing.supertags import node_boxes
from tagstudio.model.syntax import AnyPin, Pin, PinConflict
from tagstudio.operations import correcting
from tagstudio.tag import derive
from tagstudio.tag.edits import fault
from tagstudio.tag.sites import Site, sites_for
from tagstudio.tag.wording import describe_pin
from tagstudio.ui.canvas import Canvas, Dragging
from tagstudio.ui.corrector import Corrector
from tagstudio.ui.dragging import Drag
from tagstudio.ui.painting import measure
from tagstudio.ui.previews import Previews
from tagstudio.ui.widgets import Banner, Choice
from tagstudio.ui.zooming import SMALLEST_FIT

_WORDS_AT_MOST, _UNLIMITED = 170, 16_777_215  # heights
_SCROLL_BARS = 16
_RELEASES = 4  # buttons; the other pins of a conflict are marked on their words


class DerivationPane(Canvas):
    sited = Signal(int, object)  # a token, and the Site that it was dropped on
    largest_fit = 1.15  # which leaves room for an edit to make the drawing taller

    def __init__(self, corrector: Corrector, previews: Previews) -> None:
        super().__init__()
        self.setAccessibleName("Supertags and arcs")
        self._corrector, self._previews, self._desk = corrector, previews, corrector.desk
        self.banner = Banner()
        self.is_wanted = True  # false while a layout or a tab takes its room
        self._notes = Notes()
        self._concerned: tuple[int, ...] = ()
        corrector.ranked.connect(self.renote)
        previews.changed.connect(self._preview)

    def show_sentence(self, same: bool) -> None:
        desk, self._concerned = self._desk, ()
        if not self.is_wanted:
            return self.banner.hide()
        if desk.sentence.syntax:
            self.setMinimumHeight(0)
            self.setMaximumHeight(_UNLIMITED)
        self.select(desk.selection, reveal=False)
        return self._draw(self._mark_up(), same)

    def renote(self) -> None:
        """Redraw, if anything that is marked has changed."""
        if self.is_wanted and not (self._desk.is_held or self._previews.shown):
            notes = self._mark_up()
            if notes != self._notes:
                self._draw(notes, same=True)

    def show_scene(self, scene: Scene, keep_view: bool = False) -> None:
        """Keep the view still, unless a fitted drawing has outgrown it and can still shrink."""
        overflows = scene.bounds.height * self.zoom > self.viewport().height()
        shrinks = overflows and self._fitting and self.zoom > SMALLEST_FIT
        super().show_scene(scene, keep_view and not shrinks)

    def concern(self, tokens: tuple[int, ...]) -> None:
        """Mark the words that an explanation blames."""
        self._concerned = tokens
        self.renote()

    def sites(self, token: int) -> dict[Site, Rect]:
        """Return where the nodes are that a word could attach to, the nearest first."""
        derivation = self._desk.derivation
        return {s: self._nodes[s] for s in sites_for(derivation, token)} if derivation else {}

    @cached_property
    def _nodes(self) -> dict[tuple[int, tuple[int, ...]], Rect]:
        assert self.drawing and self._desk.derivation, "only a derivation has nodes"
        return node_boxes(self.drawing, self._desk.derivation)

    def _draw(self, notes: Notes, same: bool) -> None:
        desk, self._notes = self._desk, notes
        vars(self).pop("_nodes", None)
        self.can_attach = desk.derivation is not None
        if desk.derivation:
            self.show_scene(supertags_scene(desk.derivation, measure, notes), same)
        elif desk.sentence.words:
            scene = words_scene(desk.sentence.words, measure, self.width() - _SCROLL_BARS)
            self.setFixedHeight(min(_WORDS_AT_MOST, int(scene.bounds.height) + _SCROLL_BARS))
            self.show_scene(scene, same)
        elif desk.view and desk.view.is_absent:
            self.show_message("Only a colleague, who cut the text differently, has this sentence.")
        elif desk.view:
            self.show_message("This record has no words. Press ↓ for the next sentence.")
        else:
            self.show_message("This project is empty. Import a file, or drop one here.")

    def _preview(self) -> None:
        preview = self._previews.shown
        if not self.is_wanted:
            return
        if preview is None or preview.syntax is None:
            self._draw(self._mark_up(), same=True)
            return
        syntax, self.can_attach = preview.syntax, False
        notes = Notes(changed=preview.changed, pins=syntax.pins, brackets=syntax.brackets)
        self.show_scene(supertags_scene(derive(syntax), measure, notes), keep_view=True)
        if self._previews.pin is None and preview.changed:
            self.select(preview.changed[0])
            self.select(self._desk.selection, reveal=False)

    def _mark_up(self) -> Notes:
        """Say what is wrong in the banner, and return what to mark on the words."""
        desk, corrector, syntax = self._desk, self._corrector, self._desk.sentence.syntax
        if not (desk.view and desk.derivation and syntax):
            self.banner.hide()
            return Notes()
        settled = {*corrector.passed, *(p.token for p in syntax.pins if p.supertag and p.head)}
        doubts = [
            None if token in settled else certainty
            for token, certainty in enumerate(corrector.certainty, 1)
        ]
        return Notes(
            probabilities=doubts if correcting.is_guess(desk.view) else (),
            changed=corrector.changed,
            problems=[*self._explain(syntax.unfinished), *self._concerned],
            passed=tuple(corrector.passed),
            pins=syntax.pins,
            brackets=syntax.brackets,
        )

    def _explain(self, is_unfinished: bool) -> list[int]:
        corrector, trouble = self._corrector, self._corrector.trouble
        if isinstance(trouble, PinConflict):
            releases = [self._release(pin) for pin in trouble.pins[:_RELEASES]]
            self.banner.say(f"{trouble} The last valid tree is kept.", choices=releases)
            return [token for pin in trouble.pins for token in {pin.tokens[0], pin.tokens[-1]}]
        derivation = self._desk.derivation
        is_stuck = is_unfinished and not corrector.is_repairing
        invalid = fault(derivation) if derivation and is_stuck else None
        if invalid is None:
            self.banner.hide()
            return []
        repair = ("Repair", partial(corrector.correct, correcting.ask_for_repair))
        self.banner.say(
            f"Unfinished. {invalid} {trouble or ''}", choices=[] if trouble else [repair]
        )
        return [invalid.token]

    def _release(self, pin: AnyPin) -> Choice:
        words = self._desk.sentence.words
        name = (
            f"“{words[pin.token - 1][:20]}”" if isinstance(pin, Pin) else describe_pin(pin, words)
        )
        return f"Release {name[:32]}", lambda: self._corrector.correct(
            lambda view, rules: correcting.release(view, pin, rules)
        )

    def _drag(self) -> Dragging | None:
        drag = super()._drag()
        return replace(drag, sites=self.sites(drag.token)) if isinstance(drag, Drag) else drag

    def _drop(self, drag: Dragging) -> None:
        if isinstance(drag, Drag) and drag.site:
            self.sited.emit(drag.token, drag.site)
        else:
            super()._drop(drag)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        is_wider = event.size().width() != event.oldSize().width()
        if is_wider and self._desk.sentence.words and not self._desk.derivation:
            self._draw(self._notes, same=False)  # the words wrap anew
