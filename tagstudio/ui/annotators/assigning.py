"""The dialog that deals sentences out to annotators."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox

from tagstudio.model.errors import TagStudioError
from tagstudio.operations import assigning
from tagstudio.operations.annotators import on_project
from tagstudio.operations.portions import read_numbers
from tagstudio.store import Change
from tagstudio.ui.dialogs import Dialog
from tagstudio.ui.widgets import column, label
from tagstudio.ui.worker import Task

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


class AssignDialog(Dialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Assign sentences", "Assign")
        self._window, project = window, window.desk.project
        self._documents = project.documents()
        self.names = QLineEdit(", ".join(project.annotators()), placeholderText="Ada, Bo, Cy")
        self.document = QComboBox()
        self.document.addItems(["All documents", *(each.name[:60] for each in self._documents)])
        self.numbers = QLineEdit(placeholderText="All, or such as 1-200, 350")
        self.overlap = QSpinBox(maximum=100, value=20, singleStep=5, suffix="% of the sentences")
        self.copies = QSpinBox(minimum=2, suffix=" annotators each")
        self.blind = QCheckBox("&Blind: hide other people's work from them")
        self.blind.setChecked(True)
        self.outcome = label(muted=True, wrap=True)
        self.outcome.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        form = QFormLayout()
        form.addRow("A&nnotators", self.names)
        form.addRow("&Document", self.document)
        form.addRow("&Sentences", self.numbers)
        form.addRow("&Overlap", self.overlap)
        form.addRow("&By", self.copies)
        form.addRow("", self.blind)
        self.setLayout(column(form, self.outcome, self.buttons, margin=14, spacing=10))
        self.setMinimumWidth(460)
        for field in (self.names, self.numbers):
            field.textChanged.connect(self._check)
        for box in (self.overlap, self.copies):
            box.valueChanged.connect(self._check)
        self._check()

    def _check(self) -> None:
        """Say what each annotator would get of a hundred sentences, or why they cannot."""
        try:
            if self.numbers.text().strip():
                read_numbers(self.numbers.text(), self._window.desk.count)
            shares = assigning.deal(range(100), *self._terms())
            most = max(map(len, shares.values()))
            text = f"Each gets about {most}% of the chosen sentences that nobody has yet."
        except TagStudioError as error:
            shares, text = {}, str(error)
        self.outcome.setText(text)
        self.confirm.setEnabled(bool(shares))

    def _terms(self) -> tuple[list[str], int, int]:
        names = assigning.clean_names(self.names.text().split(","))
        return names, self.overlap.value() if len(names) > 1 else 0, self.copies.value()

    def accept(self) -> None:
        index = self.document.currentIndex()
        names, overlap, copies = self._terms()
        deal = partial(
            assigning.assign,
            names=names,
            overlap=overlap,
            copies=copies,
            documents=[self._documents[index - 1]] if index else None,
            numbers=self.numbers.text(),
            blind=self.blind.isChecked(),
        )

        change_assignments(self._window, deal, "Assigning sentences")
        super().accept()


def change_assignments(window: MainWindow, change: Callable[..., Change], title: str) -> None:
    """Make a change in the background, since it may be to every sentence of the project."""
    desk = window.desk
    work = partial(on_project, desk.project.path, desk.project.annotator, change)

    def done(made: Change) -> None:
        desk.take(made, made.description)

    window.transfers.worker.run(Task(work, done, desk.refuse, title))
