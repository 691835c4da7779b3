"""The tree after each word. The window supplies the stepping, zooming and export."""

from collections.abc import Sequence

from tagstudio.plugin import Action, Parse, Request, Syntax, Trace
from tagstudio.plugin.drawing import Measure, Scene, Target, tree_scene
from tagstudio_branching.parser import branch


class Growth(Trace):
    def __init__(self, request: Request) -> None:
        words, is_leftward = request.sentence.words, bool(request.state)
        self._words, self._is_leftward = words, is_leftward
        self.steps, self.start = [f"Add “{word}”" for word in words], len(words) - 1
        self.parse = Parse({"syntax": Syntax(branch(words, is_leftward))})

    def scene(self, step: int, chosen: Target | None, measure: Measure) -> Scene:
        return tree_scene(branch(self._words[: step + 1], self._is_leftward), measure)

    def actions(self, step: int, chosen: Target | None) -> Sequence[Action]:
        return [Action("Branch the other way", not self._is_leftward)]
