"""Writes that outlast a lost connection.

The server keeps a receipt for each edit, in the edit's own transaction. So an edit whose answer
was lost can be sent again, and is still applied only once.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from tagstudio.store.database import Database
from tagstudio.store.errors import AlreadyDone, ConnectionLost
from tagstudio.store.rows import new_id

if TYPE_CHECKING:
    from tagstudio.store.shelf import ProjectShelf

Method = TypeVar("Method", bound=Callable[..., Any])
KEPT = "The connection was lost. Your edit is kept, and will be saved when it is back."
_ATTEMPTS = 4
_thread = threading.local()


@dataclass(frozen=True, slots=True)
class Letter:
    """A call of one of the project's methods."""

    method: str
    arguments: tuple[Any, ...]
    options: dict[str, Any]
    receipt: str | None  # None if doing it twice does no harm


def once(method: Method) -> Method:
    """Mark an edit, which is sent again if the connection is lost, and never applied twice."""
    return _sent(method, is_edit=True)


def retried(method: Method) -> Method:
    """Mark a write that can simply be repeated."""
    return _sent(method, is_edit=False)


def _sent(method: Method, is_edit: bool) -> Method:
    @wraps(method)
    def call(project: ProjectShelf, *arguments: Any, **options: Any) -> Any:
        if getattr(_thread, "is_posting", False):
            return method(project, *arguments, **options)
        lasting = tuple(list(each) if isinstance(each, Iterator) else each for each in arguments)
        letter = Letter(method.__name__, lasting, options, new_id() if is_edit else None)
        return project.outbox.send(letter)

    return cast(Method, call)


class Outbox:
    """A command waits for the connection. A window cannot, so its writes wait here."""

    def __init__(self, project: Any, database: Database) -> None:
        self._project, self._database = project, database
        self.waiting: list[Letter] = []
        self.changed: Callable[[], object] = lambda: None

    @property
    def holds_an_edit(self) -> bool:
        return any(letter.receipt for letter in self.waiting)

    def send(self, letter: Letter) -> Any:
        if self._database.waits:
            for _ in range(_ATTEMPTS - 1):
                try:
                    return self._post(letter)
                except ConnectionLost:
                    continue
            return self._post(letter)
        if letter.receipt and self.holds_an_edit:
            # It would be based on a view that lacks the edit before it.
            raise ConnectionLost(
                "There is no connection, and your last edit is still waiting to be saved. "
                "Make this one when the connection is back."
            )
        try:
            if not self.waiting:
                return self._post(letter)
        except ConnectionLost:
            pass
        self.waiting.append(letter)
        self.changed()
        if letter.receipt:
            raise ConnectionLost(KEPT)
        return None

    def send_next(self) -> Any:
        """Send the oldest waiting write. It waits on only if the connection is still lost."""
        letter = self.waiting.pop(0)
        try:
            return self._post(letter)
        except ConnectionLost:
            self.waiting.insert(0, letter)
            raise
        finally:
            self.changed()

    def _post(self, letter: Letter) -> Any:
        project, _thread.is_posting = self._project, True
        try:
            with self._database.once(letter.receipt or ""):
                return getattr(project, letter.method)(*letter.arguments, **letter.options)
        except AlreadyDone:
            return project.latest_change()
        finally:
            _thread.is_posting = False
