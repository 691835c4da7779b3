"""The light and dark looks of the whole application, in the colours of its drawings."""

from functools import cache

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from tagstudio.drawing import DARK, LIGHT, Ink, Palette

_Role = QPalette.ColorRole

# Fusion draws the controls. This only flattens the furniture round them.
_STYLE_SHEET = """
QToolBar {{ border: none; border-bottom: 1px solid {border}; padding: 3px; spacing: 2px; }}
QToolBar::separator {{ background: {border}; width: 1px; margin: 5px; }}
QStatusBar {{ border-top: 1px solid {border}; }}
QStatusBar::item {{ border: none; }}
QSplitter::handle {{ background: {border}; }}
QSplitter::handle:horizontal {{ width: 1px; }}
QSplitter::handle:vertical {{ height: 1px; }}
QSplitter::handle:hover {{ background: {selection}; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {border}; }}
QTabBar {{ qproperty-drawBase: 0; }}
QTabBar::tab {{
    color: {muted}; background: transparent; padding: 6px 12px;
    border: none; border-bottom: 2px solid transparent;
}}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {selection}; }}
QTabBar::tab:disabled {{ color: {border}; }}
QScrollBar {{ background: {paper}; border: none; }}
QScrollBar:vertical {{ width: 11px; }}
QScrollBar:horizontal {{ height: 11px; }}
QScrollBar::handle {{ background: {border}; border-radius: 3px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::handle:hover {{ background: {line}; }}
QScrollBar::handle:disabled {{ background: transparent; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QAbstractScrollArea::corner {{ background: {paper}; border: none; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QMenu {{ background: {paper}; border: 1px solid {line}; padding: 4px; }}
QMenu::item {{ padding: 4px 18px; }}
QMenu::item:selected {{ background: {border}; }}
QMenu::item:disabled {{ color: {line}; }}
QMenu::separator {{ background: {border}; height: 1px; margin: 4px 8px; }}
QToolTip {{ color: {text}; background: {paper}; border: 1px solid {border}; padding: 4px; }}
"""

_DARK_STYLE_SHEET = "Completion {{ border: 1px solid {line}; }}"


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
        app.setStyle("Fusion")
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
            self._app.setPalette(palette, kind)
        sheet = _STYLE_SHEET + (_DARK_STYLE_SHEET if dark else "")
        self._app.setStyleSheet(sheet.format_map({ink.value: colours[ink] for ink in Ink}))


_theme = cache(_Theme)


def _widget_palette(colours: Palette, dark: bool) -> QPalette:
    palette = QPalette(QColor("#323843" if dark else "#fbfcfd"), QColor(colours[Ink.CARD]))
    roles = {
        Ink.TEXT: (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
        Ink.PAPER: (_Role.Base, _Role.ToolTipBase),
        Ink.CARD: (_Role.AlternateBase,),
        Ink.BORDER: (_Role.Mid,),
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
