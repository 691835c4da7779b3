"""What a project keeps beside its sentences: settings, resources and labels. None is undone."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from sqlalchemy import select

from tagstudio.model.labels import LabelKind, Labels, Listed
from tagstudio.store import labels, resources, tables, withholding
from tagstudio.store.database import Database
from tagstudio.store.errors import ConnectionLost
from tagstudio.store.outbox import Outbox, retried
from tagstudio.store.serial import from_json, to_json
from tagstudio.tag import HeadRules


class ProjectShelf:
    def __init__(self, database: Database, annotator: str) -> None:
        self._database = database
        self.annotator = annotator
        self.outbox = Outbox(self, database)
        self._labels: Labels | None = None

    @property
    def path(self) -> Path:
        return self._database.path

    def setting(self, key: str, default: Any = None) -> Any:
        query = select(tables.settings.c.value).where(tables.settings.c.key == key)
        with self._database.reading() as connection:
            value = connection.scalar(query)
        return default if value is None else from_json(value)

    def draft_prefix(self, subject: str) -> str:
        """Return how the keys start for this annotator's drafts, which no blind copy takes."""
        return withholding.draft_prefix(subject, self.annotator)

    def setting_keys(self, prefix: str) -> list[str]:
        """Return the keys that start so and have a value."""
        key, value = tables.settings.c.key, tables.settings.c.value
        query = select(key).where(key.startswith(prefix, autoescape=True), value != "null")
        with self._database.reading() as connection:
            return list(connection.scalars(query))

    def resource(self, kind: str, name: str) -> str | None:
        with self._database.reading() as connection:
            return resources.read(connection, kind, name)

    def resource_names(self, kind: str, prefix: str = "") -> list[str]:
        with self._database.reading() as connection:
            return resources.names(connection, kind, prefix)

    def labels(self) -> Labels:
        """Without a connection, return those last read, so that an edit can still be made."""
        try:
            with self._database.reading() as connection:
                self._labels = labels.read(connection)
        except ConnectionLost:
            if self._labels is None:
                raise
        return self._labels

    @property
    def head_rules(self) -> str:
        """The TOML text of the rules that this project's derivations are extracted with."""
        return str(self.setting("head_rules"))

    @cached_property
    def rules(self) -> HeadRules:
        return HeadRules.from_toml(self.head_rules, self.path)

    @retried
    def set_setting(self, key: str, value: object) -> None:
        """Keep a small JSON value, such as the last sentence viewed."""
        if self.setting(key) != value:
            with self._database.writing() as connection:
                connection.execute(tables.settings.delete().where(tables.settings.c.key == key))
                connection.execute(tables.settings.insert(), {"key": key, "value": to_json(value)})

    @retried
    def save_resource(self, kind: str, name: str, text: str, *, typing: bool = False) -> None:
        """Keep a named text. With `typing`, saves within a minute share one history entry."""
        with self._database.writing() as connection:
            resources.save(connection, self.annotator, kind, {name: text}, typing)

    @retried
    def save_resources(self, kind: str, texts: Mapping[str, str | None]) -> None:
        with self._database.writing() as connection:
            resources.save(connection, self.annotator, kind, texts)

    @retried
    def rename_resource(self, kind: str, old: str, new: str) -> None:
        with self._database.writing() as connection:
            resources.rename(connection, self.annotator, kind, old, new)

    def delete_resource(self, kind: str, name: str) -> None:
        self.save_resources(kind, {name: None})

    @retried
    def add_labels(self, added: Iterable[Listed]) -> None:
        with self._database.writing() as connection:
            labels.choose(connection, self.annotator, [(each, True) for each in added])

    @retried
    def set_labels(self, kind: LabelKind, wanted: Collection[str]) -> None:
        with self._database.writing() as connection:
            changed = sorted(set(wanted) ^ set(labels.read(connection)[kind]))
            choices = [((kind, label), label in wanted) for label in changed]
            labels.choose(connection, self.annotator, choices)
