"""Writing a trained network as 8-bit ONNX, which runs without torch, and reading it back."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

from tagstudio.neural.corpus import Batcher
from tagstudio.neural.encoders import Encoder, Sizes, build_encoder
from tagstudio.neural.layers import BiLSTM, ComposedClassifier
from tagstudio.neural.models import ENCODER, Model, write_json
from tagstudio.neural.network import Network
from tagstudio.neural.quantised import SCALE, Int8BiLSTM, Int8Embedding, Int8Linear
from tagstudio.neural.running import lexicon_of

_Bounds = dict[nn.Module, tuple[float, float]]
_SAMPLE = ["Any", "few", "unremarkable", "words", "do"]


@torch.no_grad()
def export_network(network: Network, dev: Sequence[Batcher], folder: Path) -> None:
    """Write the encoder and each head. This uses the network up."""
    encoder = network.eval().encoder
    # A transformer's extremes vary too much for fixed scales, so it runs a sentence at a time.
    bounds = {} if encoder.pretrained else _input_bounds(network, dev)
    network.cpu()
    if encoder.pretrained:
        encoder.pretrained.set_attn_implementation("eager")  # type: ignore[operator]
    features = torch.tensor(encoder.lexicon.encode([_SAMPLE]))
    states = encoder(features)
    _quantise(network, bounds)
    _write(encoder, {"features": features}, ["states"], folder / f"{ENCODER}.onnx")
    for task, head in network.tasks.items():
        heads = (
            {"given": torch.zeros(1, len(_SAMPLE), dtype=torch.long)} if head.takes_heads else {}
        )
        _write(head, {"states": states} | heads, head.outputs, folder / f"{task}.onnx")
    lexicon = encoder.lexicon
    described = {"kind": lexicon.kind, "sizes": asdict(encoder.sizes), "lexicon": lexicon.to_json()}
    write_json(folder / f"{ENCODER}.json", described)


@torch.no_grad()
def export_module(
    module: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], path: Path
) -> None:
    """Write any module that runs on (sentence, token, …) inputs. This uses it up."""
    _quantise(module.eval().cpu(), {})
    _write(module, inputs, outputs, path)


def _input_bounds(network: Network, dev: Sequence[Batcher]) -> _Bounds:
    """Find the range of each linear layer's input. The rarest values are clipped."""
    seen: dict[nn.Module, list[tuple[float, float]]] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        seen.setdefault(layer, []).append((float(inputs[0].min()), float(inputs[0].max())))

    layers = [layer for layer in network.modules() if isinstance(layer, nn.Linear)]
    hooks = [layer.register_forward_pre_hook(note) for layer in layers]
    chance = np.random.default_rng(0)
    for batcher in dev:
        for sentences in batcher.plan(100, chance, min(1, 300 / len(batcher.usable))):
            network.scores(batcher.batch(sentences)._replace(targets={}))
    for hook in hooks:
        hook.remove()
    usual = {layer: np.median(ranges, axis=0).tolist() for layer, ranges in seen.items()}
    return {layer: (min(low, 0), max(high, 1e-3)) for layer, (low, high) in usual.items()}


def _quantise(module: nn.Module, bounds: _Bounds) -> None:
    for name, child in module.named_children():
        if isinstance(child, nn.Linear):
            setattr(module, name, Int8Linear(child, bounds.get(child)))
        elif isinstance(child, nn.Embedding):
            setattr(module, name, Int8Embedding(child))
        elif isinstance(child, BiLSTM):
            setattr(module, name, Int8BiLSTM(child))
        else:
            _quantise(child, bounds)


def _write(
    module: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], path: Path
) -> None:
    with warnings.catch_warnings():
        # The exporter advises on matters that do not apply to these networks.
        warnings.simplefilter("ignore")
        logging.disable(logging.WARNING)
        try:
            torch.onnx.export(
                module,
                tuple(inputs.values()),
                path,
                input_names=list(inputs),
                output_names=list(outputs),
                dynamic_axes={
                    name: dict(enumerate([f"{name} rows", f"{name} length"][: given.dim()]))
                    for name, given in inputs.items()
                },
                do_constant_folding=False,  # it would rename the weights
                dynamo=False,  # the newer exporter fixes an LSTM's sequence length
            )
        finally:
            logging.disable(logging.NOTSET)


def read_encoder(model: Model, dropout: float) -> Encoder:
    described = model.json(f"{ENCODER}.json")
    encoder = build_encoder(lexicon_of(described), Sizes(**described["sizes"]), dropout)
    read_weights(encoder, model.folder / f"{ENCODER}.onnx")
    return encoder


@torch.no_grad()
def read_weights(module: nn.Module, path: Path) -> None:
    """Load saved weights into a module, whose classifiers may have gained classes since."""
    graph = onnx.load(path, load_external_data=False).graph
    saved = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    # The exporter writes equal weights once, and names the others as copies.
    copies = (node for node in graph.node if node.op_type == "Identity" and node.input[0] in saved)
    saved |= {node.output[0]: saved[node.input[0]] for node in copies}
    for name, weight in saved.items():
        if name.endswith(SCALE):
            continue
        if name + SCALE in saved:
            weight = weight * saved[name + SCALE][:, None]
        owner, _, field = name.rpartition(".")
        _assign(module.get_submodule(owner), field, weight)


def _assign(layer: nn.Module, field: str, weight: Tensor) -> None:
    is_composed = parametrize.is_parametrized(layer, field)
    owner = layer.get_submodule(f"parametrizations.{field}") if is_composed else layer
    target = getattr(owner, "original" if is_composed else field)
    if target is None:  # a bias that only the 8-bit layer has
        return
    known = len(weight)
    target[:known] = weight
    # A new class starts as its nearest relative, or as an average one, but less likely.
    for new in range(known, len(target)):
        is_related = isinstance(layer, ComposedClassifier)
        like = weight[layer.nearest(new, known)] if is_related else weight.mean(0)  # type: ignore[operator]
        target[new] = like - 3 * (field == "bias")
