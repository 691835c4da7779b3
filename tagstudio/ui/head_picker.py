"""Choosing by key: every word or node on offer gets a letter, and typing it picks that one."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import product

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from tagstudio.drawing import Font, Ink, Panel, Rect, Scene, Sketch, Target
from tagstudio.tag.sites import Site
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure

_FONT, _NODE_FONT = Font(13, bold=True), Font(11, bold=True)
_LETTERS = "abcdefgijklmnopqrstuvwxyz"  # without H, which may have been pressed twice
_SINGLE = 19  # in a long sentence, the other letters start pairs
_HEAD_PROMPT = "Type the new head's letter, or click it. 0 is the root; Esc cancels."
_SITE_PROMPT = "Click the node to attach at, or type its letter. Esc cancels."


def letters_for(token: int, count: int) -> dict[str, int]:
    """Name the other words in reading order. Where letters run short, far ones get two."""
    others = sorted(set(range(1, count + 1)) - {token}, key=lambda other: abs(other - token))
    if len(others) <= len(_LETTERS):
        return dict(zip(_LETTERS, sorted(others), strict=False))
    pairs = ["".join(pair) for pair in product(_LETTERS[_SINGLE:], _LETTERS)]
    near, far = others[:_SINGLE], others[_SINGLE : _SINGLE + len(pairs)]
    return dict(zip([*_LETTERS[:_SINGLE], *pairs], sorted(near) + sorted(far), strict=False))


class KeyCatcher(QObject):
    """As a widget's event filter, it takes every key from the commands until the focus goes."""

    def end(self) -> None:
        raise NotImplementedError

    def press(self, event: QKeyEvent) -> None:
        raise NotImplementedError

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.end()
        elif event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            self.press(event)
            return True
        return False


class HeadPicker(KeyCatcher):
    toggled = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.canvas: Canvas | None = None
        self.prompt = ""
        self.letters: dict[str, int] = {}
        self.site_letters: dict[str, Site] = {}
        self._sites: Mapping[Site, Rect] = {}
        self._take_head: Callable[[int], object] = int
        self._take_site: Callable[[Site], object] = tuple
        self._plain: Scene | None = None
        self._token = self._cursor = self._count = 0
        self._typed = ""

    def begin(
        self,
        canvas: Canvas,
        token: int,
        count: int,
        take: Callable[[int], object] | None = None,
        prompt: str = _HEAD_PROMPT,
    ) -> None:
        """Offer the other words. Without `take`, the canvas reports the pick as it would a drag."""
        self.end()
        self.letters, self.site_letters, self._sites = letters_for(token, count), {}, {}
        self._take_head, self._count = take or partial(canvas.attached.emit, token), count
        self._start(canvas, token, prompt)

    def begin_with_sites(
        self, canvas: Canvas, token: int, sites: Mapping[Site, Rect], take: Callable[[Site], object]
    ) -> None:
        """Offer nodes. The first have letters, and all can be clicked."""
        self.end()
        self.letters, self.site_letters = {}, dict(zip(_LETTERS, sites, strict=False))
        self._sites, self._take_site = sites, take
        self._start(canvas, token, _SITE_PROMPT)

    def _start(self, canvas: Canvas, token: int, prompt: str) -> None:
        self.canvas, self._plain, self.prompt, self._typed = canvas, canvas.drawing, prompt, ""
        self._token = self._cursor = token
        canvas.setFocus()
        for widget in (canvas, canvas.viewport()):
            widget.installEventFilter(self)
        self._draw()
        self.toggled.emit(True)

    def pick(self, head: int) -> None:
        """Take a word. Where nodes are on offer, a word is a miss."""
        is_offered = self.canvas and not self._sites and head != self._token
        canvas, self.canvas = self.canvas, None
        self._restore(canvas)
        if is_offered:
            self._take_head(head)

    def end(self) -> None:
        self.pick(self._token)

    def _pick_site(self, site: Site) -> None:
        self.end()
        self._take_site(site)

    def _restore(self, canvas: Canvas | None) -> None:
        if canvas and self._plain:
            for widget in (canvas, canvas.viewport()):
                widget.removeEventFilter(self)
            canvas.show_scene(self._plain, keep_view=True)
            canvas.select(self._token, reveal=False)
            self.toggled.emit(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            return self._click(event)
        return super().eventFilter(watched, event)

    def _click(self, event: QMouseEvent) -> bool:
        if self.canvas and event.button() == Qt.MouseButton.LeftButton:
            point = self.canvas.mapToScene(event.position().toPoint())
            for site, box in self._sites.items():
                if box.grown(6, 4).holds((point.x(), point.y())):
                    self._pick_site(site)
                    return True
        return False

    def press(self, event: QKeyEvent) -> None:
        key, typed = event.key(), self._typed + event.text().lower()
        if key == Qt.Key.Key_Escape:
            self.end()
        elif self._sites:
            if typed in self.site_letters and not event.isAutoRepeat():  # A may still be held
                self._pick_site(self.site_letters[typed])
        elif key == Qt.Key.Key_0:
            self.pick(0)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.pick(self._cursor)
        elif self.canvas and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = self.canvas.reading_direction * (1 if key == Qt.Key.Key_Right else -1)
            self._cursor = max(1, min(self._count, self._cursor + step))
            self.canvas.select(self._cursor)
        elif typed in self.letters:
            self.pick(self.letters[typed])
        else:
            self._typed = typed if any(name.startswith(typed) for name in self.letters) else ""
            self._draw()

    def _draw(self) -> None:
        if not (self.canvas and self._plain):
            return
        words = {s.target: s.box for s in reversed(self._plain.shapes) if isinstance(s, Panel)}
        sketch = Sketch(measure)
        for name, token in self.letters.items():
            if name.startswith(self._typed) and (word := words.get(Target.of_token(token))):
                x, half = word.centre[0], max(8, sketch.width(name, _FONT) / 2 + 4)
                top = word.top - _FONT.height - 1
                sketch.panel(Rect(x - half, top - 1, x + half, word.top + 1), Ink.SELECTION)
                sketch.text(x, top, name, _FONT, Ink.PAPER)
        for box in self._sites.values():
            sketch.panel(box.grown(2, 0), Ink.SELECTION, Ink.SELECTION, opacity=0.12)
        for name, site in self.site_letters.items():
            x, y, *_ = self._sites[site]
            sketch.panel(Rect(x - 11, y - 11, x + 1, y + 3), Ink.SELECTION, radius=3)
            sketch.text(x - 5, y - 11, name, _NODE_FONT, Ink.PAPER)
        shapes = self._plain.shapes + sketch.scene().shapes
        self.canvas.show_scene(replace(self._plain, shapes=shapes), keep_view=True)
