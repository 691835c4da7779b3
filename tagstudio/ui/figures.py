"""Writing a scene as the kind of picture that its file's name asks for. SVG needs no Qt."""

from collections.abc import Callable
from pathlib import Path

from tagstudio.drawing import LIGHT, Measure, Palette, Scene, estimate_width, to_svg
from tagstudio.operations.files import writing_to

Draw = Callable[[Measure], Scene]


def write_figure(out: Path, draw: Draw, palette: Palette = LIGHT) -> None:
    suffix = out.suffix.lower()
    if suffix in (".png", ".pdf"):
        from tagstudio.ui import painting, pictures

        pictures.start_qt()
        convert = pictures.to_png if suffix == ".png" else pictures.to_pdf
        picture = convert(draw(painting.measure), palette)
    else:
        picture = to_svg(draw(estimate_width), palette).encode()
    with writing_to(out) as stream:
        stream.write(picture)
