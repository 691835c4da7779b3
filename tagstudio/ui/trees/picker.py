"""Choosing a node of the tree by key."""

from collections.abc import Callable, Sequence
from itertools import product
from string import ascii_lowercase

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from tagstudio.drawing import Target
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.head_picker import KeyCatcher

_SINGLE = 12  # where letters run short, the others start pairs


class NodePicker(KeyCatcher):
    """Every node that can be chosen gets a letter. Typing it, or a click, chooses the node."""

    changed = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._typed = canvas, ""
        self._names: dict[str, Target] = {}
        self._then: Callable[[Target], object] | None = None
        self.prompt = ""

    @property
    def letters(self) -> dict[str, Target]:
        return {name: node for name, node in self._names.items() if name.startswith(self._typed)}

    def begin(
        self, prompt: str, targets: Sequence[Target], then: Callable[[Target], object]
    ) -> None:
        """The first targets get the shortest names."""
        names = list(ascii_lowercase)
        if len(targets) > len(names):
            names[_SINGLE:] = map("".join, product(names[_SINGLE:], ascii_lowercase))
        self._names, self._typed = dict(zip(names, targets, strict=False)), ""
        self.prompt, self._then = prompt, then
        self._canvas.setFocus()
        self._canvas.installEventFilter(self)
        self.changed.emit()

    def end(self, target: Target | None = None) -> None:
        then, is_offered = self._then, target in self._names.values()
        if then:
            self._names, self._then, self.prompt = {}, None, ""
            self._canvas.removeEventFilter(self)
            self.changed.emit()
            if target and is_offered:
                then(target)

    def press(self, event: QKeyEvent) -> None:
        typed = self._typed + event.text().lower()
        if event.key() == Qt.Key.Key_Escape or typed in self._names:
            self.end(self._names.get(typed))
        elif not event.isAutoRepeat():
            self._typed = typed if any(name.startswith(typed) for name in self._names) else ""
            self.changed.emit()
