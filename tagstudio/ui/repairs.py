"""The parser's repairs of one layer, from the edit that asks for one to the stored result."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from tagstudio.model.errors import TagStudioError
from tagstudio.model.sentence import Layer, LayerValue
from tagstudio.operations.output import counted
from tagstudio.store import Change, SentenceView, StaleWrite
from tagstudio.ui.desk import Desk
from tagstudio.ui.worker import Task, Worker


class Repair(NamedTuple):
    view: SentenceView  # as the edit left it
    description: str
    joins: bool  # the edit changed something, so one undo takes back both


class Repairs:
    """Only a sentence's latest repair counts, and none outlasts its project."""

    def __init__(self, desk: Desk, worker: Worker, layer: Layer) -> None:
        self._desk, self._worker, self._layer = desk, worker, layer
        self._pending: dict[str, Repair] = {}
        desk.closing.connect(lambda: self._pending.clear())

    @property
    def is_under_way(self) -> bool:
        """Whether the sentence on the desk is waiting for one."""
        return bool(self._desk.view and self._desk.view.id in self._pending)

    def start(
        self,
        before: SentenceView,
        edit: Change,
        work: Callable[[], Any],
        done: Callable[[Repair, Any], object],
        failed: Callable[[Repair, TagStudioError], object],
    ) -> None:
        assert edit.view, "an edit leaves its sentence in place"
        repair = Repair(edit.view, edit.description, edit.view.shown != before.shown)
        self._pending[before.id] = repair

        def end(callback: Callable[[Repair, Any], object], result: object) -> None:
            if self._pending.get(before.id) is repair:
                del self._pending[before.id]
                callback(repair, result)

        def arrive(result: object) -> None:
            self._desk.when_free(partial(end, done, result))

        self._worker.run(Task(work, arrive, partial(end, failed), is_urgent=True))

    def forget(self, view: SentenceView) -> None:
        self._pending.pop(view.id, None)

    def store(self, repair: Repair, value: LayerValue, changed: int) -> None:
        """Store the result, unless the sentence has been edited or the edit undone meanwhile."""
        desk, (view, description, joins) = self._desk, repair
        with desk.attempt(), suppress(StaleWrite):
            change = desk.project.edit(view, self._layer, value, description, join=joins)
            if change.view and change.view.shown != view.shown:
                note = f" · repaired {counted(changed, 'word')}" if changed else ""
                desk.take(change, description + note, follow=False)
