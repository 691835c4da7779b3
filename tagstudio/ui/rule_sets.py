"""The pane in which DAG rule sets are chosen, edited and saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.operations.transducing import EXAMPLE_RULES, read_rule_text, save_rule_text
from tagstudio.ui.rule_editor import RuleEditor

_FILES = "DAG rules (*.rules *.txt);;All files (*)"
_EXAMPLES = {
    "want-believe": "Want and believe: transducer",
    "want-believe-acceptor": "Want and believe: acceptor",
}
_LINE = Qt.ItemDataRole.UserRole
_Button = QMessageBox.StandardButton


@dataclass(slots=True)
class _RuleSet:
    name: str
    document: QTextDocument
    saved: str
    path: Path | None  # None for a bundled example, which is never written over

    def reset(self, text: str) -> None:
        self.saved = text
        self.document.setPlainText(text)
        self.document.setModified(False)


class RuleSetsPane(QWidget):
    """Choosing another rule set keeps the edits to this one."""

    chosen = Signal()
    edited = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._sets: list[_RuleSet] = []
        self._current = 0
        self.editor = RuleEditor()
        self.chooser = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.chooser.setAccessibleName("Rule set")
        self.chooser.addItem("Open rules…")
        self.save_button = QPushButton("Save as…")
        self.summary = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.summary.setForegroundRole(self.palette().ColorRole.PlaceholderText)
        self.mistakes = QListWidget()
        self.mistakes.setAccessibleName("Mistakes in the rules")
        self.mistakes.setFrameShape(QFrame.Shape.NoFrame)
        self.mistakes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.mistakes.setIconSize(QSize(14, 14))
        self.mistakes.setViewportMargins(10, 4, 10, 4)
        self.mistakes.viewport().setAutoFillBackground(False)
        self.mistakes.hide()

        bar = QHBoxLayout()
        bar.setContentsMargins(12, 6, 12, 6)
        bar.setSpacing(10)
        bar.addWidget(self.chooser)
        bar.addWidget(self.summary, 1)
        bar.addWidget(self.save_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self.editor, 1)
        layout.addWidget(self.mistakes)

        for name, path in EXAMPLE_RULES.items():
            self._add(_EXAMPLES[name], read_rule_text(path), None)
        self._choose(0)
        self.chooser.activated.connect(self._activated)
        self.save_button.clicked.connect(self.save_as)
        self.editor.textChanged.connect(self.edited)
        self.mistakes.itemClicked.connect(self._go_to_mistake)
        self.mistakes.itemActivated.connect(self._go_to_mistake)

    @property
    def text(self) -> str:
        return self.editor.text

    def open_file(self, path: Path) -> None:
        try:
            text = read_rule_text(path)
        except (TagStudioError, OSError) as error:
            self._tell("The rules could not be opened.", error)
            return
        self._choose(self._place_for(path, text))

    def save_as(self) -> bool:
        """Ask for a file and write the rules to it. Say whether that was done."""
        current, text = self._sets[self._current], self.text
        suggestion = str(current.path or "my.rules")
        name, _ = QFileDialog.getSaveFileName(self, "Save rules as", suggestion, _FILES)
        if not name:
            return False
        try:
            save_rule_text(text, Path(name))
        except (TagStudioError, OSError) as error:
            self._tell("The rules could not be saved.", error)
            return False
        current.document.setModified(False)
        if current.path == Path(name):
            current.saved = text
            return True
        # The edits, and their undo history, now belong to the new file.
        index = self._place_for(Path(name), text)
        new = self._sets[index]
        new.document, current.document = current.document, new.document
        current.reset(current.saved)
        self._choose(index)
        return True

    def settle_edits(self) -> bool:
        """Offer to save each edited rule set. Return False if the user cancels."""
        for index, rule_set in enumerate(list(self._sets)):
            if rule_set.document.isModified():
                self._choose(index)
                box = self._message(
                    f'Save your changes to "{rule_set.name}"?',
                    "Rules are kept in files, not in the project.",
                )
                box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
                box.button(_Button.Save).setText("Save as…")
                box.button(_Button.Discard).setText("Discard")
                answer = box.exec()
                if answer != _Button.Discard and not (answer == _Button.Save and self.save_as()):
                    return False
        return True

    def show_findings(self, summary: str, findings: Sequence[FormatError], fatal: bool) -> None:
        """Show what was read, and its mistakes or, if they are not fatal, warnings."""
        self.summary.setText(summary)
        self.editor.mark(finding.line for finding in findings if fatal)
        self.mistakes.clear()
        style = self.style()
        icons = style.StandardPixmap
        icon = style.standardIcon(
            icons.SP_MessageBoxCritical if fatal else icons.SP_MessageBoxWarning
        )
        for finding in findings:
            place = f"Line {finding.line}" if finding.line else "Rules"
            item = QListWidgetItem(icon, f"{place}: {finding.cause}", self.mistakes)
            item.setData(_LINE, finding.line)
        self.mistakes.setVisible(bool(findings))
        if findings:
            rows = min(len(findings), 4)
            self.mistakes.setFixedHeight(rows * self.mistakes.sizeHintForRow(0) + 8)

    def _place_for(self, path: Path, text: str) -> int:
        """List a file's text, in its old place unless that holds unsaved edits."""
        for index, rule_set in enumerate(self._sets):
            if rule_set.path == path and not rule_set.document.isModified():
                rule_set.reset(text)
                return index
        return self._add(path.name, text, path)

    def _add(self, name: str, text: str, path: Path | None) -> int:
        document = self.editor.new_document(text)
        document.modificationChanged.connect(self._show_names)
        self.chooser.insertItem(len(self._sets), name)
        self._sets.append(_RuleSet(name, document, text, path))
        return len(self._sets) - 1

    def _show_names(self) -> None:
        for index, rule_set in enumerate(self._sets):
            edited = " (edited)" if rule_set.document.isModified() else ""
            self.chooser.setItemText(index, rule_set.name + edited)

    def _choose(self, index: int) -> None:
        self._current = index
        self.chooser.setCurrentIndex(index)
        if self.editor.document() is not self._sets[index].document:
            self.editor.show_document(self._sets[index].document)
        self.chosen.emit()

    def _activated(self, index: int) -> None:
        if index < len(self._sets):
            self._choose(index)
            return
        self.chooser.setCurrentIndex(self._current)
        name, _ = QFileDialog.getOpenFileName(self, "Open rules", "", _FILES)
        if name:
            self.open_file(Path(name))

    def _go_to_mistake(self, item: QListWidgetItem) -> None:
        self.editor.go_to(item.data(_LINE))

    def _tell(self, what: str, error: Exception) -> None:
        self._message(what, str(error)).exec()

    def _message(self, text: str, detail: str) -> QMessageBox:
        box = QMessageBox(QMessageBox.Icon.Warning, "Rules", f"{text}\n\n{detail}", parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        return box
