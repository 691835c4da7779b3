"""A sentence: its tokens, and at most one value for each layer."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from tagstudio.model.dependencies import Dependencies
from tagstudio.model.graph import Graph
from tagstudio.model.roles import Roles
from tagstudio.model.syntax import Syntax

Layer = Literal["syntax", "dependencies", "roles", "graph"]
LAYERS: tuple[Layer, ...] = ("syntax", "dependencies", "roles", "graph")
LayerValue = Syntax | Dependencies | Roles | Graph


@dataclass(frozen=True, slots=True)
class Sentence:
    words: tuple[str, ...]  # as people write them: "(", not "-LRB-"
    text: str | None = None  # before tokenisation, where the file gives it
    id: str | None = None
    comments: tuple[str, ...] = ()  # the record's comment lines, whole, without line endings
    syntax: Syntax | None = None
    dependencies: Dependencies | None = None
    graph: Graph | None = None
    roles: Roles | None = None

    def __str__(self) -> str:
        return self.text or " ".join(self.words)

    @property
    def layers(self) -> dict[Layer, LayerValue]:
        """The layers that this sentence has."""
        return {layer: value for layer in LAYERS if (value := getattr(self, layer)) is not None}

    def with_layer(self, layer: Layer, value: LayerValue | None) -> Self:
        return replace(self, **{layer: value})  # type: ignore[arg-type]
