"""The editor's long jobs: loading frames, and drafting a whole document."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from tagstudio.drawing import Ink
from tagstudio.model.errors import FormatError, TagStudioError
from tagstudio.operations.frames import has_own_frames, load_frames
from tagstudio.operations.graph_choices import draft_missing
from tagstudio.operations.output import counted
from tagstudio.operations.parsing import Parsed
from tagstudio.ui.graphs.adviser import Adviser
from tagstudio.ui.worker import Task

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


class Jobs:
    def __init__(self, window: MainWindow, adviser: Adviser) -> None:
        self._window, self._desk, self._adviser = window, window.desk, adviser

    def choose_frames(self, for_project: bool = False) -> None:
        """One dialog serves both kinds of source: any XML file stands for its whole folder."""
        title = "Choose a JSON Lines file, or any XML file in a folder of PropBank frames"
        kinds = "Frames (*.xml *.jsonl *.jsonl.gz *.json);;All files (*)"
        if name := QFileDialog.getOpenFileName(self._window, title, "", kinds)[0]:
            source, project = Path(name), self._desk.project
            source = source.parent if source.suffix.lower() == ".xml" else source
            into = project.path if for_project or has_own_frames(project) else None
            work, done = partial(load_frames, source, into), partial(self._loaded, bool(into))
            self._window.status.message.setText("Loading frames…")
            self._adviser.reader.run(Task(work, done, self._failed))

    def _loaded(self, for_project: bool, result: tuple[int, list[FormatError]]) -> None:
        count, problems = result
        self._adviser.reload_frames()
        self._adviser.consulted.emit()
        self._window.status.message.clear()
        scope = "this project" if for_project else "all your projects"
        said = f"Loaded {counted(count, 'frame')} for {scope}."
        if problems:
            said += f" Passed over {len(problems):,} that could not be read, first {problems[0]}"
        self._window.notice.say(said, Ink.DOUBT if problems else Ink.CHANGED)

    def draft_document(self) -> None:
        work = partial(draft_missing, self._desk.project.path, [self._window.documents.current])
        self._window.transfers.parsing.run(Task(work, self._drafted, self._failed, "Drafting"))

    def _drafted(self, parsed: Parsed) -> None:
        self._desk.reload()
        said = f"Drafted graphs for {parsed.sentences:,} of the document's sentences."
        all_there = "Every sentence of the document has a graph."
        self._window.notice.say(said if parsed.sentences else all_there, Ink.CHANGED)

    def _failed(self, error: TagStudioError) -> None:
        self._window.status.message.clear()
        self._desk.refuse(error)
