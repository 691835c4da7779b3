"""Scenes as PNG and PDF, with or without a display."""

import math
import sys

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QColor, QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from tagstudio.drawing import LIGHT, Ink, Palette, Scene
from tagstudio.model.errors import TagStudioError
from tagstudio.ui.painting import paint_whole, pixel_size

LONGEST_SIDE = 30_000  # pixels; Qt's rasteriser stops at 32,767
MOST_PIXELS = 40_000_000
_LONGEST_PAGE = 14_400  # points, the most that PDF readers must accept
_POINTS_A_PIXEL = 0.75


def start_qt() -> None:
    """Make fonts available where no window is open. This needs no display."""
    if QApplication.instance() is None:
        # On Windows the offscreen platform has no fonts, and the usual one needs no display.
        QApplication(
            ["tagstudio"] + ([] if sys.platform == "win32" else ["-platform", "offscreen"])
        )


def to_image(scene: Scene, palette: Palette = LIGHT, zoom: float = 2) -> QImage:
    """Return a scene on its paper. A huge one is drawn smaller than `zoom` asks."""
    start_qt()
    width, height = scene.bounds.width, scene.bounds.height
    zoom = min(zoom, LONGEST_SIDE / max(width, height), math.sqrt(MOST_PIXELS / (width * height)))
    image = QImage(pixel_size(scene, zoom), QImage.Format.Format_RGB32)
    image.fill(QColor(palette[Ink.PAPER]))
    with QPainter(image) as painter:
        paint_whole(painter, scene, palette, zoom)
    return image


def to_png(scene: Scene, palette: Palette = LIGHT, zoom: float = 2) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    if not writer.write(to_image(scene, palette, zoom)):
        raise TagStudioError(f"The picture could not be made: {writer.errorString()}.")
    return bytes(buffer.data().data())


def to_pdf(scene: Scene, palette: Palette = LIGHT) -> bytes:
    """Return one page, cut to the drawing, with its text as text."""
    start_qt()
    zoom = min(_POINTS_A_PIXEL, _LONGEST_PAGE / max(scene.bounds.width, scene.bounds.height))
    size = pixel_size(scene, zoom)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("TAG Studio")
    writer.setResolution(72)
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(size), QPageSize.Unit.Point, "", exact))
    writer.setPageMargins(QMarginsF())
    painter = QPainter()
    if not painter.begin(writer):
        raise TagStudioError("The PDF could not be made.")
    with painter:
        painter.fillRect(0, 0, size.width(), size.height(), QColor(palette[Ink.PAPER]))
        paint_whole(painter, scene, palette, zoom)
    return bytes(buffer.data().data())
