"""Named texts that a project keeps beside its sentences, such as rule sets, with their history.

Saving appends a version, and the latest one counts. They stay outside undo.
"""

import time
from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, func, select

from tagstudio.model.errors import EditRefused
from tagstudio.store.queries import AnyRow
from tagstudio.store.rows import Row, new_id
from tagstudio.store.tables import resources

_TYPING_SECONDS = 60

_VERSIONS = (
    select(resources)
    .where(resources.c.kind == bindparam("kind"), resources.c.name == bindparam("name"))
    .order_by(resources.c.number.desc())
)
_LATEST = _VERSIONS.limit(1)


def versions(connection: Connection, kind: str, name: str) -> list[AnyRow]:
    return list(connection.execute(_VERSIONS, {"kind": kind, "name": name}))


def read(connection: Connection, kind: str, name: str) -> str | None:
    latest = connection.execute(_LATEST, {"kind": kind, "name": name}).first()
    return latest.text if latest else None


def names(connection: Connection, kind: str, prefix: str) -> list[str]:
    latest = (
        select(func.max(resources.c.number))
        .where(resources.c.kind == kind, resources.c.name.startswith(prefix, autoescape=True))
        .group_by(resources.c.name)
    )
    alive = select(resources.c.name).where(resources.c.number.in_(latest), ~resources.c.removed)
    return sorted(connection.scalars(alive))


def save(
    connection: Connection,
    author: str,
    kind: str,
    texts: Mapping[str, str | None],
    typing: bool = False,
) -> None:
    """Append a version of each text that has changed. None deletes."""
    now, rows = time.time(), []
    for name, text in texts.items():
        last = connection.execute(_LATEST, {"kind": kind, "name": name}).first()
        if text == (last.text if last else None):
            continue
        continues = last and last.typed and last.author == author
        if typing and last and continues and now - last.saved_at < _TYPING_SECONDS:
            # A new id tells a merge that this is not the text that a copy took with it.
            retyped = {"id": new_id(), "text": text}
            connection.execute(resources.update().filter_by(number=last.number), retyped)
            continue
        rows.append(version_row(author, kind, name, text) | {"typed": typing})
    if rows:
        connection.execute(resources.insert(), rows)


def version_row(author: str, kind: str, name: str, text: str | None) -> Row:
    stamp = {"id": new_id(), "author": author, "saved_at": time.time(), "typed": False}
    return stamp | {"kind": kind, "name": name, "removed": text is None, "text": text}


def rename(connection: Connection, author: str, kind: str, old: str, new: str) -> None:
    text = read(connection, kind, old)
    if text is None or old == new:
        return
    if read(connection, kind, new) is not None:
        raise EditRefused(f"The name “{new}” is taken.")
    connection.execute(resources.update().filter_by(kind=kind, name=old).values(name=new))
    # These two versions carry the renaming to other copies of the project.
    rows = [version_row(author, kind, old, None), version_row(author, kind, new, text)]
    connection.execute(resources.insert(), rows)
