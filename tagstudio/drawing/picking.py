"""What lies under the pointer."""

import math
from itertools import pairwise

from tagstudio.drawing.scene import Path, Point, Scene, Target
from tagstudio.drawing.sketch import flattened


def target_at(scene: Scene, point: Point, slack: float = 4) -> Target | None:
    """Return the target at a point: the topmost label or panel, else the nearest line."""
    near = [s for s in scene.shapes if s.target and s.box.grown(slack, slack).holds(point)]
    for shape in reversed(near):
        if not isinstance(shape, Path) and shape.box.holds(point):
            return shape.target
    distances = {
        shape: _distance(shape, point) if isinstance(shape, Path) else slack for shape in near
    }
    nearest = min(distances, key=distances.__getitem__, default=None)
    return nearest.target if nearest and distances[nearest] <= slack else None


def _distance(path: Path, point: Point) -> float:
    corners = flattened(path.points) if path.form == "curve" else path.points
    return min(_distance_to_segment(point, *ends) for ends in pairwise(corners))


def _distance_to_segment(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = max(0, min(1, along))
    return math.dist(point, (start[0] + along * dx, start[1] + along * dy))
