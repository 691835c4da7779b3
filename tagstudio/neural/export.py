"""Writing a trained network as 8-bit ONNX, which runs without torch."""

import logging
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn.utils import parametrize

from tagstudio.neural.models import WEIGHTS


def export_network(
    network: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], folder: Path
) -> None:
    """Write the folder's weights. `inputs` is one sentence; "features" may have any length."""
    for module in list(network.modules()):
        if parametrize.is_parametrized(module):
            parametrize.remove_parametrizations(module, "weight")
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        # Both libraries advise on matters that do not apply to a batch of one sentence.
        warnings.simplefilter("ignore")
        logging.disable(logging.WARNING)
        try:
            full = Path(scratch) / WEIGHTS
            torch.onnx.export(
                network.eval(),
                tuple(inputs.values()),
                full,
                input_names=list(inputs),
                output_names=list(outputs),
                dynamic_axes={"features": {1: "tokens"}},
                dynamo=False,  # the newer exporter fixes an LSTM's sequence length
            )
            # The defaults lose about a point of attachment accuracy; these settings a tenth.
            quantize_dynamic(full, folder / WEIGHTS, per_channel=True, reduce_range=True)
        finally:
            logging.disable(logging.NOTSET)
