"""The pins on the selected word, or on the whole sentence, each with a button to release it."""

from __future__ import annotations

from functools import partial
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QToolButton, QWidget

from tagstudio.model.syntax import AnyPin
from tagstudio.tag.wording import describe_pin
from tagstudio.ui.widgets import ElidedLabel, column, holding, row

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_FOR_A_WORD, _FOR_A_SENTENCE = 2, 9  # rows


class PinList(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._pins = window, list[AnyPin]()
        self.labels = [ElidedLabel() for _ in range(_FOR_A_SENTENCE)]
        self.buttons = [QToolButton(autoRaise=True) for _ in self.labels]
        self._rows = [holding(row(*pair)) for pair in zip(self.labels, self.buttons, strict=True)]
        for place, button in enumerate(self.buttons):
            button.setText("Release")
            button.clicked.connect(partial(self._release, place))
        self.setLayout(column(*self._rows, spacing=0))

    def refresh(self) -> None:
        desk = self._window.desk
        syntax, token = desk.sentence.syntax, desk.token
        pins = [pin for pin in syntax.all_pins if token in (None, *pin.tokens)] if syntax else []
        self._pins = pins[: _FOR_A_WORD if token else _FOR_A_SENTENCE]
        for pin, text, button in zip(self._pins, self.labels, self.buttons, strict=False):
            described = describe_pin(pin, desk.sentence.words)
            text.setText(f"Pinned: {described}")
            text.setToolTip(f"<qt>{escape(described)}</qt>")
            button.setAccessibleName(f"Release {described}")
        for place, line in enumerate(self._rows):
            line.setVisible(place < len(self._pins))
        self.setVisible(bool(pins))

    def _release(self, place: int, checked: bool = False) -> None:
        self._window.annotate.setFocus()
        self._window.editing.release(self._pins[place])
