"""Any scene as TikZ, shape by shape."""

from tagstudio.drawing.latex.source import Latex, escape
from tagstudio.drawing.scene import Panel, Path, Point, Scene, Text
from tagstudio.drawing.styles import LIGHT, Font, Ink, Palette
from tagstudio.drawing.text import decimal

_POINTS_A_PIXEL = 0.75
_LONGEST_SIDE = 7_000  # points; TeX's lengths end at 16,383, and TikZ adds them up


def tikz_picture(scene: Scene, palette: Palette) -> Latex:
    """Name each ink and font once, so that one edit changes them throughout."""
    bounds = scene.bounds
    paper = [] if palette == LIGHT else [Panel(bounds, Ink.PAPER, radius=0)]
    shapes = [*paper, *scene.shapes]
    pen = _Pen(scene, min(_POINTS_A_PIXEL, _LONGEST_SIDE / max(bounds.width, bounds.height, 1)))
    lines = [
        pen.text(s)
        if isinstance(s, Text)
        else pen.panel(s)
        if isinstance(s, Panel)
        else pen.path(s)
        for s in shapes
    ]
    unit = f"{pen.scale:.4g}pt"
    options = [f"x={unit}, y=-{unit}, line join=round, inner sep=0, anchor=base"]
    options += [f"{name}/.style={{font={font}}}" for name, font in pen.fonts.items()]
    colours = [rf"\definecolor{{{ink}}}{{HTML}}{{{palette[ink][1:].upper()}}}" for ink in pen.inks]
    opening = "\\begin{tikzpicture}[" + ",\n    ".join(options) + "]"
    body = "\n  ".join([opening, *colours, *filter(None, lines)])
    return Latex(("tikz",), body + "\n\\end{tikzpicture}")


class _Pen:
    def __init__(self, scene: Scene, scale: float) -> None:
        self.scale, self._bounds = scale, scene.bounds
        self.inks: dict[Ink, None] = {}
        self.fonts: dict[str, str] = {}

    def text(self, text: Text) -> str:
        place = self._at((text.box.centre[0], text.box.top + text.font.ascent))
        style = f"{self._font(text.font)}, text={self._ink(text.ink)}"
        return rf"\node[{style}] at {place} {{{escape(text.text)}}};"

    def panel(self, panel: Panel) -> str:
        box = panel.box
        style = [f"fill={self._ink(panel.fill)}"] if panel.fill else []
        style += [f"draw={self._ink(panel.outline)}"] if panel.outline else []
        if not style:
            return ""
        if panel.opacity < 1:
            style.append(f"fill opacity={decimal(panel.opacity)}")
        if radius := min(panel.radius, box.width / 2, box.height / 2):
            style.append(f"rounded corners={self._length(radius)}")
        corners = self._at((box.left, box.top)), self._at((box.right, box.bottom))
        return rf"\path[{', '.join(style)}] {' rectangle '.join(corners)};"

    def path(self, path: Path) -> str:
        ink, points = self._ink(path.ink), [self._at(point) for point in path.points]
        if path.form == "area":
            return rf"\fill[{ink}] {' -- '.join(points)} -- cycle;"
        style = f"{ink}, line width={self._length(path.stroke.width)}"
        if path.stroke.dashes:
            on, off = map(self._length, path.stroke.dashes)
            style += f", dash pattern=on {on} off {off}"
        if path.form == "line":
            return rf"\draw[{style}] {' -- '.join(points)};"
        steps = (
            f" -- {end}"
            if (one, other) == (start, end)
            else f" .. controls {one} and {other} .. {end}"
            for start, one, other, end in zip(*(points[n::3] for n in range(4)), strict=False)
        )
        return rf"\draw[{style}] {points[0]}{''.join(steps)};"

    def _at(self, point: Point) -> str:
        """TikZ reads no number past 16,383, whatever its unit, so a huge scene is in points."""
        x, y = point[0] - self._bounds.left, point[1] - self._bounds.top
        if self.scale < _POINTS_A_PIXEL:
            return f"({self._length(x)},{self._length(-y)})"
        return f"({decimal(x)},{decimal(y)})"

    def _length(self, pixels: float) -> str:
        return f"{decimal(pixels * self.scale)}pt"

    def _ink(self, ink: Ink) -> Ink:
        self.inks[ink] = None
        return ink

    def _font(self, font: Font) -> str:
        faces = {"serif": r"\rmfamily"} if font.serif else {"sans": r"\sffamily"}
        faces |= {"italic": r"\itshape"} if font.italic else {}
        faces |= {"bold": r"\bfseries"} if font.bold else {}
        name, size = f"{' '.join(faces)} {font.size}", self._length(font.size)
        self.fonts[name] = rf"{''.join(faces.values())}\fontsize{{{size}}}{{{size}}}\selectfont"
        return name
