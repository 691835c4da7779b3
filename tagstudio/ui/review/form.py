"""Where a search is typed: the pattern, what it is matched in, and the filters."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from tagstudio.analysis.search.hits import Domain
from tagstudio.analysis.search.notation import MAX_LENGTH
from tagstudio.operations.searching import STATUSES, Query
from tagstudio.ui.widgets import button, column, named, row

_DOMAINS: dict[Domain | None, tuple[str, str]] = {  # each one's name, and an example
    None: ("Any pattern", "NP < PP      pattern { V -[nsubj]-> S }      in front of"),
    "words": ("Words", "in * of"),
    "text": ("Regular expression", r"\b(un|in)\w+able\b"),
    "trees": ("Trees (Tregex)", "@VP < (PP=pp <, (IN < with)) !< NP"),
    "dependencies": ("Dependencies (Grew)", "pattern { V -[nsubj]-> S } without { S << V }"),
    "derivations": ("Derivations (Grew)", "pattern { V -[ADJ]-> P; P [pos=IN] }"),
    "roles": ("Roles (Grew)", 'pattern { P [roleset="give.01"]; P -[ARG2]-> X }'),
    "graphs": ("Graphs (Grew)", 'pattern { W [concept="want-01"]; W -[ARG1]-> X }'),
}


class Form(QWidget):
    submitted = Signal()

    def __init__(self, *extras: QWidget) -> None:
        """The extras end the second row."""
        super().__init__()
        self.pattern = named(QLineEdit(maxLength=MAX_LENGTH + 1), "Pattern")
        self.domain, self.status = named(QComboBox(), "Search in"), named(QComboBox(), "Status")
        self.author = named(QComboBox(), "Author")
        self.supertag = named(QLineEdit(placeholderText="Any supertag"), "Supertag")
        self.author.setToolTip("Search this author's analyses, in place of those that you see")
        self.supertag.setToolTip("A whole supertag, or its nodes and features: NP1 PP, passive")
        self.below = named(QSpinBox(prefix="Parser below ", suffix="%"), "Confidence")
        self.below.setRange(0, 100)
        self.below.setSingleStep(10)
        self.below.setSpecialValueText("Any confidence")
        for domain, (name, _) in _DOMAINS.items():
            self.domain.addItem(name, domain)
        self.status.addItem("Any status", None)
        for status in STATUSES:
            self.status.addItem(status.capitalize(), status)
        self.author.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.author.setMaximumWidth(160)
        self.supertag.setMaximumWidth(190)
        self.offer_authors([])
        top = row(self.domain, self.pattern, button("Search", self.submitted.emit))
        filters = row(self.status, self.author, self.supertag, self.below, None, *extras)
        self.setLayout(column(top, filters, margin=6))
        self.setFocusProxy(self.pattern)
        self.domain.currentIndexChanged.connect(self._give_example)
        self._give_example()
        for field in (self.pattern, self.supertag, self.below):
            field.returnPressed.connect(self.submitted)
        for box in (self.status, self.author):
            box.activated.connect(lambda: self.submitted.emit())

    @property
    def query(self) -> Query:
        return Query(
            self.pattern.text(),
            self.domain.currentData(),
            self.status.currentData(),
            self.author.currentData(),
            self.supertag.text().strip() or None,
            self.below.value() or None,
        )

    def show_query(self, query: Query) -> None:
        self.pattern.setText(query.pattern)
        self.supertag.setText(query.supertag or "")
        self.below.setValue(round(query.below or 0))
        for box, value in (
            (self.domain, query.domain),
            (self.status, query.status),
            (self.author, query.author),
        ):
            _choose(box, value)

    def offer_authors(self, authors: Sequence[str]) -> None:
        chosen = self.author.currentData()
        self.author.clear()
        self.author.addItem("Any author", None)
        for author in authors:
            self.author.addItem(author, author)
        _choose(self.author, chosen)

    def _give_example(self) -> None:
        self.pattern.setPlaceholderText(_DOMAINS[self.domain.currentData()][1])


def _choose(box: QComboBox, value: str | None) -> None:
    if value and box.findData(value) < 0:
        box.addItem(value, value)
    box.setCurrentIndex(box.findData(value) if value else 0)
