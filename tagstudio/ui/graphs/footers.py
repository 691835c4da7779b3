"""Lines that other features add under the graph editor."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

# Each builds a widget of fixed height, whose `show_graph` is given every graph shown, or None.
FOOTERS: list[Callable[[MainWindow], Any]] = []
