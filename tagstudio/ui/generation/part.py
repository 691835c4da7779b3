"""The read-back line under the graph editor, and the pipeline's commands."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from tagstudio.ui.graphs.footers import FOOTERS
from tagstudio.ui.parts import Command, Part

if TYPE_CHECKING:
    from tagstudio.ui.generation.pipeline import PipelineView
    from tagstudio.ui.generation.read_back import ReadBack
    from tagstudio.ui.transducers.workspace import TransducersWorkspace
    from tagstudio.ui.window import MainWindow

_SCOPE = "Transducers"


def _read_back(window: MainWindow) -> ReadBack:
    from tagstudio.ui.generation.read_back import ReadBack

    return ReadBack(window.desk)


def _command(text: str, keys: str, run: Callable[[PipelineView], object]) -> Command:
    def in_pipeline(window: MainWindow) -> None:
        workspace = cast("TransducersWorkspace", window.workspace(_SCOPE))
        workspace.show_tab("Pipeline")
        run(workspace.pipeline)

    return Command(f"{_SCOPE}/Pipeline", text, keys, in_pipeline, "project", scope=_SCOPE)


FOOTERS.append(_read_back)

PART = Part(
    {
        "pipeline type": _command(
            "Paraphrase a sentence", "Ctrl+P", lambda view: view.start_typing()
        ),
        "pipeline debug": _command(
            "Step through the generator", "Ctrl+B", lambda view: view.debug()
        ),
    }
)
