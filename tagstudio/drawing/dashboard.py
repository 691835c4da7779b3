"""The figure of each annotator's progress and speed."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import accumulate
from textwrap import shorten

from tagstudio.analysis.pace import Dashboard, Pace
from tagstudio.drawing.charts import TITLE, write
from tagstudio.drawing.scene import Point, Rect, Scene
from tagstudio.drawing.sketch import Sketch
from tagstudio.drawing.styles import LABEL, SMALL, Ink, Stroke
from tagstudio.drawing.text import Measure, estimate_width

_INKS = (Ink.SELECTION, Ink.DOUBT, Ink.COANCHOR, Ink.PINNED, Ink.PROBLEM, Ink.ADJUNCTION, Ink.LINE)
_DASHES = ((), (6, 3), (2, 3))  # so that lines differ by more than colour
_ROW, _WIDTH, _PLOT_WIDTH, _PLOT_HEIGHT, _AXIS = 21, 900, 390, 140, 44
_MOST_DATES = 5

_Series = Sequence[tuple[datetime, float]]


def dashboard_scene(dashboard: Dashboard, measure: Measure = estimate_width) -> Scene:
    sketch, paces = Sketch(measure), dashboard.paces
    _draw_title(sketch, 0, 0, "Progress", "sentences: accepted is solid, in progress is pale")
    _draw_bars(sketch, paces)
    if any(pace.periods for pace in paces):
        top, step = (len(paces) + 2) * _ROW, timedelta(hours=1 if dashboard.hourly else 24)
        period = "hour" if dashboard.hourly else "day"
        starts = [start for pace in paces for start in pace.periods]
        dates = min(starts) - step, max(starts), step
        _draw_title(sketch, 0, top, "Accepted", f"sentences, by the end of each {period}")
        _draw_plot(sketch, (_AXIS, top), [_running(pace, step) for pace in paces], dates)
        _draw_title(sketch, _WIDTH / 2 + 10, top, "Speed", "accepted words for each hour of work")
        speeds = [
            [
                (start, stint.speed)
                for start, stint in pace.periods.items()
                if stint.speed is not None
            ]
            for pace in paces
        ]
        _draw_plot(sketch, (_WIDTH - _PLOT_WIDTH, top), speeds, dates)
    return sketch.scene()


def _running(pace: Pace, step: timedelta) -> _Series:
    totals = accumulate(stint.sentences for stint in pace.periods.values())
    points: list[tuple[datetime, float]] = list(zip(pace.periods, totals, strict=True))
    return [(points[0][0] - step, 0), *points] if points else []


def _look(index: int) -> tuple[Ink, Stroke]:
    return _INKS[index % len(_INKS)], Stroke(1.9, _DASHES[index % len(_DASHES)])


def _draw_title(sketch: Sketch, left: float, top: float, title: str, caption: str) -> None:
    end = write(sketch, left, top, title, TITLE, Ink.TEXT)
    write(sketch, end + 8, top + 2, caption, LABEL, Ink.MUTED)


def _draw_bars(sketch: Sketch, paces: Sequence[Pace]) -> None:
    names = [shorten(pace.name[:40], 28, placeholder="…") for pace in paces]
    counts = [
        (pace.assigned["accepted"], pace.assigned["in progress"], pace.assigned.total())
        if pace.assigned
        else (pace.total.sentences, pace.begun, pace.total.sentences + pace.begun)
        for pace in paces
    ]
    left = 40 + max((sketch.width(name, SMALL) for name in names), default=0)
    scale = (_WIDTH - 170 - left) / max([1, *(whole for _, _, whole in counts)])
    for index, (pace, name, (done, begun, whole)) in enumerate(
        zip(paces, names, counts, strict=True)
    ):
        top, (ink, stroke) = (index + 1) * _ROW + 3, _look(index)
        sketch.path("line", ((0, top + 8), (22, top + 8)), ink, stroke)
        write(sketch, 28, top, name, SMALL, Ink.TEXT)
        for count, opacity in ((whole, 0.12), (done + begun, 0.3), (done, 1)):
            if count:
                bar = Rect(left, top + 1, left + count * scale, top + 15)
                sketch.panel(bar, ink, radius=2, opacity=opacity)
        text = f"{done:,} of {whole:,} · {done / whole:.0%}" if pace.assigned else f"{done:,}"
        write(sketch, left + whole * scale + 8, top, text, SMALL, Ink.MUTED)


def _draw_plot(
    sketch: Sketch,
    corner: Point,
    lines: Sequence[_Series],
    dates: tuple[datetime, datetime, timedelta],
) -> None:
    (first, last, step), left, bottom = dates, corner[0], corner[1] + 30 + _PLOT_HEIGHT
    most = max([1, *(value for line in lines for _, value in line)])
    tick = _round_step(most / 4)
    ceiling = math.ceil(most / tick) * tick

    def place(when: datetime, value: float) -> Point:
        across = _PLOT_WIDTH * ((when - first) / (last - first))
        return left + across, bottom - _PLOT_HEIGHT * value / ceiling

    for value in range(0, ceiling + 1, tick):
        (_, y), text = place(first, value), f"{value:,}"
        sketch.path("line", ((left, y), (left + _PLOT_WIDTH, y)), Ink.BORDER if value else Ink.LINE)
        write(sketch, left - 6 - sketch.width(text, LABEL), y - 7, text, LABEL, Ink.MUTED)
    steps, form = round((last - first) / step), "%d %b" if step.days else "%a %H:%M"
    for index in range(steps, -1, -math.ceil(steps / _MOST_DATES)):
        when = first + index * step
        sketch.text(place(when, 0)[0], bottom + 4, when.strftime(form), LABEL, Ink.MUTED)
    for index, line in enumerate(lines):
        points, (ink, stroke) = [place(*point) for point in line], _look(index)
        if len(points) > 1:
            sketch.path("line", points, ink, stroke)
        for x, y in points:
            sketch.panel(Rect(x, y, x, y).grown(2.5, 2.5), ink, radius=2.5)


def _round_step(least: float) -> int:
    """Return the first of 1, 2, 5, 10, 20… that is at least this."""
    power = 10 ** max(0, math.floor(math.log10(least)))
    return next(int(power * each) for each in (1, 2, 5, 10) if power * each >= least)
