"""The joint network: one encoder, with heads for arcs, supertags and what replay needs."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from tagstudio.plugin import NodeKind, Supertag
from tagstudio.plugin.decoding import LABELS
from tagstudio.plugin.training import (
    IGNORED,
    Batch,
    Biaffine,
    BiLSTMEncoder,
    Network,
    composed_classifier,
    projection,
)
from tagstudio_builtins.joint.classes import Classes, Outputs


class JointNetwork(Network):
    def __init__(self, classes: Classes, treebanks: int) -> None:
        super().__init__()
        self.encoder = BiLSTMEncoder(classes.lexicon, treebanks)
        width = self.encoder.width
        self.arcs = Biaffine(width, 200, 1)
        self.arc_classes = Biaffine(width, 64, len(LABELS) + len(classes.placements))
        self.as_host = projection(width, 100)
        self.for_supertag = projection(width + 100, 192)
        self.supertags = composed_classifier(192, [_parts(Supertag(t)) for t in classes.supertags])
        self.for_marks = projection(width, 128)
        self.tags = nn.Linear(128, len(classes.tags))
        self.functions = nn.Linear(128, len(classes.functions))
        self.interiors = nn.Linear(128, len(classes.interiors))

    def forward(self, features: Tensor, treebank: Tensor) -> tuple[Tensor, ...]:
        """Return log-probabilities, as `Outputs` lists them."""
        return tuple(scores.log_softmax(-1) for scores in self._scores(features, treebank))

    def _scores(self, features: Tensor, treebank: Tensor) -> Outputs[Tensor]:
        states = self.encoder(features, treebank)
        words, heads = states[:, 1:-1], states[:, :-1]
        arcs = self.arcs(words, heads)[..., 0]
        arc_classes = self.arc_classes(words, heads)
        # A modifier's supertag names its host's category, so it looks at its likely heads.
        hosts = arcs.detach().softmax(-1) @ self.as_host(heads)
        marks = self.for_marks(words)
        return Outputs(
            supertags=self.supertags(self.for_supertag(torch.cat([words, hosts], -1))),
            tags=self.tags(marks),
            functions=self.functions(marks),
            interiors=self.interiors(marks),
            heads=arcs,
            labels=arc_classes[..., : len(LABELS)],
            placements=arc_classes[..., len(LABELS) :],
        )

    def loss(self, batch: Batch) -> tuple[Tensor, dict[str, Tensor]]:
        outputs = self._scores(batch["features"].clamp(min=0), batch["treebank"][:, 0])._asdict()
        heads = batch["heads"]
        for name in ("labels", "placements"):
            outputs[name] = outputs[name].take_along_dim(heads.clamp(min=0)[..., None, None], 2)
        losses, right = [], {}
        for name, scores in outputs.items():
            scores, gold = scores.flatten(0, -2), batch[name].flatten()
            losses.append(cross_entropy(scores, gold, ignore_index=IGNORED, reduction="sum"))
            if not self.training and name in ("tags", "supertags", "heads"):
                right[name] = (scores.argmax(-1) == gold)[heads.flatten() != IGNORED]
        return torch.stack(losses).sum(), right


def _parts(supertag: Supertag) -> list[str]:
    """Name what a supertag can share with others: how it attaches, and each node in context."""
    parts = [f"{supertag.kind} {supertag.side} {supertag.root.category}"]
    for node in supertag.nodes.values():
        for child in node.children:
            is_empty = bool(child.children) and child.children[0].kind is NodeKind.EMPTY
            parts.append(f"{node.category} > {child.label}{'ε' * is_empty}")
    return [*parts, supertag.anchor.label]
