"""The light and dark looks of the whole application, in the colours of its drawings."""

from functools import cache

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from tagstudio.drawing import DARK, LIGHT, Ink, Palette

_Role = QPalette.ColorRole

# Fusion draws the controls. This only flattens the furniture round them.
# It names roles and never changes: replacing it takes a second in a well-used window.
_STYLE_SHEET = """
QToolBar { border: none; border-bottom: 1px solid palette(mid); padding: 3px; spacing: 2px; }
QToolBar::separator { background: palette(mid); width: 1px; margin: 5px; }
QStatusBar { border-top: 1px solid palette(mid); }
QStatusBar::item { border: none; }
QSplitter::handle { background: palette(mid); }
QSplitter::handle:horizontal { width: 1px; }
QSplitter::handle:vertical { height: 1px; }
QSplitter::handle:hover { background: palette(link); }
QTabWidget::pane { border: none; border-top: 1px solid palette(mid); }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab {
    color: palette(placeholder-text); background: transparent; padding: 6px 12px;
    border: none; border-bottom: 2px solid transparent;
}
QTabBar::tab:hover { color: palette(text); }
QTabBar::tab:selected { color: palette(text); border-bottom-color: palette(link); }
QTabBar::tab:disabled { color: palette(mid); }
QScrollBar { background: palette(base); border: none; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle { background: palette(mid); border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: palette(link-visited); }
QScrollBar::handle:disabled { background: transparent; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QAbstractScrollArea::corner { background: palette(base); border: none; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QMenu { background: palette(base); border: 1px solid palette(link-visited); padding: 4px; }
QMenu::item { padding: 4px 18px; }
QMenu::item:selected { background: palette(mid); }
QMenu::item:disabled { color: palette(link-visited); }
QMenu::separator { background: palette(mid); height: 1px; margin: 4px 8px; }
QToolTip {
    color: palette(text); background: palette(base); border: 1px solid palette(mid); padding: 4px;
}
Completion { border: 1px solid palette(link-visited); }
"""
_AT_ONCE = 150  # hidden widgets that are dressed between two events


def apply(app: QApplication, dark: bool | None = None) -> None:
    """Dress the application. With `dark=None` it follows the system, now and as that changes."""
    _theme(app).choose(dark)


def is_dark(widget: QWidget | None = None) -> bool:
    palette = widget.palette() if widget else QApplication.palette()
    return palette.color(_Role.Base).lightness() < 128


def inks(widget: QWidget | None = None) -> Palette:
    """Return the colours in which to paint scenes just now."""
    return DARK if is_dark(widget) else LIGHT


def colour(ink: Ink, widget: QWidget | None = None) -> QColor:
    return QColor(inks(widget)[ink])


class _Theme(QObject):
    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._app = app
        self._dark: bool | None = None
        self._waiting: list[QWidget] = []
        app.setStyle("Fusion")
        app.setStyleSheet(_STYLE_SHEET)
        app.styleHints().colorSchemeChanged.connect(self._dress)

    def choose(self, dark: bool | None) -> None:
        self._dark = dark
        # Title bars and native dialogs follow this hint.
        schemes = {None: Qt.ColorScheme.Unknown, True: Qt.ColorScheme.Dark}
        self._app.styleHints().setColorScheme(schemes.get(dark, Qt.ColorScheme.Light))
        self._dress()

    def _dress(self) -> None:
        system_is_dark = self._app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if self._dark is None else self._dark
        colours = DARK if dark else LIGHT
        palette = _widget_palette(colours, dark)
        self._app.setPalette(palette)
        if dark:  # Fusion outlines a box in a shade of the window, which a dark ground swallows
            palette.setColor(_Role.Window, QColor(colours[Ink.MUTED]))
        for kind in ("QCheckBox", "QRadioButton"):
            self._app.setPalette(palette, kind)  # type: ignore[arg-type]
        widgets = [
            widget
            for window in self._app.topLevelWidgets()
            if window.parent() is None
            for widget in (window, *window.findChildren(QWidget))
            if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished)
        ]
        self._waiting = sorted(widgets, key=QWidget.isVisible, reverse=True)
        self._polish(sum(map(QWidget.isVisible, widgets)))

    def _polish(self, count: int = _AT_ONCE) -> None:
        """Under a style sheet, a widget takes the application's colours only as it is polished."""
        now, self._waiting = self._waiting[:count], self._waiting[count:]
        for widget in filter(isValid, now):
            style = QWidget.style(widget)
            style.unpolish(widget)
            style.polish(widget)
            QWidget.update(widget)
        if self._waiting:
            QTimer.singleShot(0, self, self._polish)


_theme = cache(_Theme)


def _widget_palette(colours: Palette, dark: bool) -> QPalette:
    palette = QPalette(QColor("#323843" if dark else "#fbfcfd"), QColor(colours[Ink.CARD]))
    roles = {
        Ink.TEXT: (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
        Ink.PAPER: (_Role.Base, _Role.ToolTipBase),
        Ink.CARD: (_Role.AlternateBase,),
        Ink.BORDER: (_Role.Mid,),
        Ink.LINE: (_Role.LinkVisited,),
        Ink.MUTED: (_Role.PlaceholderText,),
        Ink.SELECTION: (_Role.Accent, _Role.Link),
        Ink.PROBLEM: (_Role.BrightText,),
    }
    for ink, painted in roles.items():
        for role in painted:
            palette.setColor(role, QColor(colours[ink]))
    palette.setColor(_Role.Highlight, QColor("#2f5fae" if dark else colours[Ink.SELECTION]))
    palette.setColor(_Role.HighlightedText, QColor("#ffffff"))
    faded = QColor("#667080" if dark else "#a0a8b4")
    for role in roles[Ink.TEXT]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, faded)
    return palette
