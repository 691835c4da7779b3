"""The desk's sentence, drawn with a match highlighted."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent, QShowEvent

from tagstudio.analysis.search.hits import LAYER_OF, Domain
from tagstudio.drawing import Panel, Rect, Target, words_scene
from tagstudio.model.sentence import Sentence
from tagstudio.operations.picking import target_of, view_for
from tagstudio.operations.rendering import View, scene_for
from tagstudio.operations.searching import Match
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure, to_qrect
from tagstudio.ui.parts import SUPERTAGS
from tagstudio.ui.trees import styles

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


class Drawing(Canvas):
    """Any sentence, with several things lit at once."""

    def __init__(self, window: MainWindow, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.main, self.desk = window, window.desk
        self.sentence = Sentence(())
        self.view: View | None = None
        self._domain: Domain | None = None
        self._targets: Sequence[Target] = ()

    def draw(self, sentence: Sentence, domain: Domain | None, targets: Sequence[Target]) -> None:
        self.sentence, self._domain, self.view = sentence, domain, view_for(domain, sentence)
        self.selection = None
        if self.view is View.TREE and sentence.syntax and sentence.syntax.tree and sentence.words:
            self.show_scene(styles.draw(sentence.syntax.tree, self.size(), None)[1])
        elif self.view:
            self.show_scene(scene_for(sentence, self.view, measure, self.desk.rules))
        elif sentence.words:
            self.show_scene(words_scene(sentence.words, measure))
        else:
            self.show_message("This record has no words.")
        self.light(targets)

    def light(self, targets: Sequence[Target]) -> None:
        self._targets = targets
        self.select(targets[0] if targets else None)
        if scene := self.drawing:
            self.lit = frozenset().union(*map(scene.lit_by, targets))
            if boxes := [shape.box for shape in scene.shapes if shape.target in self.lit]:
                whole = Rect.around(boxes)
                seen = whole._replace(
                    right=min(whole.right, whole.left + 0.8 * self._visible().width)
                )
                self.ensureVisible(to_qrect(seen), 30, 10)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.drawing and self.view is View.TREE and event.oldSize().height() < 50:
            self.draw(self.sentence, self._domain, self._targets)


class Picture(Drawing):
    """Follows the desk. Clicking nodes picks them, for a pattern."""

    def __init__(self, window: MainWindow, name: str, can_pick: bool = False) -> None:
        super().__init__(window, name)
        self.match: Match | None = None
        self.domain: Domain | None = None  # what to draw without a match
        self.picked: list[Target] = []
        self.targets: list[Target] = []  # the match's, if it is of this sentence as it stands
        self.desk.shown.connect(self.refresh)
        if can_pick:
            self.clicked.connect(self.pick)
        self.double_clicked.connect(self.open)

    def show_match(self, match: Match | None) -> None:
        self.match, desk = match, self.desk
        if match and match.origin and not (desk.view and desk.view.id == match.origin.sentence):
            with desk.attempt():
                for view in desk.project.views([match.origin.sentence]):
                    return desk.go(view.number)
        return self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def refresh(self) -> None:
        view, match, sentence, domain = self.desk.view, self.match, self.desk.sentence, self.domain
        self.picked, self.targets = [], []
        if not self.isVisible():
            return
        if view and match and match.origin and match.origin.sentence == view.id:
            analysis, domain = match.origin.within(view), match.domain
            layer = LAYER_OF[domain]
            if analysis and layer:
                sentence = sentence.with_layer(layer, analysis.value)
            if analysis or (not layer and match.words == sentence.words):
                self.targets = targets_of(match)
        self.draw(sentence, domain, self.targets)

    def pick(self, target: Target | None) -> None:
        others = [each for each in self.picked if each != target]
        self.picked = [*others, *([target] * (target not in self.picked))] if target else []
        self.light(self.picked[::-1] or self.targets)
        if self.picked:
            self.lit = frozenset(self.picked)

    def point(self, by: int) -> None:
        """Move the last pick to another node, for those without a mouse."""
        shapes = self.drawing.shapes if self.drawing else ()
        panels = [(s.box, s.target) for s in shapes if isinstance(s, Panel) and s.target]
        panels.sort(key=lambda panel: panel[0].centre)
        last = self.picked.pop() if self.picked else None
        order = [*{each: None for _, each in panels if each == last or each not in self.picked}]
        if order:
            self.pick(order[(order.index(last) + by) % len(order) if last in order else 0])

    def pick_another(self) -> None:
        """Keep the picks so far, and start to move another."""
        self.picked += self.picked[-1:]
        self.point(1)

    def open(self, target: Target | None = None) -> None:
        """Go to the place in Annotate."""
        target, view = target or next(iter(self.targets), None), self.view
        self.main.bring_forward(SUPERTAGS if view in (None, View.SUPERTAGS) else str(view).title())
        self.desk.select(target)


def targets_of(match: Match) -> list[Target]:
    return list(dict.fromkeys(filter(None, map(target_of, match.parts))))
