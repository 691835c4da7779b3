"""A text field for PENMAN: it indents, completes, matches brackets and marks things in place."""

from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QToolTip, QWidget

from tagstudio.amr.completion import complete_text
from tagstudio.amr.lexicon import Lexicon
from tagstudio.amr.spans import Span, spans_of
from tagstudio.drawing import Ink
from tagstudio.ui import theme
from tagstudio.ui.code_edit import CodeEdit, leaves_undo_to_the_window
from tagstudio.ui.graphs.highlighting import Highlighter, before, qt_positions
from tagstudio.ui.graphs.rows import ENTER
from tagstudio.ui.graphs.suggestions import Suggestions

INDENT = 3


class Mistake(NamedTuple):
    start: int
    end: int
    message: str


def _shared(one: str, other: str) -> int:
    """Count the characters that two texts begin with alike."""
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


class PenmanEdit(CodeEdit):
    left = Signal()  # by Escape
    blurred = Signal()

    def __init__(self, lexicon: Callable[[], Lexicon], over: QWidget) -> None:
        super().__init__("PENMAN text")
        self._lexicon = lexicon
        self.mistakes: Sequence[Mistake] = ()
        self.lit: Sequence[Span] = ()
        self._read: tuple[str, list[Span]] = "", []
        self._highlighter = Highlighter(self)
        self.suggestions = Suggestions(over)
        self.suggestions.taken.connect(self._complete)
        self.cursorPositionChanged.connect(self.decorate)

    @property
    def spans(self) -> list[Span]:
        if (text := self.text) != self._read[0]:
            self._read = text, list(spans_of(text))
        return self._read[1]

    @property
    def index(self) -> int:
        """Where the cursor is in `text`."""
        return len(before(self.text, self.textCursor().position()))

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        text, cursor = self.text, QTextCursor(self.document())
        position = qt_positions(text)
        cursor.setPosition(position(min(start, len(text))))
        cursor.setPosition(position(min(end, len(text))), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def rewrite(self, new: str) -> None:
        """Replace only what differs, so that the view stays and few lines are coloured anew."""
        old = self.text
        start = _shared(old, new)
        tail = _shared(old[start:][::-1], new[start:][::-1])
        self.cursor_over(start, len(old) - tail).insertText(new[start : len(new) - tail])
        self.document().clearUndoRedoStacks()

    def matched_brackets(self) -> list[Span]:
        """Return the bracket at the cursor, and its partner if it has one."""
        index, brackets = self.index, [span for span in self.spans if span.kind == "bracket"]
        at = next((span for span in brackets if index in (span.start, span.end)), None)
        if at is None or at.node is None:
            return [at] if at else []
        return [span for span in brackets if span.node == at.node]

    def decorate(self) -> None:
        self.mark(self.marked)

    def decorations(self) -> list[QTextEdit.ExtraSelection]:
        brackets = self.matched_brackets() if self.hasFocus() else []
        tints = [(span, Ink.SELECTION) for span in self.lit]
        tints += [(span, Ink.CHANGED if len(brackets) == 2 else Ink.PROBLEM) for span in brackets]
        selections = []
        for span, ink in tints:
            selections.append(selection := QTextEdit.ExtraSelection())
            selection.cursor, tint = self.cursor_over(span.start, span.end), theme.colour(ink, self)
            tint.setAlphaF(0.25)
            selection.format.setBackground(tint)
        for start, end, _ in self.mistakes:
            selections.append(selection := QTextEdit.ExtraSelection())
            selection.cursor = self.cursor_over(start, end)
            selection.format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            selection.format.setUnderlineColor(theme.colour(Ink.PROBLEM, self))
        return selections

    def _suggest(self) -> None:
        text, index = self.text, self.index
        completion = complete_text(text[:index], self._lexicon(), text[index:])
        self.suggestions.offer(completion, self.viewport(), self.cursorRect())

    def _complete(self, typed: str, suggestion: str) -> None:
        index = self.index
        end = next((span.end for span in self.spans if span.start < index < span.end), index)
        self.setTextCursor(self.cursor_over(index - len(typed), end))
        self.insertPlainText(suggestion)

    def _break_line(self) -> None:
        index = self.index
        brackets = [s.text for s in self.spans if s.kind == "bracket" and s.end <= index]
        self.insertPlainText("\n" + " " * INDENT * (brackets.count("(") - brackets.count(")")))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            steps = self.document().isUndoAvailable(), self.document().isRedoAvailable()
            if leaves_undo_to_the_window(event, *steps):
                return False
            if event.type() == QEvent.Type.KeyPress and self.suggestions.answers(event):
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        was_offering = self.suggestions.isVisible()
        self.suggestions.hide()
        if event.key() == Qt.Key.Key_Escape:
            if not was_offering:
                self.left.emit()
        elif event.key() in ENTER and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._break_line()
        else:
            super().keyPressEvent(event)
            is_typing = event.text().isprintable() and event.text().strip()
            if is_typing or (was_offering and event.key() == Qt.Key.Key_Backspace):
                self._suggest()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            index = len(before(self.text, self.cursorForPosition(event.pos()).position()))
            said = [
                escape(each.message) for each in self.mistakes if each.start <= index <= each.end
            ]
            QToolTip.showText(event.globalPos(), f"<qt>{'<br>'.join(said)}</qt>" if said else "")
            return True
        if event.type() == QEvent.Type.MouseButtonPress:
            self.suggestions.hide()
        return super().viewportEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.suggestions.hide()
        self.decorate()
        self.blurred.emit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._highlighter.rehighlight()
