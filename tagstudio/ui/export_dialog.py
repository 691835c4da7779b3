"""The Export dialog: which sentences, in what format, and whether split into three files."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from tagstudio.model.errors import TagStudioError
from tagstudio.operations.portions import Split, read_numbers
from tagstudio.store import DocumentInfo
from tagstudio.ui.dialogs import Dialog, typed_path
from tagstudio.ui.widgets import Banner, button, column, label, named, row

_FORMATS = {
    "penn": ("Penn brackets", ".mrg"),
    "conllu": ("CoNLL-U", ".conllu"),
    "conllx": ("CoNLL-X", ".conll"),
    "penman": ("PENMAN graphs", ".amr"),
    "umr": ("UMR sentence graphs", ".umr"),
    "derivation": ("TAG derivations, as CoNLL-U", ".conllu"),
    "kasai": ("TAG derivations, in Kasai's columns", ".conll"),
    "propbank": ("Roles and trees, in PropBank's columns", ".gold_conll"),
    "up": ("Roles and dependencies, as Universal Propositions", ".conllu"),
    "jsonl": ("JSON Lines, with every layer", ".jsonl"),
    "text": ("Plain text, without analyses", ".txt"),
}


class ExportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        folder: Path,
        documents: Sequence[DocumentInfo],
        current: int,
        selections: Mapping[str, Collection[int]],
    ) -> None:
        """`selections` are the sentence list's, by their descriptions; the first is preferred."""
        super().__init__(parent, "Export", "Export")
        self._folder, self._documents, self._selections = folder, documents, selections
        self._agreed: list[Path] = []  # files that the user has agreed to replace
        self.document, self.format = QComboBox(), QComboBox()
        for index, document in enumerate(documents):
            self.document.addItem(document.name, index)
        if len(documents) > 1:
            self.document.addItem("All documents", "all")
        for description in selections:
            self.document.addItem(description, description)
        self.document.addItem("By number…", "numbers")
        self.numbers = QLineEdit(placeholderText="1-20, 35, 100-")
        for name, (description, _) in _FORMATS.items():
            self.format.addItem(description, name)
        self.accepted_only = QCheckBox("Accepted sentences only")
        self.splitting = QCheckBox("Split by document into train, dev and test")
        self.shares = named(QLineEdit("80/10/10"), "Shares of train, dev and test")
        self.shares.setFixedWidth(90)
        self.seed = named(QSpinBox(maximum=999_999, prefix="Seed "), "Seed")
        self.path, self.banner = named(QLineEdit(), "File"), Banner()
        self._files = label(muted=True)
        self._files.setWordWrap(True)
        self._lay_out()
        preferred = self.document.findData(next(iter(selections))) if selections else current
        self.document.setCurrentIndex(preferred)
        self.document.currentIndexChanged.connect(self._suggest_format)
        self.format.currentIndexChanged.connect(self._suggest_path)
        self.splitting.toggled.connect(self._toggle_split)
        for field in self.path, self.shares:
            field.textChanged.connect(self._show_split)
        self._suggest_format()

    def _lay_out(self) -> None:
        self._form = form = QFormLayout(verticalSpacing=10)
        form.addRow("Sentences", self.document)
        form.addRow("Numbers", self.numbers)
        form.addRow("Format", self.format)
        form.addRow("File", row(self.path, button("Choose…", self._browse)))
        form.addRow("", self.accepted_only)
        form.addRow("", row(self.splitting, self.shares, self.seed, None))
        form.addRow("", self._files)
        self.setLayout(column(form, self.banner, None, self.buttons, margin=16, spacing=12))
        self.resize(640, self.sizeHint().height())

    @property
    def _chosen(self) -> list[DocumentInfo]:
        choice = self.document.currentData()
        if numbers := set(self._selections.get(choice, ())):
            spans = ((each, range(each.first, each.first + each.size)) for each in self._documents)
            return [each for each, span in spans if not numbers.isdisjoint(span)]
        return [self._documents[choice]] if isinstance(choice, int) else list(self._documents)

    @property
    def out(self) -> Path:
        return self._folder / typed_path(self.path.text())

    @property
    def _split(self) -> Split | None:
        is_wanted = self.splitting.isChecked()
        return Split.read(self.shares.text(), self.seed.value()) if is_wanted else None

    @property
    def _outs(self) -> list[Path]:
        return list(split.files(self.out).values()) if (split := self._split) else [self.out]

    @property
    def choices(self) -> dict[str, Any]:
        choice = self.document.currentData()
        numbers = self._selections.get(choice)
        if choice == "numbers":
            numbers = read_numbers(self.numbers.text(), sum(each.size for each in self._documents))
        return {
            "format": self.format.currentData(),
            "documents": self._chosen,
            "numbers": numbers,
            "status": "accepted" if self.accepted_only.isChecked() else None,
            "split": self._split,
        }

    def _suggest_format(self) -> None:
        self._form.setRowVisible(self.numbers, self.document.currentData() == "numbers")
        formats = {document.layout.format.replace("text", "penn") for document in self._chosen}
        self.format.setCurrentIndex(
            self.format.findData(formats.pop() if len(formats) == 1 else "jsonl")
        )
        self._suggest_path()

    def _suggest_path(self) -> None:
        extension, chosen = _FORMATS[self.format.currentData()][1], self._chosen
        if self.path.isModified() or self._agreed:
            return
        stem = (chosen[0].origin or "typed").partition(".")[0] if len(chosen) == 1 else "all"
        is_partial = self.document.currentData() in ("numbers", *self._selections)
        ending = "selection" if is_partial else "corrected"
        self.path.setText(str(self._folder / f"{stem}-{ending}{extension}"))

    def _toggle_split(self, is_wanted: bool) -> None:
        if is_wanted and isinstance(self.document.currentData(), int) and len(self._documents) > 1:
            self.document.setCurrentIndex(self.document.findData("all"))
        self._show_split()

    def _show_split(self) -> None:
        is_wanted = self.splitting.isChecked()
        for field in self.shares, self.seed:
            field.setEnabled(is_wanted)
        self._form.setRowVisible(self._files, is_wanted)
        try:
            self._files.setText(f"Writes {', '.join(each.name for each in self._outs)}.")
        except TagStudioError as error:
            self._files.setText(str(error))

    def _browse(self) -> None:
        name, _ = QFileDialog.getSaveFileName(self, "Export to", str(self.out))
        if name:
            self.path.setText(name)
            self._agreed = [self.out]  # the file dialog has asked

    def accept(self) -> None:
        try:
            self.choices  # noqa: B018 (reading them checks them)
        except TagStudioError as error:
            return self.banner.say(str(error))
        if self.out.is_dir():
            return self.banner.say("Name a file to write.")
        if there := [each for each in self._outs if each.exists() and each not in self._agreed]:
            self._agreed = self._outs
            names = " and ".join(each.name for each in there)
            ending = ("exists", "it") if len(there) == 1 else ("exist", "them")
            return self.banner.say(
                "{} {}. Press Export again to replace {}.".format(names, *ending)
            )
        return super().accept()
