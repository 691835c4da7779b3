"""Saving training part-way, so that it can go on after a kill."""

import json
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import nn

from tagstudio.model.errors import TagStudioError

_SPACING = 20  # work this many times as long as a save takes, before saving again


@dataclass
class Position:
    epoch: int = 0
    step: int = 0  # within the epoch
    seconds: float = 0


class Checkpoint:
    """`fingerprint` identifies the data, so that a checkpoint is never resumed on other data."""

    def __init__(
        self, path: Path, network: nn.Module, optimizer: torch.optim.Optimizer, fingerprint: str
    ) -> None:
        self._path, self._fingerprint = path, fingerprint
        self._network, self._optimizer = network, optimizer
        self._saved, self._took = time.monotonic(), 0.0

    def save_if_due(self, position: Position, at_least: float) -> None:
        if time.monotonic() - self._saved >= max(at_least, _SPACING * self._took):
            self.save(position)

    def save(self, position: Position) -> None:
        started = time.monotonic()
        tensors = {f"network/{name}": value for name, value in self._network.state_dict().items()}
        for number, state in self._optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{number}/{name}": value for name, value in state.items()}
        unfinished = self._path.with_suffix(".part")
        metadata = {"position": json.dumps(asdict(position)), "data": self._fingerprint}
        copies = {name: value.to("cpu", copy=True) for name, value in tensors.items()}
        save_file(copies, unfinished, metadata)
        unfinished.replace(self._path)
        self._saved = time.monotonic()
        self._took = self._saved - started

    def restore(self) -> Position:
        """Load the checkpoint if there is one, and return how far it had come."""
        if not self._path.exists():
            return Position()
        try:
            with safe_open(self._path, "pt") as file:
                metadata = file.metadata()
            tensors = load_file(self._path)
        except SafetensorError as error:
            raise TagStudioError(f"{self._path}: this checkpoint is damaged ({error}).") from None
        if metadata["data"] != self._fingerprint:
            raise TagStudioError(
                f"{self._path}: this checkpoint was trained on other data or with other options."
            )
        weights, state = {}, self._optimizer.state_dict()
        for key, value in tensors.items():
            owner, _, name = key.partition("/")
            if owner == "network":
                weights[name] = value
            else:
                number, _, name = name.partition("/")
                state["state"].setdefault(int(number), {})[name] = value
        self._network.load_state_dict(weights)
        self._optimizer.load_state_dict(state)
        return Position(**json.loads(metadata["position"]))
