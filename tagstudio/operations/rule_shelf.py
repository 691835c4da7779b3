"""A project's rule sets, beside the bundled ones. Editing a bundled one stores a copy."""

from itertools import count

from tagstudio.model.errors import EditRefused
from tagstudio.operations.transducing import (
    EXAMPLE_RULES,
    GENERATOR,
    RULE_SETS,
    Rulebook,
    read_rule_text,
)
from tagstudio.store import Project

_BUNDLED = (*EXAMPLE_RULES, GENERATOR)
_CHOSEN = "rule set"
_SCRATCH = "scratch", "graph"


class Shelf:
    def __init__(self, project: Project) -> None:
        self.project = project

    def names(self) -> dict[str, str]:
        """Return each rule set's name, and how to list it."""
        stored = self.project.resource_names(RULE_SETS)
        bundled = {
            name: f"{name} ({'edited' if name in stored else 'bundled'})" for name in _BUNDLED
        }
        return bundled | {name: name for name in stored if name not in bundled}

    def is_stored(self, name: str) -> bool:
        return name in self.project.resource_names(RULE_SETS)

    def book(self, name: str) -> Rulebook:
        text = self.project.resource(RULE_SETS, name)
        if text is None and name in EXAMPLE_RULES:
            text = read_rule_text(EXAMPLE_RULES[name])
        return Rulebook(name, text)

    @property
    def chosen(self) -> str:
        name = str(self.project.setting(_CHOSEN, ""))
        return name if name in self.names() else _BUNDLED[0]

    def choose(self, name: str) -> None:
        if name != self.chosen:
            self.project.set_setting(_CHOSEN, name)

    def save(self, name: str, text: str) -> None:
        self.project.save_resource(RULE_SETS, name, text, typing=True)

    def add(self, name: str, text: str) -> str:
        """Store new rules under this name or one like it, and return that."""
        taken = self.names()
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        free = next(each for each in names if each not in taken)
        self.project.save_resource(RULE_SETS, free, text)
        return free

    def rename(self, old: str, new: str) -> None:
        if not new:
            raise EditRefused("A rule set needs a name.")
        if new in self.names():
            raise EditRefused(f'There is a rule set "{new}" already.')
        self.project.rename_resource(RULE_SETS, old, new)

    def delete(self, name: str) -> None:
        self.project.delete_resource(RULE_SETS, name)

    @property
    def typed_graph(self) -> str:
        return self.project.resource(*_SCRATCH) or ""

    def save_typed_graph(self, text: str) -> None:
        self.project.save_resource(*_SCRATCH, text, typing=True)
