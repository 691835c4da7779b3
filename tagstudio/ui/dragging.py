"""Re-attaching a word by dragging it: where it would land, and the rubber arc that shows so."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tagstudio.drawing import Ink, Measure, Panel, Point, Rect, Scene, Sketch, Target
from tagstudio.drawing.styles import BOLD, SMALL
from tagstudio.tag.sites import Site

_ROOT_BAND = 30  # the top of a drawing, where the root's label stands
_SLACK = 10


@dataclass(frozen=True, slots=True)
class Drag:
    """A token on its way to a new head. Places are in the scene."""

    scene: Scene
    token: int
    pointer: Point
    visible: Rect
    sites: Mapping[Site, Rect] = field(default_factory=dict)  # nodes that it can be dropped on

    @property
    def site(self) -> Site | None:
        return next(
            (at for at, box in self.sites.items() if box.grown(4, 2).holds(self.pointer)), None
        )

    @property
    def root_band(self) -> Rect:
        """Everything above the arcs, or the top of the view if they reach beyond it."""
        bottom = max(self.scene.bounds.top, self.visible.top) + _ROOT_BAND
        return self.visible._replace(bottom=bottom)

    @property
    def head(self) -> int | None:
        """The token that a drop would choose, 0 for the root, or None to leave things be."""
        if not self.visible.holds(self.pointer):
            return None
        near = [
            (abs(shape.box.centre[0] - self.pointer[0]), shape.target.token)
            for shape in self.scene.shapes
            if isinstance(shape, Panel)
            and shape.target
            and shape.target.kind in ("word", "supertag")
            and shape.box.grown(_SLACK, _SLACK).holds(self.pointer)
        ]
        if near:
            _, token = min(near)
            return None if token == self.token else token
        return 0 if self.root_band.holds(self.pointer) else None

    def overlay(self, measure: Measure) -> Scene:
        sketch, head, band = Sketch(measure), self.head, self.root_band.grown(-3, -3)
        sketch.panel(band, Ink.PAPER)
        sketch.panel(band, Ink.SELECTION, Ink.SELECTION if head == 0 else None, 6, 0.1)
        x, y = band.centre
        sketch.text(x, y - SMALL.height / 2, "Drop here to make it the root", SMALL, Ink.SELECTION)

        for site, box in self.sites.items():
            if site.head == head:
                opacity = 0.35 if site == self.site else 0.05
                sketch.panel(box.grown(3, 1), Ink.SELECTION, Ink.SELECTION, opacity=opacity)

        start = self.pointer
        if head and (word := self.scene.locate(Target.of_token(head))):
            sketch.panel(word, Ink.SELECTION, Ink.SELECTION, opacity=0.2)
            start = word.centre[0], word.top
        if word := self.scene.locate(Target.of_token(self.token)):
            x, y = tip = word.centre[0], word.top - 1
            peak = min(start[1], y - min(90, 24 + abs(x - start[0]) / 5))
            route = start, (start[0], peak), (x, peak), (x, y - 5)
            sketch.path("curve", route, Ink.SELECTION, BOLD)
            sketch.arrowhead((x, peak), tip, Ink.SELECTION)
        return sketch.scene()
