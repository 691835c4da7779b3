"""The strip above the drawings: which sentence this is, whose analysis, and the main buttons."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QToolBar, QToolButton

from tagstudio.store import Analysis
from tagstudio.ui.annotate import AnnotateWorkspace
from tagstudio.ui.previews import Previews
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import ElidedLabel, holding, label, row

_BUTTONS = {
    "accept": "Accept",
    "flag": "Flag",
    "parse all": "Parse",
    "import": "Import",
    "export": "Export",
}
_LAYOUT = "previous, next, …, accept, flag, |, undo, redo, |, import, parse all, export, |, palette"
_NARROW = 130  # characters; in less room, the buttons' captions give way to the description


class Header(QToolBar):
    def __init__(
        self, workspace: AnnotateWorkspace, previews: Previews, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__(iconSize=QSize(18, 18), movable=False)
        self._can_cycle = actions["next parse"].isEnabled
        self._workspace, self._desk = workspace, workspace.desk
        self._previews, self.description, self.parse = previews, ElidedLabel(), label(muted=True)
        self.parse.setMinimumWidth(self.fontMetrics().horizontalAdvance("parse 8/8"))
        self.arrows = [
            command_button(actions[f"{name} parse"], text, shows_key=False)
            for name, text in (("previous", "‹"), ("next", "›"))
        ]
        self.description.setContentsMargins(8, 0, 8, 0)
        self._captioned: list[QToolButton] = []
        for name in _LAYOUT.split(", "):
            if name == "…":
                self.addWidget(self.description)
                parses = row(self.arrows[0], self.parse, self.arrows[1], spacing=0)
                self._parses = self.addWidget(holding(parses))
            elif name == "|":
                self.addSeparator()
            else:
                button = QToolButton()
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                button.setIconSize(self.iconSize())
                actions[name].setIconText(_BUTTONS.get(name, " "))
                button.setDefaultAction(actions[name])
                button.setAccessibleName(actions[name].text())
                button.setAutoRaise(True)
                if name in _BUTTONS:
                    self._captioned.append(button)
                self.addWidget(button)
        self._desk.shown.connect(self._describe)
        workspace.tabs.currentChanged.connect(self._describe)
        for signal in (previews.changed, workspace.corrector.ranked, actions["next parse"].changed):
            signal.connect(self._count_parses)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < _NARROW * self.fontMetrics().averageCharWidth()
        styles = Qt.ToolButtonStyle
        for button in self._captioned:
            button.setToolButtonStyle(
                styles.ToolButtonIconOnly if is_narrow else styles.ToolButtonTextBesideIcon
            )
        super().resizeEvent(event)

    def _count_parses(self) -> None:
        is_parsed = self._desk.derivation is not None and "syntax" in self._workspace.layers
        self._parses.setVisible(is_parsed and self._can_cycle())
        if self._workspace.corrector.odds:
            self.parse.setText(f"parse {self._previews.parse}/{self._previews.parses}")
        else:
            self.parse.setText("parse 1")

    def _describe(self) -> None:
        view = self._desk.view
        self._count_parses()
        if view is None:
            return self.description.setText("")
        parts = [f"{view.number:,} of {self._desk.count:,}"]
        shown = [each for layer, each in view.shown.items() if layer in self._workspace.layers]
        if view.problem:
            parts.append("cannot be read")
        elif len(shown) == 1:
            parts += [shown[0].status, _source(shown[0])]
        else:
            parts += [
                f"{each.layer} {each.status if each.is_human else each.kind}" for each in shown
            ]
        if view.flagged_blanks & self._workspace.layers:
            parts.append("flagged")
        return self.description.setText("  ·  ".join(parts))


def _source(analysis: Analysis) -> str:
    if analysis.kind == "imported":
        return f"imported from {analysis.author}" if analysis.author else "imported"
    parser, _, model = analysis.author.partition("/")
    return f"{analysis.kind} by {parser if model == parser else analysis.author}"
