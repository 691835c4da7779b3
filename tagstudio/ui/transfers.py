"""Opening, importing, parsing and exporting: the long jobs, and what is said when they end."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from tagstudio.addresses import folder_of, is_address, shown
from tagstudio.drawing import Ink
from tagstudio.formats import ReadOptions
from tagstudio.model.errors import Cancelled, TagStudioError
from tagstudio.operations import background
from tagstudio.operations.companions import project_beside
from tagstudio.operations.dependency_parsing import parse_documents
from tagstudio.operations.exporting import Disagreement, Summary
from tagstudio.operations.files import PROJECT_SUFFIX, is_project
from tagstudio.operations.home import home_folder
from tagstudio.operations.importing import Imported, import_files
from tagstudio.operations.output import counted
from tagstudio.operations.parsing import Parsed
from tagstudio.operations.previewing import Preview, preview
from tagstudio.operations.projects import needs_import, open_path
from tagstudio.store import DocumentInfo, Project
from tagstudio.ui.desk import Desk
from tagstudio.ui.dialogs import ImportDialog, ask_text
from tagstudio.ui.export_dialog import ExportDialog
from tagstudio.ui.widgets import Banner, message_box
from tagstudio.ui.worker import Task, Worker


class Transfers(QObject):
    opened = Signal(object)  # a Project, for the window to put on the desk
    exported = Signal()
    server_wanted = Signal(object)  # the address of a shared project to open

    def __init__(self, window: QWidget, desk: Desk, notice: Banner) -> None:
        super().__init__(window)
        self._window, self._desk, self._notice = window, desk, notice
        # Parsing can take many minutes, and an export should not wait for it.
        self.worker, self.parsing = Worker(self), Worker(self)
        self._catching_up = QTimer(self, interval=500)
        self._catching_up.timeout.connect(self._catch_up)

    @property
    def _folder(self) -> Path:
        return folder_of(self._desk.project.path) if self._desk.is_open else Path.cwd()

    def choose_and_open(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self._window, "Open a project or a file", str(self._folder)
        )
        if name:
            self.open(Path(name))

    def choose_and_import(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self._window, "Import files", str(self._folder))
        self.receive([Path(name) for name in names])

    def create(self) -> None:
        if path := self._ask_for_project("New project", "Untitled"):
            self.opened.emit(Project.open(path, create=True))

    def receive(self, paths: Sequence[Path]) -> None:
        """Add files to the open project; without one, or given a project, open the first."""
        if paths and self._desk.is_open and not is_project(paths[0]):
            self._import(self._desk.project.path, paths)
        elif paths:
            self.open(paths[0], paths[1:])

    def open(self, path: Path, more: Sequence[Path] = ()) -> None:
        if is_address(path):
            self.server_wanted.emit(path)
            return
        with self._desk.attempt():
            if path.is_file() and needs_import(path):
                project: Path | None = project_beside(path)
                if not os.access(path.parent, os.W_OK):
                    project = self._ask_for_project("That folder is read-only: save as", path.stem)
                if project:
                    self._import(project, [path, *more])
                return
            opened = open_path(path)
            self.opened.emit(opened.project)
            if opened.notes:
                self._notice.say(
                    " ".join(opened.notes), Ink.DOUBT if opened.file_changed else Ink.SELECTION
                )
            self._import(opened.project.path, more)

    def _ask_for_project(self, title: str, name: str) -> Path | None:
        # Naming an existing project opens it, so there is nothing to confirm.
        chosen, _ = QFileDialog.getSaveFileName(
            self._window,
            title,
            str(Path.home() / (name + PROJECT_SUFFIX)),
            f"Projects (*{PROJECT_SUFFIX})",
            options=QFileDialog.Option.DontConfirmOverwrite,
        )
        return Path(chosen.removesuffix(PROJECT_SUFFIX) + PROJECT_SUFFIX) if chosen else None

    def _import(self, project: Path, files: Sequence[Path]) -> None:
        """Preview and import the first file, and then go on with the rest."""
        if not files:
            return
        file, go_on = files[0], partial(self._import, project, files[1:])

        def start(options: ReadOptions, parse: bool = False) -> None:
            done = partial(self._imported, project, file, parse, go_on)
            self.run(
                f"Importing {file.name}", partial(import_files, project, [file], options), done
            )

        def previewed(seen: Preview) -> None:
            if not seen.needs_choices:
                return start(seen.options)
            dialog = ImportDialog(self._window, file, seen)
            dialog.options_changed.connect(partial(self._preview_again, dialog, file))
            dialog.accepted.connect(lambda: start(*dialog.choices))
            return dialog.open()

        looking = partial(preview, file, ReadOptions(), suggest_lines=True)
        self.run(f"Reading {file.name}", looking, previewed)

    def _preview_again(self, dialog: ImportDialog, file: Path, options: ReadOptions) -> None:
        def show(seen: Preview) -> None:
            if dialog in self._window.findChildren(ImportDialog):  # it may have been closed
                dialog.show_preview(seen)

        def failed(error: TagStudioError) -> None:
            show(Preview(options, undecodable=str(error)))

        self.worker.run(Task(partial(preview, file, options), show, failed))

    def _imported(
        self, path: Path, file: Path, parse: bool, go_on: Callable[[], None], result: Imported
    ) -> None:
        desk = self._desk
        lines = [f"Imported {counted(result.sentences, 'sentence')} from {file.name}."]
        with desk.attempt():
            if not (desk.is_open and desk.project.path == path):
                self.opened.emit(Project.open(path))
                lines.append(f"Your work is saved as you go, in {shown(path)}.")
            document = desk.project.documents()[-1]
            desk.reload(desk.first_with_words(document.first))
            if result.problems:
                kept = counted(len(result.problems), "unreadable record")
                lines.append(f"Kept {kept}, marked ✕ in the list, for you to mend.")
            self._report([*lines, *result.notes], [*result.problems, *result.warnings])
            if parse:
                self.parse([document])
        go_on()

    def parse(self, documents: Sequence[DocumentInfo]) -> None:
        """Propose the trees and dependencies that these documents' sentences lack."""
        work = partial(parse_documents, self._desk.project.path, documents)
        self.parsing.run(Task(work, self._parsed, self._failed, "Parsing"))
        self._catching_up.start()

    def _catch_up(self) -> None:
        self._desk.refresh()
        if not self.parsing.current:
            self._catching_up.stop()

    def _parsed(self, parsed: Parsed) -> None:
        self._desk.refresh()
        said = f"Parsed {counted(parsed.sentences, 'sentence')}."
        self._report(
            [said if parsed.sentences else "Every sentence here has a tree and dependencies."],
            parsed.warnings,
        )

    def choose_and_export(self, selections: Mapping[str, Collection[int]]) -> None:
        desk = self._desk
        desk.leaving.emit()
        documents = desk.project.documents()
        if desk.view is None:
            raise TagStudioError("There is nothing to export yet.")
        current = [document.id for document in documents].index(desk.view.document.id)
        folder = Path.home() if self._folder == home_folder() else self._folder
        dialog = ExportDialog(self._window, folder.resolve(), documents, current, selections)
        dialog.accepted.connect(lambda: self.export(dialog.out, **dialog.choices))
        dialog.open()

    def export(self, out: Path, **choices: Any) -> None:
        def failed(error: TagStudioError) -> None:
            if not isinstance(error, Disagreement):
                return self._failed(error)

            def again(author: str) -> None:
                self.export(out, author=author, **choices)

            prompt = f"Annotators disagree on {counted(len(error.numbers), 'sentence')}. Take:"
            return ask_text(self._window, "Export", prompt, error.authors[0], again, error.authors)

        work = partial(background.export, self._desk.project.path, out, **choices)
        self.worker.run(Task(work, self._exported, failed, f"Exporting {out.name}"))

    def _exported(self, summary: Summary) -> None:
        self.exported.emit()
        self._report(summary.lines(), [*summary.problems, *summary.warnings])

    def run(self, title: str, work: Callable[..., Any], done: Callable[[Any], object]) -> None:
        self._desk.leaving.emit()
        self.worker.run(Task(work, done, self._failed, title))

    def _failed(self, error: TagStudioError) -> None:
        if isinstance(error, Cancelled):
            return self._notice.say(str(error), Ink.SELECTION)
        return self._desk.refuse(error)

    def _report(self, lines: Sequence[str], details: Sequence[object]) -> None:
        if not details:
            return self._notice.say(" ".join(lines), Ink.SELECTION)
        listing = partial(
            message_box, self._window, "Details", "\n".join(map(str, details[:8])), details
        )
        more = [(f"Show all {len(details):,}", listing)] if len(details) > 1 else []
        return self._notice.say(f"{' '.join(lines)}\n{details[0]}", Ink.DOUBT, more)
