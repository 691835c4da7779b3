"""8-bit stand-ins for torch's layers, which export as onnxruntime's integer operators.

Each keeps its layer's names, as `weight` and `weight_scale`, so a saved model can be read back.
"""

from typing import Any

import torch
from torch import Tensor, nn

from tagstudio.neural.layers import BiLSTM

SCALE = "_scale"
_SEVEN_BITS = 63  # products of eight would overflow on processors without VNNI
_SATURATED = 30.0


def rounded(weight: Tensor, largest: int = _SEVEN_BITS) -> tuple[Tensor, Tensor]:
    """Return whole numbers, and a scale for each row."""
    scale = weight.detach().abs().amax(-1).clamp(min=1e-8) / largest
    return (weight.detach() / scale[..., None]).round().to(torch.int8), scale


class _Operator(torch.autograd.Function):
    """An operator of onnxruntime's own. Tracing needs only the shape of its result."""

    @staticmethod
    def forward(ctx: Any, name: str, attributes: Any, shape: Any, *inputs: Any) -> Tensor:
        return torch.zeros(shape)

    @staticmethod
    def symbolic(graph: Any, name: str, attributes: Any, shape: Any, *inputs: Any) -> Any:
        absent = graph.op("prim::Constant")
        absent.setType(torch._C.OptionalType.ofTensor())
        given = [absent if one is None else one for one in inputs]
        result = graph.op(name, *given, **attributes)
        kind = torch._C.TensorType.create_from_tensor(torch.zeros(1))
        return result.setType(kind.with_sizes([None] * len(shape)))


def _operator(name: str, shape: Any, *inputs: Tensor | None, **attributes: Any) -> Tensor:
    return _Operator.apply(f"com.microsoft::{name}", attributes, tuple(map(int, shape)), *inputs)


class _Quantised(nn.Module):
    def keep(self, name: str, weight: Tensor, largest: int = _SEVEN_BITS) -> None:
        numbers, scale = rounded(weight, largest)
        self.register_buffer(name, numbers)
        self.register_buffer(name + SCALE, scale)


class Int8Embedding(_Quantised):
    weight: Tensor
    weight_scale: Tensor

    def __init__(self, layer: nn.Embedding) -> None:
        super().__init__()
        self.keep("weight", layer.weight, 127)

    def forward(self, numbers: Tensor) -> Tensor:
        return self.weight[numbers].float() * self.weight_scale[numbers][..., None]


class Int8Linear(_Quantised):
    """With the bounds of its input, its scale is fixed; without, it is set for each run."""

    weight: Tensor
    weight_scale: Tensor
    bias: Tensor

    def __init__(self, layer: nn.Linear, bounds: tuple[float, float] | None) -> None:
        super().__init__()
        self.keep("weight", layer.weight)
        bias = torch.zeros(layer.out_features) if layer.bias is None else layer.bias.detach()
        self.register_buffer("bias", bias)
        self._bounds = bounds

    def forward(self, inputs: Tensor) -> Tensor:
        shape, weight = (*inputs.shape[:-1], self.bias.shape[0]), self.weight.t()
        if self._bounds is None:
            given = inputs, weight, self.weight_scale, None, self.bias
            return _operator("DynamicQuantizeMatMul", shape, *given)
        low, high = self._bounds
        step = (high - low) / 255
        scale, zero = torch.tensor(step), torch.tensor(round(-low / step), dtype=torch.uint8)
        numbers = _Quantise.apply(inputs, scale, zero)
        scales = scale, self.weight_scale, zero, None
        return _operator("MatMulIntegerToFloat", shape, numbers, weight, *scales, self.bias)


class _Quantise(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, scale: Tensor, zero: Tensor) -> Tensor:
        return torch.zeros_like(inputs, dtype=torch.uint8)

    @staticmethod
    def symbolic(graph: Any, inputs: Any, scale: Any, zero: Any) -> Any:
        return graph.op("QuantizeLinear", inputs, scale, zero)


class Int8BiLSTM(nn.Module):
    """onnxruntime scales an LSTM's input and state by their extremes over the whole batch.

    A parse would then depend on its neighbours. So two constant inputs and two saturated units
    are added, which are always the extremes and which nothing reads.
    """

    def __init__(self, layer: BiLSTM) -> None:
        super().__init__()
        self.hidden, self.lstm = layer.lstm.hidden_size, _Quantised()
        for name, weight in layer.lstm.named_parameters():
            if name.startswith("weight"):
                self.lstm.keep(name, weight)
            else:
                self.lstm.register_buffer(name, weight.detach())

    def forward(self, inputs: Tensor) -> Tensor:
        inputs = inputs.clamp(-BiLSTM.BOUND, BiLSTM.BOUND).transpose(0, 1)
        extremes = inputs[..., :2] * 0 + torch.tensor([-BiLSTM.BOUND, BiLSTM.BOUND])
        hidden = self.hidden + 2
        saturation = torch.zeros(4, hidden)
        saturation[:, -2:], saturation[3, -1] = _SATURATED, -_SATURATED
        biases = [self._gates("bias_ih") + saturation.flatten(), self._gates("bias_hh")]
        weights, scales = [], []
        for name in ("weight_ih", "weight_hh"):
            weight = self._gates(name)
            weights.append(
                torch.cat([weight, torch.zeros_like(weight[..., :2])], 2).transpose(1, 2)
            )
            scales += [self._gates(name, SCALE), torch.zeros(2, 4 * hidden, dtype=torch.int8)]
        states = _operator(
            "DynamicQuantizeLSTM",
            (inputs.shape[0], 2, inputs.shape[1], hidden),
            torch.cat([inputs, extremes], 2),
            *weights,
            torch.cat(biases, 1),
            *[None] * 4,
            *scales,
            hidden_size_i=hidden,
            direction_s="bidirectional",
        )
        return states[..., :-2].permute(2, 0, 1, 3).flatten(2)

    def _gates(self, name: str, suffix: str = "") -> Tensor:
        """Return both directions' rows in ONNX's order of gates, with two more units of zeros."""
        directions = [getattr(self.lstm, f"{name}_l0{way}{suffix}") for way in ("", "_reverse")]
        gates = torch.stack(directions).split(self.hidden, 1)
        more = torch.zeros_like(gates[0][:, :2])
        return torch.cat([part for gate in (0, 3, 1, 2) for part in (gates[gate], more)], 1)
