"""The line where commands are typed, with their completions and their history."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from tagstudio.amr.completion import complete_command
from tagstudio.amr.spelling import stem_of
from tagstudio.model.errors import TagStudioError
from tagstudio.ui.code_edit import fixed_font, leaves_undo_to_the_window
from tagstudio.ui.graphs.adviser import Adviser
from tagstudio.ui.graphs.editor import Editor, Offer
from tagstudio.ui.graphs.highlighting import before
from tagstudio.ui.graphs.rows import ENTER
from tagstudio.ui.graphs.suggestions import Suggestions
from tagstudio.ui.preferences import Preferences
from tagstudio.ui.widgets import Banner

_REMEMBERED = 200


class CommandLine(QLineEdit):
    left = Signal()  # the keyboard should go back to the drawing
    paged = Signal(int)  # to the previous or the next sentence

    def __init__(
        self, editor: Editor, adviser: Adviser, preferences: Preferences, over: QWidget
    ) -> None:
        super().__init__(frame=False)
        self._editor, self._adviser, self._preferences = editor, adviser, preferences
        self.history: list[str] = preferences.get("graph commands", [])
        self._recalled = 0  # how far back in the history
        self._is_prompted = False
        self.setAccessibleName("Graph command")
        self.setFont(fixed_font(self))
        self.setTextMargins(8, 5, 8, 5)
        self.suggestions = Suggestions(over)
        # It floats, so that the picture does not shift when it comes and goes.
        self.refusal = Banner()
        self.refusal.setParent(over)
        self.refusal.setAutoFillBackground(True)
        self._over = over
        self.suggestions.taken.connect(self._complete)
        self.textEdited.connect(self._edited)
        editor.prompted.connect(self.prompt)
        for signal in (adviser.ranked, adviser.read):
            signal.connect(self._suggest_anew)

    def prompt(self, offer: Offer) -> None:
        """Begin a command for the user. Once it has run, the keyboard goes back."""
        self.setFocus()
        self.setText(offer.beginning + offer.old + (offer.ending or ""))
        self.cursorBackward(False, len(offer.ending or ""))
        self.cursorBackward(True, len(offer.old))
        self._is_prompted = True
        self._edited()

    def _edited(self) -> None:
        self._recalled = 0
        self.refusal.hide()
        self._suggest()

    def _suggest_anew(self) -> None:
        is_left_alone = self._recalled or self.suggestions.has_choice or self.refusal.isVisible()
        if self.hasFocus() and not is_left_alone:
            self._suggest()

    def _suggest(self) -> None:
        editor, adviser = self._editor, self._adviser
        start = self.selectionStart() if self.hasSelectedText() else self.cursorPosition()
        line, likely = before(self.text(), start), adviser.likely_concepts()
        if line.startswith("replace concept") and self.hasSelectedText():
            senses = adviser.lexicon.senses([stem_of(self.selectedText())])
            likely = [*(concept for concept, _ in adviser.ranking.concepts), *senses]
        completion = complete_command(line, editor.graph, adviser.lexicon, editor.anchor, likely)
        self.suggestions.offer(completion, self, self.cursorRect())

    def _complete(self, typed: str, suggestion: str) -> None:
        self.insert("")
        self.cursorBackward(True, len(typed))
        is_last = self.selectionEnd() in (-1, len(self.text()))
        self.insert(suggestion + " " * is_last)
        if not is_last:
            self.suggestions.hide()

    def _run(self, if_finished: bool = False) -> None:
        command = self.text().strip()
        if not command:
            self.left.emit()
            return
        try:
            self._editor.run(command)
        except TagStudioError as refusal:
            if not if_finished:
                self._refuse(str(refusal))
            return
        self.suggestions.hide()
        self.history = [*(each for each in self.history if each != command), command][-_REMEMBERED:]
        self._preferences.set("graph commands", self.history)
        self._recalled = 0
        self.setText("")
        if self._is_prompted:
            self.left.emit()

    def _refuse(self, cause: str) -> None:
        self.suggestions.hide()
        self.refusal.say(cause)
        at, width = self.mapTo(self._over, self.rect().topLeft()), self._over.width()
        height = self.refusal.heightForWidth(width)
        self.refusal.setGeometry(0, at.y() - height, width, height)
        self.refusal.raise_()

    def _recall(self, step: int) -> None:
        self._recalled = max(0, min(len(self.history), self._recalled + step))
        self.refusal.hide()
        self.setText(self.history[-self._recalled] if self._recalled else "")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if leaves_undo_to_the_window(event, bool(self.text()), self.isRedoAvailable()):
                return False
            if event.type() == QEvent.Type.KeyPress and self._answers(event):
                return True
        return super().event(event)

    def _answers(self, event: QKeyEvent) -> bool:
        key = event.key()
        if self.suggestions.answers(event):
            if key in ENTER:
                self._run(if_finished=True)
        elif key in ENTER:
            self._run()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            if self._recalled or not self.text():
                self._recall(1 if key == Qt.Key.Key_Up else -1)
        elif key == Qt.Key.Key_Escape:
            self.setText("")
            self.left.emit()
        elif key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.paged.emit(-1 if key == Qt.Key.Key_PageUp else 1)
        else:  # a prompt may have supplied the role's colon already
            return event.text() == ":" and before(self.text(), self.cursorPosition()).endswith(" :")
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._is_prompted = False
        self.suggestions.hide()
        self.refusal.hide()
