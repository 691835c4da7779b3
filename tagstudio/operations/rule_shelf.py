"""A project's rule sets, and the graph that was last typed to try them on."""

from tagstudio.operations.shelves import TextShelf
from tagstudio.operations.transducing import EXAMPLE_RULES, GENERATOR, RULE_SETS, Rulebook

_SCRATCH = "scratch", "graph"


class Shelf(TextShelf):
    kind, noun, examples = RULE_SETS, "rule set", {**EXAMPLE_RULES, GENERATOR: None}

    def book(self, name: str) -> Rulebook:
        return Rulebook(name, self.text(name))

    @property
    def typed_graph(self) -> str:
        return self.project.resource(*_SCRATCH) or ""

    def save_typed_graph(self, text: str) -> None:
        self.project.save_resource(*_SCRATCH, text, typing=True)
