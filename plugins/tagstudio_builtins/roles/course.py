"""The network's losses, its accuracy while it trains, and its export."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, nll_loss

from tagstudio.plugin.training import Course, best_device, export_module, half_precision, runs_of
from tagstudio_builtins.roles.lessons import Lesson, joined
from tagstudio_builtins.roles.network import Arguments, Edges, Words

RATE = 2e-3
_SPAN_WEIGHT = 0.5
_WEIGHT_DECAY = 0.05


class Network(nn.Module):
    def __init__(self, width: int, features: Mapping[str, Sequence[str]], labels: int) -> None:
        super().__init__()
        self.words = Words(width, len(features["words"]))
        self.arguments = Arguments(len(features["pairs"]), len(features["senses"]), labels)
        self.edges = Edges()

    def forward(self, lesson: Lesson) -> dict[str, tuple[Tensor, Tensor]]:
        """Return scores, each with the right answers."""
        vectors, predicates = self.words(*self._on_device(lesson.states, lesson.features))
        found = {"predicates": (predicates.float(), *self._on_device(lesson.is_predicate))}
        if lesson.asked:
            asked, answers = lesson.asked
            given = self._on_device(*asked.for_network().values())
            near, roles, rolesets = self.arguments(vectors, *given)
            labels, senses, arguments, spans, kinds = self._on_device(*answers)
            scores = self.edges(vectors, near[arguments], kinds)
            found |= {"roles": (roles, labels), "senses": (rolesets, senses)}
            found["edges"] = scores.flatten(0, 1), spans.flatten()
        return found

    def _on_device(self, *arrays: np.ndarray) -> list[Tensor]:
        device = next(self.parameters()).device
        tensors = (torch.from_numpy(array).to(device) for array in arrays)
        return [one.float() if one.is_floating_point() else one.long() for one in tensors]

    @torch.no_grad()
    def export(self, lesson: Lesson, folder: Path) -> None:
        """Write the three parts, traced on a lesson that has predicates. This uses them up."""
        assert lesson.asked
        states, features = self.eval().cpu()._on_device(lesson.states, lesson.features)
        vectors, arrays = self.words(states, features)[0], lesson.asked[0].for_network()
        asked = dict(zip(arrays, self._on_device(*arrays.values()), strict=True))
        kinds = torch.ones(len(vectors), len(vectors), 2, 2, dtype=torch.long)
        for name, inputs in {
            "words": {"states": states, "features": features},
            "arguments": {"vectors": vectors, **asked},
            "edges": {"vectors": vectors, "arguments": vectors.clone(), "kinds": kinds},
        }.items():
            part = getattr(self, name)
            export_module(part, inputs, part.outputs, folder / f"{name}.onnx")


class RoleCourse(Course[Sequence[Lesson]]):
    def __init__(
        self,
        network: Network,
        train: Sequence[Lesson],
        dev: Sequence[Lesson],
        batch: int,
        rate: float,
    ) -> None:
        self.network, self._train, self._dev = network.to(best_device()), train, dev
        last = set(network.arguments.roles[-1].parameters())
        groups = [
            {"params": [each for each in network.parameters() if each not in last], "peak": rate},
            # Even in fine-tuning, a new label has to catch up with those that are known.
            {"params": [each for each in network.parameters() if each in last], "peak": RATE},
        ]
        self.optimizer = torch.optim.AdamW(
            groups, betas=(0.9, 0.98), weight_decay=_WEIGHT_DECAY, fused=True
        )
        self._words = batch

    def plan(self, chance: np.random.Generator) -> list[Sequence[Lesson]]:
        return self._batches([self._train[n] for n in chance.permutation(len(self._train))])

    def loss(self, lesson: Sequence[Lesson]) -> tuple[Tensor, int]:
        scores = self._scores(lesson)
        predicates = scores.pop("predicates")
        loss = binary_cross_entropy_with_logits(*predicates, reduction="sum")
        for name, scored in scores.items():
            loss = loss + nll_loss(*scored, reduction="sum") * (
                _SPAN_WEIGHT if name == "edges" else 1
            )
        return loss, len(predicates[0])

    @torch.no_grad()
    def figures(self) -> dict[str, float]:
        """Predicates and roles have an F1, and senses and edges an accuracy."""
        self.network.eval()
        right, among = Counter[str](), Counter[str]()
        for batch in self._batches(self._dev):
            for name, (scores, gold) in self._scores(batch).items():
                chosen = (scores > 0).float() if name == "predicates" else scores.argmax(-1)
                none = 0 if name in ("predicates", "roles") else -1
                right[name] += 2 * int(((chosen == gold) & (gold != none)).sum())
                among[name] += int((chosen != none).sum() + (gold != none).sum())
        return {name: 100 * right[name] / count for name, count in among.items() if count}

    def _scores(self, lessons: Sequence[Lesson]) -> dict[str, tuple[Tensor, Tensor]]:
        with half_precision(best_device()):
            return self.network(joined(lessons))

    def _batches(self, lessons: Sequence[Lesson]) -> list[Sequence[Lesson]]:
        sizes = [len(lesson.states) for lesson in lessons]
        return [lessons[run] for run in runs_of(sizes, self._words)]
