"""The joint parser's head: arcs, supertags, and what replay needs."""

import torch
from torch import Tensor, nn

from tagstudio.plugin import NodeKind, Supertag
from tagstudio.plugin.decoding import LABELS
from tagstudio.plugin.training import (
    Biaffine,
    ComposedClassifier,
    Head,
    projection,
    without_padding,
)
from tagstudio_builtins.joint.classes import Classes, Outputs


class JointHead(Head):
    outputs = scored = Outputs._fields
    watched = ("tags", "supertags", "heads")

    def __init__(self, classes: Classes, width: int, size: int, dropout: float) -> None:
        super().__init__()
        half = size // 2
        self.arcs = Biaffine(width, size, 1, dropout)
        self.arc_classes = Biaffine(
            width, min(half, 96) // 16 * 16, len(LABELS) + len(classes.placements), dropout
        )
        self.as_host = projection(width, half, dropout)
        self.as_dependent = projection(width, half, dropout)
        self.for_supertag = projection(width + 2 * half, size, dropout)
        self.supertags = ComposedClassifier(size, [_parts(Supertag(t)) for t in classes.supertags])
        self.for_marks = projection(width + half, size, dropout)
        self.tags = nn.Linear(size, len(classes.tags))
        self.functions = nn.Linear(size, len(classes.functions))
        self.interiors = nn.Linear(size, len(classes.interiors))

    def forward(self, states: Tensor) -> tuple[Tensor, ...]:
        """Return log-probabilities, as `Outputs` lists them."""
        outputs = self._outputs(states, None)._asdict()
        return tuple(self.calibrated(name, scores) for name, scores in outputs.items())

    def scores(self, states: Tensor, present: Tensor, heads: Tensor | None) -> dict[str, Tensor]:
        scores = self._outputs(states, present)._asdict()
        heads = scores["heads"].argmax(-1) if heads is None else heads
        for name in ("labels", "placements"):
            scores[name] = scores[name].take_along_dim(heads[..., None, None], 2)[:, :, 0]
        return scores

    def _outputs(self, states: Tensor, present: Tensor | None) -> Outputs[Tensor]:
        words, heads = states[:, 1:-1], states[:, :-1]
        arcs, as_dependent = self.arcs(words, heads)[..., 0], self.as_dependent(words)
        if present is not None:
            arcs, as_dependent = without_padding(arcs, present), as_dependent * present[..., None]
        arc_classes = self.arc_classes(words, heads)
        # A supertag names its host's category and its own slots, so it looks along the arcs.
        likely = arcs.detach().softmax(-1)
        hosts = likely @ self.as_host(heads)
        dependents = likely[:, :, 1:].transpose(1, 2) @ as_dependent / 2
        marks = self.for_marks(torch.cat([words, hosts], -1))
        return Outputs(
            supertags=self.supertags(self.for_supertag(torch.cat([words, hosts, dependents], -1))),
            tags=self.tags(marks),
            functions=self.functions(marks),
            interiors=self.interiors(marks),
            heads=arcs,
            labels=arc_classes[..., : len(LABELS)],
            placements=arc_classes[..., len(LABELS) :],
        )


def _parts(supertag: Supertag) -> list[str]:
    """Name what a supertag can share with others: how it attaches, and each node in context."""
    parts = [f"{supertag.kind} {supertag.side} {supertag.root.category}"]
    for node in supertag.nodes.values():
        for child in node.children:
            is_empty = bool(child.children) and child.children[0].kind is NodeKind.EMPTY
            parts.append(f"{node.category} > {child.label}{'ε' * is_empty}")
    return [*parts, supertag.anchor.label]
