"""Writing a scene as the figure that its file's name asks for. SVG and LaTeX need no Qt."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tagstudio.drawing import LIGHT, Measure, Palette, Scene, estimate_width, to_svg
from tagstudio.drawing.latex import to_latex
from tagstudio.model.errors import TagStudioError
from tagstudio.operations.files import STANDARD_STREAM, writing_to
from tagstudio.operations.tables import Cell, write_csv

Draw = Callable[[Measure], Scene]


@dataclass(frozen=True, slots=True)
class Exhibit:
    """Something that can be drawn, and perhaps listed."""

    title: str
    draw: Draw
    records: Callable[[], Iterable[Sequence[Cell]]] | None = None

    def write(self, out: Path) -> str:
        """Return what the file's owner must know to use it, if anything."""
        if self.records and (out == STANDARD_STREAM or out.suffix.lower() == ".csv"):
            write_csv(out, self.records())
            return ""
        return write_figure(out, self.draw)


def write_figure(out: Path, draw: Draw, palette: Palette = LIGHT) -> str:
    """Return what the file's owner must know to use it, if anything."""
    suffix, advice = ".svg" if out == STANDARD_STREAM else out.suffix.lower(), ""
    if suffix in (".png", ".pdf"):
        from tagstudio.ui import painting, pictures

        pictures.start_qt()
        convert = pictures.to_png if suffix == ".png" else pictures.to_pdf
        picture = convert(draw(painting.measure), palette)
    elif suffix == ".tex":
        latex = to_latex(draw(estimate_width), palette)
        picture = latex.document.encode()
        advice = "Compile it with lualatex, for its non-Latin letters." * latex.needs_lualatex
    elif suffix == ".svg":
        picture = to_svg(draw(estimate_width), palette).encode()
    else:
        raise TagStudioError(f"{out}: a figure's name ends in .svg, .pdf, .png or .tex.")
    with writing_to(out) as stream:
        stream.write(picture)
    return advice
