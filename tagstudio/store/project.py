"""A project: documents, their sentences and every analysis, in a file or on a server.

    with Project.open(Path("work.tagstudio")) as project:
        view = project.view(12)
        change = project.edit(view, "graph", graph, "Add :polarity")
        project.undo()

Every method that changes something has committed it to disk by the time it returns.
"""

from __future__ import annotations

import getpass
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from tagstudio.addresses import locate, shown, title
from tagstudio.model.errors import EditRefused
from tagstudio.store import (
    copying,
    edits,
    merging,
    queries,
    staffing,
    tables,
    withholding,
)
from tagstudio.store.database import Database
from tagstudio.store.errors import StaleWrite, StoreError
from tagstudio.store.merging.sides import Side
from tagstudio.store.operation import Operation
from tagstudio.store.outbox import once
from tagstudio.store.rows import new_id
from tagstudio.store.team import ProjectTeam
from tagstudio.store.views import (
    Change,
    DocumentInfo,
)
from tagstudio.tag import default_rules

ANNOTATOR_VARIABLE = "TAGSTUDIO_ANNOTATOR"
_ANNOTATOR = "annotator"  # the setting that only a copy has; it is empty until they are named


class Project(ProjectTeam):
    @classmethod
    def open(
        cls,
        path: Path | str,
        *,
        create: bool = False,
        head_rules: str | None = None,
        annotator: str | None = None,
    ) -> Self:
        """Open a file or a PostgreSQL URL. With `create`, make it if need be, with `head_rules`."""
        database = Database.at(locate(path), create)
        try:
            if create:
                rules = head_rules or default_rules().source
                database.initialize({"id": new_id(), "head_rules": rules})
            database.bring_up_to_date()
            project = cls(database, annotator or usual_annotator())
            project.annotator = annotator or project.copy_holder or project.annotator
        except BaseException:
            database.close()
            raise
        return project

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def copy_holder(self) -> str | None:
        """Who annotates this copy: empty until they have said, and None if it is not a copy."""
        holder = self.setting(_ANNOTATOR)
        return None if holder is None else str(holder)

    def sign_copy(self, annotator: str) -> None:
        self.annotator = staffing.clean_name(annotator)
        self.set_setting(_ANNOTATOR, self.annotator)

    def copy_to(
        self,
        target: Path | str,
        holder: str | None = "",
        progress: Callable[[int, int], None] | None = None,
        blind: bool = False,
    ) -> None:
        """Copy everything to a new project, whole or not at all, and set its `copy_holder`.

        A holder who is blind already, or is made so by `blind`, gets nobody else's work.
        """
        reader = holder if blind or holder in self.blind_annotators() else None
        copying.copy(self._database, locate(target), {_ANNOTATOR: holder}, progress, reader)
        if reader and blind:
            with Project.open(target, annotator=self.annotator) as copy:
                copy.set_blind(reader, True)

    def require_copy(self, copy: Project) -> None:
        if copy.setting("id") != self.setting("id"):
            raise StoreError(
                f"{shown(copy.path)} is not a copy of {shown(self.path)}, so they cannot be "
                "merged. Export it, and add that file with `tagstudio import --attach`."
            )

    def merge(self, copy: Project) -> merging.Merged:
        """Add what has been done in another copy, overwriting nobody's work.

        A copy whose holder is still blind afterwards does not keep other people's.
        """
        self.require_copy(copy)
        holder = self.copy_holder
        with copy._database.snapshot() as theirs:
            self.verify()
            self._database.back_up()
            with self._database.writing() as ours:
                merged = merging.merge(ours, theirs, self.annotator, f"Merge {title(copy.path)}")
                if not (holder and queries.is_blind(ours, holder)):
                    return merged
                withholding.withhold_work(ours, holder, Side(ours).known - Side(theirs).known)
        self._database.wipe_deleted()
        return replace(
            merged,
            analyses={name: n for name, n in merged.analyses.items() if name == holder},
            edits=0,
            comments=0,
            notes=(*merged.notes, f"{holder} annotates blind, so others' work was left out."),
        )

    @once
    def rename_document(self, document: DocumentInfo, name: str) -> Change:
        if not (name := name.strip()):
            raise EditRefused("A document needs a name.")
        with self._editing(document, f"Rename “{document.name}” to “{name}”") as (
            operation,
            change,
        ):
            operation.revise(tables.documents, document.id, {"name": name})
        return change

    @once
    def move_document(self, document: DocumentInfo, index: int) -> Change:
        """Move a document to this index in `documents()`."""
        with self._editing(document, f"Move “{document.name}”") as (operation, change):
            order = [each.id for each in queries.list_documents(operation.connection)]
            order.remove(document.id)
            order.insert(max(index, 0), document.id)
            edits.reorder(operation, order)
        return change

    @once
    def delete_document(self, document: DocumentInfo) -> Change:
        """Hide a document. Its work stays in the file, and undo brings it back."""
        with self._editing(document, f"Delete “{document.name}”") as (operation, change):
            operation.revise(tables.documents, document.id, {"removed": True})
        return change

    @contextmanager
    def _editing(
        self, document: DocumentInfo, description: str
    ) -> Iterator[tuple[Operation, Change]]:
        with self._database.writing() as connection:
            names = {each.id: each.name for each in queries.list_documents(connection)}
            if names.get(document.id) != document.name:
                raise StaleWrite(f"“{document.name}” has been renamed or deleted meanwhile.")
            yield self._begin(connection, description), Change(description, None, structural=True)


def usual_annotator() -> str:
    try:
        return os.environ.get(ANNOTATOR_VARIABLE) or getpass.getuser()
    except (KeyError, OSError, ImportError):  # a container's user may have no name
        return "annotator"
