"""Scenes on a QPainter. A QGuiApplication must exist before anything here is called."""

import math
from collections.abc import Container
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
)

from tagstudio.drawing import Font, Ink, Palette, Panel, Path, Rect, Scene, Stroke, Target, Text

_SERIFS = ["Charter", "Georgia", "Noto Serif", "DejaVu Serif"]
_HALO = Stroke(6)
_SELECTED_OUTLINE = Stroke(1.5)
_OUTLINE = Stroke(1)


@lru_cache(maxsize=32_768)
def measure(text: str, font: Font) -> float:
    """Return the width of text as Qt paints it."""
    return _metrics(font).horizontalAdvance(text)


def paint(
    painter: QPainter,
    scene: Scene,
    palette: Palette,
    lit: Container[Target] = (),
    visible: Rect | None = None,
) -> None:
    """Paint the shapes that reach into `visible`, highlighting those whose targets are `lit`."""
    left, top, right, bottom = (visible or scene.bounds).grown(_HALO.width, _HALO.width)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for shape in scene.shapes:
        box = shape.box
        if box.right < left or box.left > right or box.bottom < top or box.top > bottom:
            continue
        if isinstance(shape, Text):
            _paint_text(painter, shape, palette)
        elif isinstance(shape, Panel):
            _paint_panel(painter, shape, palette, shape.target in lit)
        else:
            _paint_path(painter, shape, palette, shape.target in lit)
    painter.restore()


def to_pixmap(
    scene: Scene, palette: Palette, room: QSize | None = None, pixel_ratio: float = 1
) -> QPixmap:
    """Return a scene on a clear ground, shrunk if that is needed to fit `room`."""
    bounds = scene.bounds
    zoom = min(1, room.width() / bounds.width, room.height() / bounds.height) if room else 1
    pixmap = QPixmap(pixel_size(scene, zoom * pixel_ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_whole(painter, scene, palette, zoom * pixel_ratio)
    pixmap.setDevicePixelRatio(pixel_ratio)
    return pixmap


def paint_whole(painter: QPainter, scene: Scene, palette: Palette, zoom: float) -> None:
    """Paint a scene with its top left corner at the painter's origin."""
    painter.scale(zoom, zoom)
    painter.translate(-scene.bounds.left, -scene.bounds.top)
    paint(painter, scene, palette)


def pixel_size(scene: Scene, zoom: float) -> QSize:
    width, height = scene.bounds.width * zoom, scene.bounds.height * zoom
    return QSize(max(1, math.ceil(width)), max(1, math.ceil(height)))


def to_qrect(box: Rect) -> QRectF:
    return QRectF(box.left, box.top, box.right - box.left, box.bottom - box.top)


def _paint_text(painter: QPainter, text: Text, palette: Palette) -> None:
    box, font = text.box, text.font
    painter.setFont(_qfont(font))
    painter.setPen(_pen(palette[text.ink], _OUTLINE))
    left = (box.left + box.right - measure(text.text, font)) / 2
    painter.drawText(QPointF(left, box.top + font.ascent), text.text)


def _paint_panel(painter: QPainter, panel: Panel, palette: Palette, lit: bool) -> None:
    if panel.fill or panel.outline:
        painter.setPen(
            _pen(palette[panel.outline], _OUTLINE) if panel.outline else Qt.PenStyle.NoPen
        )
        painter.setBrush(_brush(palette[panel.fill], panel.opacity) if panel.fill else QBrush())
        painter.drawRoundedRect(to_qrect(panel.box), panel.radius, panel.radius)
    if lit:
        painter.setPen(_pen(palette[Ink.SELECTION], _SELECTED_OUTLINE))
        # A wash over a tint would muddy the tint's meaning.
        painter.setBrush(_brush(palette[Ink.SELECTION], 0.12) if panel.opacity == 1 else QBrush())
        painter.drawRoundedRect(to_qrect(panel.box), panel.radius, panel.radius)


def _paint_path(painter: QPainter, path: Path, palette: Palette, lit: bool) -> None:
    points = path.points
    outline = QPainterPath()
    outline.moveTo(*points[0])
    if path.form == "curve":
        for first in range(1, len(points), 3):
            outline.cubicTo(*points[first], *points[first + 1], *points[first + 2])
    else:
        for point in points[1:]:
            outline.lineTo(*point)
    colour = palette[Ink.SELECTION if lit else path.ink]
    if path.form == "area":
        painter.fillPath(outline, _brush(colour))
        return
    if lit:
        painter.strokePath(outline, _pen(colour, _HALO, 0.24))
    painter.strokePath(outline, _pen(colour, path.stroke))


@cache
def _qfont(font: Font) -> QFont:
    face = QFont()
    if font.serif:
        face.setFamilies(_SERIFS)
        face.setStyleHint(QFont.StyleHint.Serif)
    face.setPixelSize(font.size)
    face.setItalic(font.italic)
    face.setBold(font.bold)
    # Hinted text does not grow in step with the zoom, and would outgrow its place.
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return face


@cache
def _metrics(font: Font) -> QFontMetricsF:
    return QFontMetricsF(_qfont(font))


@lru_cache(maxsize=256)
def _brush(colour: str, opacity: float = 1) -> QBrush:
    tint = QColor(colour)
    tint.setAlphaF(opacity)
    return QBrush(tint)


@lru_cache(maxsize=256)
def _pen(colour: str, stroke: Stroke, opacity: float = 1) -> QPen:
    pen = QPen(_brush(colour, opacity), stroke.width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if stroke.dashes:
        pen.setDashPattern([length / stroke.width for length in stroke.dashes])
    return pen
