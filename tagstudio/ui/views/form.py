"""The fields that a view asks for."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFileDialog, QFormLayout, QLineEdit, QWidget

from tagstudio.plugin import Field
from tagstudio.ui.dialogs import choose_files
from tagstudio.ui.widgets import button, label, named, row

_BETWEEN_FILES = " | "
_MODES = {
    "file": QFileDialog.FileMode.ExistingFile,
    "files": QFileDialog.FileMode.ExistingFiles,
    "folder": QFileDialog.FileMode.Directory,
    "new folder": QFileDialog.FileMode.Directory,
}


class Form(QWidget):
    """Choices share the last line, since they are short."""

    edited = Signal()
    submitted = Signal()
    chosen = Signal()

    def __init__(self, fields: Sequence[Field]) -> None:
        super().__init__()
        self._fields, self.inputs = fields, dict[str, QLineEdit | QComboBox]()
        layout, choices = QFormLayout(self), []
        layout.setContentsMargins(8, 6, 8, 2)
        layout.setVerticalSpacing(4)
        for field in fields:
            if field.kind == "choice":
                choices += [label(field.label), self._choice(field)]
            elif field.kind == "text":
                layout.addRow(label(field.label), self._line(field))
            else:
                browse = button("Choose…", partial(self._browse, field))
                parts = self._line(field), named(browse, f"Choose {field.label}")
                layout.addRow(label(field.label), row(*parts))
        if choices:
            layout.addRow(choices[0], row(*choices[1:], None, spacing=8))
        self.fill({})

    def _line(self, field: Field) -> QLineEdit:
        line = self.inputs[field.name] = named(QLineEdit(placeholderText=field.hint), field.label)
        line.editingFinished.connect(self.edited)
        line.returnPressed.connect(self.submitted)
        return line

    def _choice(self, field: Field) -> QComboBox:
        box = self.inputs[field.name] = named(QComboBox(), field.label)
        box.addItems(field.options)
        box.activated.connect(self.edited)
        box.activated.connect(self.chosen)
        return box

    def _browse(self, field: Field) -> None:
        choose_files(self, field.label, _MODES[field.kind], partial(self._take_files, field))

    def _take_files(self, field: Field, names: list[str]) -> None:
        self.fill(self.texts | {field.name: _BETWEEN_FILES.join(names)})
        self.edited.emit()
        self.chosen.emit()

    @property
    def texts(self) -> dict[str, str]:
        return {
            name: each.text() if isinstance(each, QLineEdit) else each.currentText()
            for name, each in self.inputs.items()
        }

    @property
    def values(self) -> dict[str, object]:
        values: dict[str, object] = {}
        for field in self._fields:
            text = self.texts[field.name].strip()
            values[field.name] = (
                text.split(_BETWEEN_FILES) if text and field.kind == "files" else text
            )
        return values

    def fill(self, texts: Mapping[str, str]) -> None:
        for field in self._fields:
            text, widget = texts.get(field.name, field.default), self.inputs[field.name]
            if isinstance(widget, QLineEdit):
                widget.setText(text)
                widget.setCursorPosition(0)
            else:
                widget.setCurrentText(text)
