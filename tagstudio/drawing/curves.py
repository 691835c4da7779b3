"""A training's curves: its loss, and its accuracies on held-out sentences."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle

from tagstudio.drawing.charts import write
from tagstudio.drawing.scene import Point, Rect, Scene
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import BOLD, LABEL, SMALL, Ink
from tagstudio.drawing.text import Measure, estimate_width

_INKS = (Ink.SELECTION, Ink.ADJUNCTION, Ink.CHANGED, Ink.PINNED, Ink.COANCHOR, Ink.TEXT)
_AXIS, _TOP, _GAP = 30, 26, 26
_MOST_DOTS = 20


def curves_scene(
    curve: Sequence[tuple[float, Mapping[str, float]]],
    width: float,
    height: float,
    measure: Measure = estimate_width,
) -> Scene:
    """Draw figures over the share of the training that was done when each was taken."""
    series: dict[str, list[Point]] = defaultdict(list)
    for done, figures in curve:
        for name, value in figures.items():
            if math.isfinite(value):
                series[name].append((done, value))
    sketch, loss = Sketch(measure), series.pop("loss", None)
    sketch.panel(Rect(0, 0, width, height))
    split = 0.38 * width if loss else 0
    if loss:
        _draw_plot(sketch, Rect(0, 0, split - _GAP, height), "Loss", {"": loss})
    if series:
        title = "Held-out accuracy, before decoding"
        _draw_plot(sketch, Rect(split, 0, width, height), title, series)
    return sketch.scene(margin=0)


def _draw_plot(sketch: Sketch, box: Rect, title: str, series: Mapping[str, list[Point]]) -> None:
    names = {name: f"{points[-1][1]:.1f} {name}".strip() for name, points in series.items()}
    legend = max(sketch.width(text, LABEL) for text in names.values()) + 10
    plot = Rect(box.left + _AXIS, box.top + _TOP, box.right - legend, box.bottom - 20)
    ticks = _ticks([value for points in series.values() for _, value in points])

    def at(done: float, value: float) -> Point:
        share = (value - ticks[0]) / (ticks[-1] - ticks[0])
        return plot.left + done * plot.width, plot.bottom - share * plot.height

    write(sketch, box.left, box.top, title, SMALL, Ink.MUTED)
    for tick in ticks:
        sketch.path("line", [at(0, tick), at(1, tick)], Ink.BORDER)
        left = plot.left - 6 - sketch.width(f"{tick:g}", LABEL)
        write(sketch, left, at(0, tick)[1] - LABEL.height / 2, f"{tick:g}", LABEL, Ink.MUTED)
    for done, text in ((0, "start"), (0.5, "half-way"), (1, "end")):
        sketch.text(at(done, 0)[0], plot.bottom + 4, text, LABEL, Ink.MUTED)
    inks, floor = dict(zip(series, cycle(_INKS))), plot.bottom + LABEL.height / 2
    # Each line is named at the height where it ends, so that colour is not the only clue.
    for above, name in reversed(list(enumerate(sorted(series, key=lambda n: -series[n][-1][1])))):
        points = [at(*point) for point in series[name]]
        sketch.path("line", points, inks[name], BOLD)
        for x, y in points if len(points) <= _MOST_DOTS else points[-1:]:
            sketch.panel(Rect(x - 2.5, y - 2.5, x + 2.5, y + 2.5), inks[name], radius=2.5)
        ceiling = plot.top + (above - 0.5) * LABEL.height
        floor = max(ceiling, min(floor - LABEL.height, points[-1][1] - LABEL.height / 2))
        write(sketch, plot.right + 8, floor, names[name], LABEL, inks[name])


def _ticks(values: Sequence[float]) -> list[float]:
    """Return a few round numbers that span the values."""
    span = max(max(values) - min(values), 0.5)
    unit = 10 ** math.floor(math.log10(span / 5))
    step = next(unit * times for times in (1, 2, 5, 10) if span / (unit * times) <= 5)
    first = math.floor(min(values) / step)
    return [step * n for n in range(first, max(first + 1, math.ceil(max(values) / step)) + 1)]
