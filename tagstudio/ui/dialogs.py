"""The questions that opening, importing and exporting ask. None of them blocks the event loop."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from os.path import expanduser
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QInputDialog,
    QListWidget,
    QRadioButton,
    QWidget,
)

from tagstudio.formats import ReadOptions
from tagstudio.operations.previewing import Preview
from tagstudio.ui.widgets import Banner, column, label, named, row

_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "windows-1252": "Western European (Windows-1252, Latin-1)",
    "macintosh": "Western European (Mac Roman)",
    "windows-1250": "Central European (Windows-1250)",
    "windows-1251": "Cyrillic (Windows-1251)",
    "windows-1255": "Hebrew (Windows-1255)",
    "windows-1256": "Arabic (Windows-1256)",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
    "shift_jis": "Japanese (Shift JIS)",
    "euc-kr": "Korean (EUC-KR)",
    "utf-16le": "Unicode (UTF-16LE)",
}


def ask_text(
    parent: QWidget,
    title: str,
    prompt: str,
    text: str,
    then: Callable[[str], object],
    choices: Sequence[str] = (),
) -> None:
    """Ask for a line of text, or one of some choices. The prompt must not quote users' text."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    dialog.setComboBoxItems(choices)
    dialog.setTextValue(text)
    dialog.resize(420, dialog.sizeHint().height())
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.textValueSelected.connect(then)
    dialog.open()


def choose_files(
    parent: QWidget,
    caption: str,
    mode: QFileDialog.FileMode,
    then: Callable[[list[str]], object],
    folder: Path | str = "",
) -> None:
    dialog = QFileDialog(parent, caption, str(folder))
    dialog.setFileMode(mode)
    dialog.filesSelected.connect(then)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def typed_path(text: str) -> Path:
    """Unlike `Path.expanduser`, this leaves a name such as `~draft.mrg` as it is."""
    return Path(expanduser(text.strip()))  # noqa: PTH111


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.confirm = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.confirm.setDefault(True)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)


class ImportDialog(Dialog):
    """Shows how a file will be read, and lets its owner choose the encoding and the splitting."""

    options_changed = Signal(object)

    def __init__(self, parent: QWidget, file: Path, preview: Preview) -> None:
        super().__init__(parent, f"Import {file.name}", "Import")
        self.options = preview.options
        self.running = QRadioButton("Running text: split it into sentences and words")
        self.lines = QRadioButton("One sentence a line")
        self.tokenized = QRadioButton("One sentence a line, with spaces between its tokens")
        (self.lines if self.options.lines else self.running).setChecked(True)
        self.encoding = named(QComboBox(), "Encoding")
        for name, description in _ENCODINGS.items():
            self.encoding.addItem(description, name)
        self.banner = Banner()
        self.sentences = named(QListWidget(), "Preview")
        self.sentences.setWordWrap(True)
        self.sentences.setSpacing(2)
        self.sentences.setAlternatingRowColors(True)
        self.sentences.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.parse = QCheckBox("Parse the sentences after importing them")
        self.parse.setChecked(True)
        splittings = (self.running, self.lines, self.tokenized)
        self._for_text: tuple[QWidget, ...] = (*splittings, self.parse)
        heading = label("The first sentences, with spaces between their tokens:", muted=True)
        choices = column(*splittings, row(label("Encoding"), self.encoding, None))
        parts = choices, self.banner, heading, self.sentences, row(self.parse, None, self.buttons)
        self.setLayout(column(*parts, margin=16, spacing=10))
        self.resize(720, 520)
        for choice in splittings:
            choice.clicked.connect(self._choose)
        self.encoding.currentIndexChanged.connect(self._choose)
        self.show_preview(preview)

    def _choose(self) -> None:
        self.options = replace(
            self.options,
            encoding=self.encoding.currentData(),
            lines=self.lines.isChecked(),
            tokenized=self.tokenized.isChecked(),
        )
        self.options_changed.emit(self.options)

    def show_preview(self, preview: Preview) -> None:
        if preview.options != self.options:
            return
        self.sentences.clear()
        self.sentences.addItems([f"{n}.  {text}" for n, text in enumerate(preview.sentences, 1)])
        for widget in self._for_text:
            widget.setEnabled(preview.is_text)
        self.confirm.setEnabled(preview.undecodable is None)
        if preview.undecodable:
            self.banner.say(preview.undecodable.partition(", such as --")[0])
        else:
            self.banner.hide()

    @property
    def choices(self) -> tuple[ReadOptions, bool]:
        return self.options, self.parse.isChecked() and self.parse.isEnabled()
