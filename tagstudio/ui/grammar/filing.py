"""Importing, removing and exporting the grammars of the Browse page."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from tagstudio.addresses import folder_of
from tagstudio.drawing import Ink
from tagstudio.drawing.catalogue import sheet_scene
from tagstudio.model.errors import EditRefused, FormatError, TagStudioError
from tagstudio.operations import browsing
from tagstudio.operations.browsing import Source
from tagstudio.operations.grammar_shelf import KEPT
from tagstudio.operations.output import counted
from tagstudio.ui.figures import Exhibit
from tagstudio.ui.saving import ask_to_export
from tagstudio.ui.widgets import message_box

if TYPE_CHECKING:
    from tagstudio.ui.grammar.browser import Browser

_MOST_DRAWN = 60


class Filing:
    def __init__(self, page: Browser) -> None:
        self._page = page

    def _say(self, text: str) -> None:
        self._page.main.status.message.setText(text)

    def _dialog(self, title: str, then: Callable[[list[Path]], object]) -> QFileDialog:
        dialog = QFileDialog(self._page, title, str(folder_of(self._page.desk.project.path)))
        dialog.filesSelected.connect(lambda names: then([Path(name) for name in names]))
        dialog.finished.connect(dialog.deleteLater)
        return dialog

    def ask_to_import(self, is_folder: bool = False) -> None:
        title = "Import XTAG's folder" if is_folder else "Import a MICA/Chen, XTAG or Alto grammar"
        dialog, modes = self._dialog(title, self.receive), QFileDialog.FileMode
        dialog.setFileMode(modes.Directory if is_folder else modes.ExistingFiles)
        dialog.open()

    def receive(self, files: Sequence[Path]) -> None:
        if files:
            self._page.stream.say("Importing…")
            work = partial(browsing.import_files, self._page.desk.project.path, files)
            self._page.ask(f"file {files}", work, self._imported, self._refused)

    def _refused(self, error: TagStudioError) -> None:
        self._page.desk.refuse(error)
        self._page.refresh()

    def _imported(self, result: tuple[Source, int, list[FormatError]]) -> None:
        (source, trees, problems), page = result, self._page
        page.search.clear()
        page.list_sources(source)
        page.refresh()
        news = f"Imported {counted(trees, 'tree')} as “{source.name}”."
        self._say(news)
        if problems:
            news += f" {len(problems):,} could not be read."
            show = partial(message_box, page, "Problems", news, problems[:1000])
            page.main.notice.say(f"{news} {problems[0]}", Ink.DOUBT, [("Show all", show)])

    def remove(self) -> None:
        page, source = self._page, self._page.source
        if not (source and source.kind == "imported"):
            raise EditRefused("Only an imported grammar can be removed. Choose one first.")
        text = page.desk.project.resource(KEPT, source.name) or ""
        page.desk.project.delete_resource(KEPT, source.name)
        page.list_sources()

        def put_back() -> None:
            page.main.notice.hide()
            with page.desk.attempt():
                page.desk.project.save_resource(KEPT, source.name, text)
                page.list_sources(source)

        page.main.notice.say(f"Removed “{source.name}”.", Ink.CHANGED, [("Put it back", put_back)])

    def export_figure(self) -> None:
        page, trees = self._page, self._page.gallery.trees
        exhibit = Exhibit("Supertags", partial(sheet_scene, trees[:_MOST_DRAWN])) if trees else None
        more = f" (the first {_MOST_DRAWN} trees)" * (len(trees) > _MOST_DRAWN)
        ask_to_export(page, page.desk, exhibit, ".svg", lambda news: self._say(news + more))

    def export(self, suffix: str) -> None:
        """Write the trees that are listed, in MICA's format or as CSV."""
        page, source, trees = self._page, self._page.source, self._page.gallery.trees
        if not (source and trees):
            raise EditRefused("There are no trees here to export.")
        if source.kind == "project" and not page.stream.is_whole:
            raise EditRefused("The project's supertags have not all been counted yet.")

        def write(files: list[Path]) -> None:
            page.ask(f"file {files}", partial(browsing.export, source, trees, files[0]), self._say)

        dialog = self._dialog(f"Export {counted(len(trees), 'tree')}", write)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilter("CSV table (*.csv)" if suffix == "csv" else "MICA grammar (*)")
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(f"{Path(source.name).name or 'grammar'}.{suffix}")
        dialog.open()
