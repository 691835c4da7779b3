"""A project's texts of one kind, beside the bundled ones. Editing a bundled one stores a copy."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import ClassVar

from tagstudio.model.errors import EditRefused
from tagstudio.store import Project


class TextShelf:
    kind: ClassVar[str]  # of the project's resources
    noun: ClassVar[str]
    examples: ClassVar[Mapping[str, Path | None]]  # the first is shown first

    def __init__(self, project: Project) -> None:
        self.project = project

    def names(self) -> dict[str, str]:
        """Return each text's name, and how to list it."""
        stored = self.project.resource_names(self.kind)
        bundled = {
            name: f"{name} ({'edited' if name in stored else 'bundled'})" for name in self.examples
        }
        return bundled | {name: name for name in stored if name not in bundled}

    def is_stored(self, name: str) -> bool:
        return name in self.project.resource_names(self.kind)

    def text(self, name: str) -> str | None:
        text = self.project.resource(self.kind, name)
        if text is None and (path := self.examples.get(name)):
            return path.read_text(encoding="utf-8")
        return text

    @property
    def chosen(self) -> str:
        name = str(self.project.setting(self.noun, ""))
        return name if name in self.names() else next(iter(self.examples))

    def choose(self, name: str) -> None:
        if name != self.chosen:
            self.project.set_setting(self.noun, name)

    def save(self, name: str, text: str) -> None:
        self.project.save_resource(self.kind, name, text, typing=True)

    def add(self, name: str, text: str) -> str:
        """Store a new text under this name or one like it, and return that."""
        taken = self.names()
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        free = next(each for each in names if each not in taken)
        self.project.save_resource(self.kind, free, text)
        return free

    def rename(self, old: str, new: str) -> None:
        if not new:
            raise EditRefused(f"A {self.noun} needs a name.")
        if new in self.names():
            raise EditRefused(f'There is a {self.noun} "{new}" already.')
        self.project.rename_resource(self.kind, old, new)

    def delete(self, name: str) -> None:
        self.project.delete_resource(self.kind, name)
