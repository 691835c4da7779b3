"""The tool that draws a previewed choice's tree over the tabs, with its new brackets marked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagstudio.drawing import Ink, Target, derivation_scene
from tagstudio.drawing.tree_notes import TreeNotes, with_notes
from tagstudio.operations.rendering import View
from tagstudio.tag import derive
from tagstudio.tag.pins import phrases
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure
from tagstudio.ui.previews import Preview
from tagstudio.ui.trees import styles

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


class PreviewCanvas(Canvas):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self._window = window
        self.clicked.connect(self._select_word)
        window.previews.changed.connect(self._draw)
        window.annotate.tools.changed.connect(self._draw)

    def _draw(self) -> None:
        window, own = self._window, self._window.desk.sentence
        if not (window.annotate.tools.name == "Preview" and own.syntax):
            return None
        preview = window.previews.shown or Preview("Asking the parser…", own.syntax, [])
        syntax, prompt = preview.syntax, window.annotate.tools.prompt
        buttons = [("adopt", "Take it"), ("end preview", "Back")]
        if syntax is None or syntax.tree is None or syntax.unfinished:
            prompt.say("This choice has no tree", buttons, Ink.PROBLEM)
            return self.show_message(preview.title)
        prompt.say(preview.title, buttons, Ink.CHANGED)
        if window.annotate.tabs.view is View.DERIVATION:
            scene = derivation_scene(derive(syntax), measure)
        else:
            old = {bracket for _, bracket in phrases(own.syntax.tree or syntax.tree)}
            new = [(at, bracket) for at, bracket in phrases(syntax.tree) if bracket not in old]
            badges = {Target("node", at, bracket.tokens): Ink.CHANGED for at, bracket in new}
            _, scene = styles.draw(syntax.tree, self.size(), window.preferences.get("tree style"))
            scene = with_notes(scene, TreeNotes(badges=badges), measure)
        is_about_a_word = window.previews.pin is not None
        self.select(window.desk.token if is_about_a_word else min(preview.changed, default=None))
        self.show_scene(scene)
        return self.select(window.desk.token, reveal=False)

    def _select_word(self, target: Target | None) -> None:
        self._window.desk.select(target.token if target else None)
