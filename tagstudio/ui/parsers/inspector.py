"""The sentence half of the Errors page: two analyses overlaid, and the parser's reasons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from tagstudio.analysis.heat import HeatMap
from tagstudio.drawing import Ink, Target
from tagstudio.drawing.charts import heat_scene, losses_scene
from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Layer, LayerValue
from tagstudio.model.syntax import Syntax
from tagstudio.operations import consulting, inspecting
from tagstudio.operations.debugging import Side
from tagstudio.operations.rendering import NothingToDraw, View
from tagstudio.plugin import Explanation
from tagstudio.tag import derive
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.corrector import Corrector
from tagstudio.ui.figures import Exhibit
from tagstudio.ui.pages import Follower
from tagstudio.ui.painting import measure
from tagstudio.ui.widgets import Banner, ElidedLabel, column, named, row

TABS = ("Tree", "Derivation", "Dependencies", "Head scores", "Supertag scores", "Why not gold?")
_OVERLAYS = (View.TREE, View.DERIVATION, View.DEPENDENCIES)
_HEADS, _SUPERTAGS, _WHY = range(3, 6)
_TOPIC = "inspection"


class Inspector(Follower):
    def __init__(self, corrector: Corrector) -> None:
        super().__init__(corrector.desk)
        self._corrector = corrector
        self._sides: tuple[Side, Side | None] | None = None
        self._overlays = list(_OVERLAYS)
        self.exhibit: Exhibit | None = None
        self.tabs = named(QTabBar(expanding=False), "Views of the sentence")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for title in TABS:
            self.tabs.addTab(title)
        self._heat: HeatMap | None = None
        self.reading = ElidedLabel()  # of the clicked cell, whose names may be out of view
        self.heading = row(self.tabs, self.reading)
        self.heading.setContentsMargins(0, 0, 6, 0)
        self.verdict, self.canvas = Banner(), named(Canvas(), "The two analyses")
        self.setLayout(column(self.heading, self.verdict, self.canvas, spacing=0))
        self.tabs.currentChanged.connect(self.catch_up)
        self.canvas.clicked.connect(self._click)
        self.desk.selected.connect(lambda: self.canvas.select(self.desk.selection))

    def hide_tag(self, is_hidden: bool) -> None:
        for index in (_OVERLAYS.index(View.DERIVATION), _HEADS, _SUPERTAGS, _WHY):
            self.tabs.setTabVisible(index, not is_hidden)

    def compare(self, layer: Layer, gold: Side, system: Side | None) -> None:
        self._sides = gold, system
        self._overlays[-1] = View.ROLES if layer == "roles" else View.DEPENDENCIES
        self.tabs.setTabText(_HEADS - 1, self._overlays[-1].title())
        index = self.tabs.currentIndex()
        if index < _HEADS and self._overlays[index].layer != layer:
            self.tabs.setCurrentIndex([view.layer for view in self._overlays].index(layer))
        else:
            self.catch_up()

    def refresh(self) -> None:
        self.exhibit = self._heat = None
        self.reading.clear()
        self._corrector.drop(_TOPIC)
        self.verdict.hide()
        self.canvas.select(self.desk.selection, reveal=False)
        try:
            self._draw(self.tabs.currentIndex())
        except NothingToDraw as lack:
            self.canvas.show_message(str(lack))

    def _draw(self, tab: int) -> None:
        words = self.desk.sentence.words
        if not (self._sides and words):
            raise NothingToDraw("Choose a sentence with words in either list.")
        gold, system = self._sides
        if tab < _HEADS:
            if system is None:
                raise NothingToDraw("Two analyses of this sentence will be overlaid here.")
            view, names = self._overlays[tab], (gold.name, system.name)
            values = self._value(gold, view.layer), self._value(system, view.layer)
            draw = partial(inspecting.overlay_scene, *values, view, names, rules=self.desk.rules)
            return self._show(Exhibit(f"{view.title()} overlay", draw))
        syntax = self._value(gold, "syntax")
        right = derive(syntax, self.desk.rules) if isinstance(syntax, Syntax) else None
        if tab != _WHY:
            return self._ask(partial(inspecting.heat_maps, words, right), self._show_heat)
        if not (right and isinstance(syntax, Syntax)):
            raise NothingToDraw(f"This sentence has no syntax from “{gold.name}” to ask about.")
        work = partial(consulting.why_not_gold, syntax, self.desk.rules)
        return self._ask(work, partial(self._explain, right))

    def _click(self, target: Target | None) -> None:
        if self._heat and target and isinstance(target.key, tuple):
            self.desk.select(target.tokens[0])
            self.canvas.select(target)
            self.reading.setText(self._heat.describe(*target.key))
        else:
            self.desk.select(target)

    def _value(self, side: Side, layer: Layer) -> LayerValue | None:
        view = self.desk.view
        analysis = view and side.analysis(view, layer, self.desk.project.annotator)
        return analysis.value if analysis else None

    def _ask(self, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        self.canvas.show_message("Asking the parser…")
        self._corrector.ask(_TOPIC, work, then, self._refuse)

    def _refuse(self, error: TagStudioError) -> None:
        self.canvas.show_message(str(error))

    def _show_heat(self, maps: tuple[HeatMap, HeatMap]) -> None:
        tab = self.tabs.currentIndex()
        heat = self._heat = maps[tab == _SUPERTAGS]
        self._show(Exhibit(TABS[tab], partial(heat_scene, heat), heat.records))

    def _explain(self, gold: Derivation, why: Explanation) -> None:
        self.verdict.say(why.message, Ink.CHANGED if why.verdict == "chosen" else Ink.DOUBT)
        losses = dict(why.losses)
        records = [(token, word, losses.get(token, 0)) for token, word in enumerate(gold.words, 1)]
        draw = partial(losses_scene, gold.words, losses, why.tokens)
        self._show(Exhibit("Why not gold", draw, lambda: [("Token", "Word", "Loss"), *records]))

    def _show(self, exhibit: Exhibit) -> None:
        self.canvas.show_scene(exhibit.draw(measure))
        self.exhibit = exhibit
