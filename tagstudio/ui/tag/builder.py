"""The tool that makes a new supertag by editing its tree, with the repair previewed above."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QPalette
from PySide6.QtWidgets import QGridLayout, QLineEdit, QToolButton, QWidget

from tagstudio.drawing import Ink, Target
from tagstudio.drawing.elementary import editable_scene
from tagstudio.model.errors import EditRefused, TagStudioError
from tagstudio.model.supertag import Node, NodeKind, Side, Supertag, read_node, with_marks
from tagstudio.tag.building import Sapling
from tagstudio.tag.properties import features
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.editing import supertag_edit
from tagstudio.ui.painting import measure
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import ElidedLabel, column, holding, label, named, row

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_BUTTONS = (
    (("before", "Add before"), ("after", "Add after")),
    (("wrap", "Add above"), ("relabel", "Relabel")),
    (("remove", "Remove"), ("unwrap", "Unbracket")),
    (("slot", "Slot ↓"), ("foot", "Foot")),
    (("empty", "Empty ε"), ("co-anchor", "Co-anchor ◆")),
    (("premodifier", "Premodifier"), ("postmodifier", "Postmodifier")),
    (("initial", "Initial tree"), ("undo", "Undo")),
)
_SISTERS = ("NP1", "NP2", "S1", "SBAR1", "PP(IN◆ NP1)", "PRT(RP◆)", "NP(ε)")
_PHRASES = ("S", "VP", "NP", "PP", "SBAR", "ADJP", "ADVP")
_KEYS = "Arrows select  ·  Shift+← → move  ·  0–4 set the role  ·  N types the notation"


class Builder(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._desk, self._tools = window, window.desk, window.annotate.tools
        self.sapling, self._past = Sapling(Node("")), list[Sapling]()
        self._answer: Callable[[Sapling, str], Sapling] | None = None
        self.canvas = named(Canvas(), "Supertag being built")
        self.canvas.largest_fit = 1.8
        self.field, self._question, self.hint = _Field(self), label(), ElidedLabel()
        self.suggestions = [QToolButton() for _ in _SISTERS]
        self._lay_out()
        self.canvas.clicked.connect(self._click)
        self.canvas.double_clicked.connect(lambda: window.commands["build relabel"].trigger())
        window.keys.listen(self.canvas, only="Builder")
        window.previews.changed.connect(self._describe)

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setSpacing(0)
        for line, pair in enumerate(_BUTTONS):
            for place, (name, text) in enumerate(pair):
                button = command_button(self._window.commands[f"build {name}"], text)
                grid.addWidget(button, line, place, Qt.AlignmentFlag.AlignLeft)
        for suggestion, text in zip(self.suggestions, _SISTERS, strict=True):
            suggestion.setText(text)
            suggestion.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            suggestion.clicked.connect(
                lambda *_, chosen=suggestion: self.answer(chosen.text().replace("&&", "&"))
            )
        self.hint.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self._asking = holding(row(self._question, self.field, *self.suggestions, spacing=3))
        footer = holding(row(self.hint, self._asking))
        footer.setContentsMargins(10, 0, 6, 0)
        footer.setFixedHeight(self.field.sizeHint().height() + 8)
        self.setLayout(column(row(self.canvas, column(grid, None, margin=6)), footer, spacing=0))
        self.setFocusProxy(self.canvas)

    def begin(self) -> None:
        """Start from the alternative that is being previewed, or else from the word's own."""
        entry = self._window.editing.derivation().entry(self._desk.selected_token())
        pin = self._window.previews.pin
        self._tools.open("Builder")
        self._desk.is_held = True
        self.start_from(Supertag(pin.supertag) if pin and pin.supertag else entry.supertag)
        self._past.clear()

    def start_from(self, supertag: Supertag) -> None:
        sapling = Sapling(supertag.root, supertag.anchor_address)
        if supertag.kind in ("coanchor", "name"):
            pos = self._window.editing.derivation().entry(self._desk.selected_token()).pos
            sapling = Sapling(Node(self._desk.rules.anchor_class(pos), NodeKind.ANCHOR))
        self.change(lambda _: sapling)
        self._preview()

    def change(self, edit: Callable[[Sapling], Sapling]) -> None:
        old, self.sapling = self.sapling, edit(self.sapling)
        self.stop_asking()
        self._draw()
        if old.root != self.sapling.root:
            self._past.append(old)
            self._preview()

    def undo(self) -> None:
        if not self._past:
            raise EditRefused("This is the tree that you started from.")
        self.sapling = self._past.pop()
        self.stop_asking()
        self._draw()
        self._preview()

    def use(self) -> None:
        edit = supertag_edit(self._desk.selected_token(), self.sapling.supertag)
        self._window.corrector.correct(edit)

    def ask_to_add(self, side: Side) -> None:
        self._ask("Add", "", _SISTERS, partial(Sapling.add, side=side))

    def ask_to_wrap(self) -> None:
        self._ask("Phrase above", "", _PHRASES, Sapling.wrap)

    def ask_to_relabel(self) -> None:
        node = self.sapling.node
        self._ask("Label", node.label.removesuffix(node.kind), _PHRASES, Sapling.relabel)

    def ask_for_host(self, side: Side) -> None:
        question = f"Modifies the {'next' if side == 'left' else 'preceding'}"
        self._ask(
            question, self.sapling.root.category, _PHRASES, partial(Sapling.modifying, side=side)
        )

    def ask_for_notation(self) -> None:
        def read(_: Sapling, text: str) -> Sapling:
            return Sapling(read_node(with_marks(text)))

        self._ask("Notation", str(self.sapling.root), (), read)

    def answer(self, text: str) -> None:
        with self._desk.attempt():
            if answer := self._answer:
                self.change(lambda sapling: answer(sapling, text) if text.strip() else sapling)

    def stop_asking(self) -> None:
        self._answer = None
        self.canvas.setFocus()
        self._asking.hide()
        self.hint.show()
        self._window.notice.dismiss(problem=True)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._desk.is_held = False

    def _ask(
        self,
        question: str,
        text: str,
        suggested: Sequence[str],
        answer: Callable[[Sapling, str], Sapling],
    ) -> None:
        self._answer = answer
        self._question.setText(question)
        for place, button in enumerate(self.suggestions):
            button.setText(suggested[place].replace("&", "&&") if suggested else "")
            button.setVisible(bool(suggested))
        self.hint.hide()
        self._asking.show()
        self.field.setText(text)
        self.field.selectAll()
        self.field.setFocus()

    def _draw(self) -> None:
        word = self._desk.sentence.words[self._desk.selected_token() - 1]
        self.canvas.select(Target("node", self.sapling.at), reveal=False)
        self.canvas.show_scene(editable_scene(self.sapling.root, measure, word))
        self.hint.setText(_KEYS)

    def _preview(self) -> None:
        try:
            supertag = self.sapling.supertag
        except TagStudioError:
            self._window.previews.end()
        else:
            edit = supertag_edit(self._desk.selected_token(), supertag)
            self._window.previews.point_at(edit, f"{supertag}  ·  {', '.join(features(supertag))}")
        self._describe()

    def _describe(self) -> None:
        if self._tools.name != "Builder":
            return
        try:
            text, ink = str(self.sapling.supertag), Ink.SELECTION
        except TagStudioError as error:
            text, ink = str(error), Ink.DOUBT
        if preview := self._window.previews.shown:
            text, ink = preview.title, ink if preview.syntax else Ink.DOUBT
        self._tools.prompt.say(text, [("build use", "Use it"), ("build end", "Cancel")], ink)

    def _click(self, target: Target | None) -> None:
        if target and isinstance(at := target.key, tuple):
            self.change(lambda sapling: Sapling(sapling.root, at))


class _Field(QLineEdit):
    def __init__(self, builder: Builder) -> None:
        super().__init__()
        self._builder = builder
        self.setAccessibleName("Label or notation")
        self.setToolTip("Type ! for ↓, @ for ◇, + for ◆ and ~ for ε. A bare leaf is a slot.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._builder.stop_asking()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._builder.answer(self.text())
        else:
            super().keyPressEvent(event)
