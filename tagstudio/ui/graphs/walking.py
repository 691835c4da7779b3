"""Moving the selection through a graph's picture with the keys."""

from tagstudio.drawing import Target
from tagstudio.drawing.graph_layout import Arrangement


class Walk:
    """The stops are the nodes, and the edges that lead to constants or are reentrancies."""

    def __init__(self, arrangement: Arrangement, selection: Target | None) -> None:
        boxes, places = arrangement.boxes, arrangement.places
        self._stops: list[Target] = []
        self._parents: list[int | None] = []
        self._rows: list[tuple[int, float]] = []  # each stop's depth, and how far right it is
        self._at: int | None = None
        stop_of: dict[int | None, int] = {}
        for index, box in enumerate(boxes):
            if box.is_role:
                continue
            role = None if box.parent is None else boxes[box.parent]
            shown = box if box.kind == "instance" or role is None else role
            parent = stop_of.get(role.parent) if role else None
            stop_of[index] = len(self._stops)
            names = [shown.target, role and role.target, box.name and box.name[1]]
            if selection and selection[:2] in [each[:2] for each in names if each]:
                self._at = len(self._stops)
            self._stops.append(shown.target)
            self._parents.append(parent)
            depth = 0 if parent is None else self._rows[parent][0] + 1
            self._rows.append((depth, places[shown.key].centre[0]))

    def onwards(self, step: int) -> Target:
        """Follow the order of the text, round and round."""
        at = min(step, 0) if self._at is None else self._at + step
        return self._stops[at % len(self._stops)]

    def up(self) -> Target:
        parent = self._parents[self._at or 0]
        return self._stops[self._at or 0 if parent is None else parent]

    def down(self) -> Target:
        below = [stop for stop, parent in enumerate(self._parents) if parent == self._at]
        return self._stops[min(below, key=self._rows.__getitem__, default=self._at or 0)]

    def sideways(self, step: int) -> Target:
        at = self._at or 0
        level = [stop for stop, (depth, _) in enumerate(self._rows) if depth == self._rows[at][0]]
        level.sort(key=self._rows.__getitem__)
        return self._stops[level[max(0, min(len(level) - 1, level.index(at) + step))]]
