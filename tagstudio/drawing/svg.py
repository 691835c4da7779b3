"""Scenes as SVG."""

from html import escape

from tagstudio.drawing.scene import Panel, Path, Rect, Scene, Shape, Text
from tagstudio.drawing.styles import LIGHT, Ink, Palette
from tagstudio.drawing.text import decimal, printable

_SANS = "'Helvetica Neue', Helvetica, Arial, 'DejaVu Sans', sans-serif"
_SERIF = "Georgia, 'DejaVu Serif', serif"


def to_svg(scene: Scene, palette: Palette = LIGHT) -> str:
    """Return a self-contained picture whose text can still be searched and edited."""
    bounds = scene.bounds
    view = _numbers(bounds.left, bounds.top, bounds.width, bounds.height)
    shapes = Panel(bounds, Ink.PAPER, radius=0), *scene.shapes
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {_size(bounds)} viewBox="{view}"'
        f' font-family="{_SANS}" text-anchor="middle" stroke-linejoin="round">',
        *filter(None, (_element(shape, palette) for shape in shapes)),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _element(shape: Shape, palette: Palette) -> str:
    if isinstance(shape, Text):
        return _text(shape, palette)
    return _panel(shape, palette) if isinstance(shape, Panel) else _path(shape, palette)


def _text(text: Text, palette: Palette) -> str:
    font = text.font
    face = (
        (f' font-family="{_SERIF}"' if font.serif else "")
        + (' font-style="italic"' if font.italic else "")
        + (' font-weight="bold"' if font.bold else "")
    )
    return (
        f'<text x="{_numbers(text.box.centre[0])}" y="{_numbers(text.box.top + font.ascent)}"'
        f' font-size="{font.size}"{face} fill="{palette[text.ink]}">'
        f"{escape(printable(text.text))}</text>"
    )


def _panel(panel: Panel, palette: Palette) -> str:
    if not (panel.fill or panel.outline):
        return ""
    paint = (
        f'fill="{palette[panel.fill] if panel.fill else "none"}"'
        + (f' fill-opacity="{_numbers(panel.opacity)}"' if panel.opacity < 1 else "")
        + (f' stroke="{palette[panel.outline]}"' if panel.outline else "")
    )
    return (
        f'<rect x="{_numbers(panel.box.left)}" y="{_numbers(panel.box.top)}" {_size(panel.box)}'
        f' rx="{_numbers(panel.radius)}" {paint}/>'
    )


def _path(path: Path, palette: Palette) -> str:
    start, *rest = (_numbers(*point) for point in path.points)
    steps = f"M{start} {'C' if path.form == 'curve' else 'L'}{' '.join(rest)}"
    if path.form == "area":
        return f'<path d="{steps}Z" fill="{palette[path.ink]}"/>'
    dashes = f' stroke-dasharray="{_numbers(*path.stroke.dashes)}"' if path.stroke.dashes else ""
    return (
        f'<path d="{steps}" fill="none" stroke="{palette[path.ink]}"'
        f' stroke-width="{path.stroke.width}"{dashes}/>'
    )


def _size(box: Rect) -> str:
    return f'width="{_numbers(box.width)}" height="{_numbers(box.height)}"'


def _numbers(*numbers: float) -> str:
    return " ".join(map(decimal, numbers))
