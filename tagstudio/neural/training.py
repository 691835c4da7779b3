"""The one training loop: length-sorted batches, a checkpoint after each epoch, resuming."""

import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from tagstudio.model.errors import TagStudioError
from tagstudio.neural.models import CHECKPOINT

IGNORED = -100  # a target that the loss passes over; also the padding
Example = Mapping[str, NDArray[np.int64]]  # "features" and targets, each with a row a token
Batch = dict[str, Tensor]
_BATCH_TOKENS = 1_000
_LEARNING_RATE = 3e-3
_WARM_UP = 0.02


class Network(nn.Module):
    """What the loop can train."""

    def loss(self, batch: Batch) -> tuple[Tensor, dict[str, Tensor]]:
        """Return the summed loss, and for each figure worth watching, which tokens were right."""
        raise NotImplementedError


def fit(
    network: Network,
    train: Sequence[Example],
    dev: Sequence[Example],
    folder: Path,
    *,
    epochs: int,
    fingerprint: str,
    report: Callable[[str], None],
) -> None:
    """Train the network, going on from the folder's checkpoint if there is one.

    `fingerprint` identifies the data, so that a checkpoint is never resumed on other data.
    """
    optimizer = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.95), weight_decay=0.02, fused=True
    )
    checkpoint = folder / CHECKPOINT
    done = _restore(network, optimizer, checkpoint, fingerprint) if checkpoint.exists() else 0
    if done > epochs:
        raise TagStudioError(f"{checkpoint} has had {done} epochs already; ask for at least those.")
    # Where the processor has them, 16-bit products are more than twice as fast.
    halve = torch.cpu._is_avx512_bf16_supported()
    for epoch in range(done, epochs):
        started = time.perf_counter()
        torch.manual_seed(epoch)
        batches = _batches(train, random.Random(epoch))
        network.train()
        for number, examples in enumerate(batches):
            share = (epoch + (number + 0.5) / len(batches)) / epochs
            optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min(share / _WARM_UP, 1 - share)
            with torch.autocast("cpu", torch.bfloat16, enabled=halve):
                loss, _ = network.loss(_collate(examples))
            (loss / _BATCH_TOKENS).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
        _save(network, optimizer, checkpoint, {"epochs": str(epoch + 1), "data": fingerprint})
        figures = ", ".join(f"{name} {value:.1f}" for name, value in _measure(network, dev))
        seconds = time.perf_counter() - started
        report(f"Epoch {epoch + 1} of {epochs}, {seconds:.0f} s. On dev, undecoded: {figures}")
    network.eval()


def _batches(examples: Sequence[Example], chance: random.Random) -> list[list[Example]]:
    """Group sentences of like length, so that next to nothing is padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda one: (len(one["features"]), chance.random())):
        if len(batches[-1]) * len(example["features"]) >= _BATCH_TOKENS:
            batches.append([])
        batches[-1].append(example)
    chance.shuffle(batches)
    return batches


def _collate(examples: Sequence[Example]) -> Batch:
    return {
        name: nn.utils.rnn.pad_sequence(
            [torch.from_numpy(example[name]) for example in examples], True, IGNORED
        )
        for name in examples[0]
    }


@torch.no_grad()
def _measure(network: Network, dev: Sequence[Example]) -> Iterator[tuple[str, float]]:
    network.eval()
    results = [network.loss(_collate(batch))[1] for batch in _batches(dev, random.Random(0))]
    for name in results[0]:
        yield name, 100 * torch.cat([result[name] for result in results]).float().mean().item()


def _save(
    network: Network, optimizer: torch.optim.Optimizer, path: Path, metadata: dict[str, str]
) -> None:
    tensors = {f"network/{name}": value.clone() for name, value in network.state_dict().items()}
    for number, state in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{number}/{name}": value for name, value in state.items()}
    unfinished = path.with_suffix(".part")
    save_file(tensors, unfinished, metadata)
    unfinished.replace(path)


def _restore(
    network: Network, optimizer: torch.optim.Optimizer, path: Path, fingerprint: str
) -> int:
    """Load a checkpoint, and return how many epochs it has had."""
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata()
        tensors = load_file(path)
    except SafetensorError as error:
        raise TagStudioError(f"{path}: this checkpoint is damaged ({error}).") from None
    if metadata["data"] != fingerprint:
        raise TagStudioError(f"{path}: this checkpoint was trained on other data or head rules.")
    weights, state = {}, optimizer.state_dict()
    for key, value in tensors.items():
        owner, _, name = key.partition("/")
        if owner == "network":
            weights[name] = value
        else:
            number, _, name = name.partition("/")
            state["state"].setdefault(int(number), {})[name] = value
    network.load_state_dict(weights)
    optimizer.load_state_dict(state)
    return int(metadata["epochs"])
