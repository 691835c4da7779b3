"""A chart model's files: counts of which supertag takes which, and the weights for heads."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from safetensors.numpy import load, save

from tagstudio.plugin import Supertag
from tagstudio.plugin.decoding import Model, write_json
from tagstudio_builtins.chart.counts import Event

_SUPERTAGS, _WEIGHTS = "supertags.json", "weights.safetensors"


class Knowledge(NamedTuple):
    events: Counter[Event]
    weights: np.ndarray

    @classmethod
    def read(cls, model: Model) -> Self:
        supertags = [Supertag(supertag) for supertag in model.json(_SUPERTAGS)]
        arrays, events = load(model.read(_WEIGHTS)), Counter[Event]()
        for host, side, dependent, times in arrays["events"].tolist():
            events[supertags[host] if host >= 0 else None, side, supertags[dependent]] = times
        return cls(events, arrays["weights"].astype(np.float32))

    def write(self, folder: Path) -> None:
        supertags = list(dict.fromkeys(dependent for _, _, dependent in self.events))
        numbers = {None: -1} | {supertag: number for number, supertag in enumerate(supertags)}
        rows = [(numbers[h], side, numbers[d], n) for (h, side, d), n in self.events.items()]
        events, weights = np.array(rows, np.int32), self.weights.astype(np.float16)
        write_json(folder / _SUPERTAGS, supertags)
        (folder / _WEIGHTS).write_bytes(save({"events": events, "weights": weights}))
