"""Taking a canvas's drawing to a file or the clipboard. It is on white paper in every theme."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from tagstudio.drawing import Scene, to_svg
from tagstudio.drawing.latex import to_latex
from tagstudio.ui import pictures
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.figures import Exhibit
from tagstudio.ui.publishing.part import WAYS
from tagstudio.ui.saving import ask_to_export

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


def add_commands(menu: QMenu, canvas: Canvas) -> None:
    """Offer the commands for this very canvas, which may not have the keyboard."""
    from tagstudio.ui.window import MainWindow

    window: QObject | None = canvas
    while window and not isinstance(window, MainWindow):
        window = window.parent()
    if isinstance(window, MainWindow) and canvas.drawing:
        menu.addSeparator()
        for way, (text, keys) in WAYS.items():
            menu.addAction(text, partial(publish, window, canvas, way)).setShortcut(
                QKeySequence(keys)
            )


def publish(window: MainWindow, canvas: Canvas, way: str) -> None:
    scene, name, say = canvas.drawing, canvas.accessibleName(), window.status.message.setText
    if scene is None:
        return
    with window.desk.attempt():
        if way == "export":
            exhibit = Exhibit(name or "Drawing", lambda _: scene)
            ask_to_export(canvas.window(), window.desk, exhibit, ".svg", say)
        else:
            QApplication.clipboard().setMimeData(_copied(scene, way))
            say(f"Copied {WAYS[way][0].removeprefix('Copy ')}.")


def _copied(scene: Scene, way: str) -> QMimeData:
    """A picture comes in several forms, and the program that it is pasted into takes its pick."""
    data = QMimeData()
    if way == "picture":
        data.setImageData(pictures.to_image(scene))
        data.setData("image/svg+xml", to_svg(scene).encode())
        data.setData("application/pdf", pictures.to_pdf(scene))
    else:
        data.setText(to_latex(scene).snippet if way == "latex" else to_svg(scene))
    return data
