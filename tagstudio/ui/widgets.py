"""Small widgets that show users' text as text, never as markup."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QTableView,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from tagstudio.drawing import Ink
from tagstudio.ui import theme

Choice = tuple[str, Callable[[], object]]
_Part = QWidget | QLayout | None  # None stretches
_Widget = TypeVar("_Widget", bound=QWidget)
_READING_TIME = 5  # seconds


def named(widget: _Widget, name: str) -> _Widget:
    """Give a widget the name that screen readers speak."""
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", *, muted: bool = False, wrap: bool = False, scale: float = 1) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if muted:
        made.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    if scale != 1:
        font = made.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        font.setBold(not muted)
        made.setFont(font)
    return made


def button(text: str, slot: Callable[[], object]) -> QPushButton:
    made = QPushButton(text.replace("&", "&&"), autoDefault=False)
    made.clicked.connect(lambda: slot())
    return made


def row(*parts: _Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: _Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def _filled(layout: QBoxLayout, parts: Sequence[_Part], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def side_by_side(sizes: Mapping[QWidget, int], grows: QWidget | None = None) -> QSplitter:
    """Share the room in these percentages or, if one pane `grows` alone, start at these pixels."""
    return _split(Qt.Orientation.Horizontal, sizes, grows)


def one_above_another(shares: Mapping[QWidget, int]) -> QSplitter:
    return _split(Qt.Orientation.Vertical, shares, None)


def _split(way: Qt.Orientation, sizes: Mapping[QWidget, int], grows: QWidget | None) -> QSplitter:
    splitter = QSplitter(way, childrenCollapsible=False, handleWidth=1)
    splitter.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
    for widget in sizes:
        splitter.addWidget(widget)
    if grows:
        splitter.setStretchFactor(splitter.indexOf(grows), 1)
    splitter.setSizes([size if grows else size * 100 for size in sizes.values()])
    return splitter


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def percentage(probability: float) -> str:
    return f"{probability:.0%}" if probability >= 0.005 else "<1%"


def dress(view: QTableView) -> None:
    """Make a table look and behave like a list."""
    view.setFrameShape(QTableView.Shape.NoFrame)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
    view.setShowGrid(False)
    view.setStyleSheet("QTableView::item, QHeaderView::section { padding: 0 6px; }")
    view.horizontalHeader().setMinimumHeight(view.fontMetrics().height() + 8)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.verticalHeader().hide()
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 6)
    view.horizontalHeader().setStretchLastSection(True)
    view.horizontalHeader().setHighlightSections(False)
    view.horizontalHeader().setDefaultAlignment(
        Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
    )


def message_box(parent: QWidget, title: str, text: str, details: Sequence[object] = ()) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, "", QMessageBox.StandardButton.Ok, parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText("\n".join(map(str, details)))
    box.open()


class ElidedLabel(QLabel):
    """One line that gives way when there is no room, instead of widening the window."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        self.setToolTip("" if text == self.text() else f"<qt>{escape(self.text()[:1000])}</qt>")
        with QPainter(self) as painter:
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)


class Banner(QWidget):
    """A strip with a message, and buttons for what can be done about it."""

    def __init__(self, closable: bool = False) -> None:
        super().__init__()
        self._ink, self._said_at = Ink.PROBLEM, 0.0
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.buttons: list[QPushButton] = []
        self._buttons = row()
        layout = row(self.message, self._buttons)
        layout.setStretch(0, 1)
        layout.setContentsMargins(14, 6, 8, 6)
        if closable:
            close = named(QToolButton(autoRaise=True), "Dismiss")
            close.setText("✕")
            close.clicked.connect(self.hide)
            layout.addWidget(close)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def dismiss(self, problem: bool) -> None:
        """Hide the message only if it is a problem, or only if it is not."""
        if problem == (self._ink is Ink.PROBLEM):
            self.hide()

    def make_way(self) -> None:
        """Go, now that the user is doing something else. News stays long enough to be read."""
        if not self.buttons:
            self.dismiss(problem=True)
            if monotonic() - self._said_at > _READING_TIME:
                self.hide()

    def say(self, text: str, ink: Ink = Ink.PROBLEM, choices: Sequence[Choice] = ()) -> None:
        for old in self.buttons:
            old.hide()
            old.deleteLater()
        self.buttons = [button(*choice) for choice in choices]
        for new in self.buttons:
            new.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._buttons.addWidget(new)
        self._ink, self._said_at = ink, monotonic()
        self.message.setText(text)
        self.show()
        self.update()

    def paintEvent(self, event: QEvent) -> None:
        tint = theme.colour(self._ink, self)
        with QPainter(self) as painter:
            painter.fillRect(0, 0, 4, self.height(), tint)
            tint.setAlphaF(0.13)
            painter.fillRect(self.rect(), tint)
