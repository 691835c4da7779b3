"""Everything that a model knows, and its files."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from safetensors.numpy import load, save

from tagstudio.plugin.decoding import Model
from tagstudio_builtins.amr.designs import DESIGNS
from tagstudio_builtins.amr.linking import AS_RULED
from tagstudio_builtins.amr.memory import FURTHER, MAIN, Memory
from tagstudio_builtins.amr.network import Network
from tagstudio_builtins.amr.senses import Senses
from tagstudio_builtins.amr.sketch import CONSTANT, NAMED

_WEIGHTS, _SENSES, _MEMORY = "weights.safetensors", "senses.json", "memory.json"


@dataclass(frozen=True)
class Knowledge:
    english: bool  # otherwise there are no parses or rules
    senses: Senses
    memory: Memory
    recent: Memory | None  # where later graphs corrected the model that this one came from
    roles: list[str]
    networks: dict[str, Network]

    @classmethod
    def blank(cls, english: bool, senses: Senses) -> "Knowledge":
        return cls(english, senses, Memory(), None, [AS_RULED], {})

    @classmethod
    def load(cls, model: Model) -> "Knowledge":
        stored, arrays = model.json(_MEMORY), load(model.read(_WEIGHTS))
        networks = {name: Network.unpacked(d, arrays, name) for name, d in DESIGNS.items()}
        recent = Memory(stored["recent"]) if stored["recent"] else None
        senses = Senses(**model.json(_SENSES))
        return cls(
            stored["english"], senses, Memory(stored["memory"]), recent, stored["roles"], networks
        )

    def save(self, folder: Path) -> None:
        arrays = {
            k: a for name, each in self.networks.items() for k, a in each.packed(name).items()
        }
        (folder / _WEIGHTS).write_bytes(save(arrays))
        recent = self.recent and self.recent.counts
        stored = {
            "english": self.english,
            "roles": self.roles,
            "memory": self.memory.counts,
            "recent": recent,
        }
        files = {_MEMORY: stored, _SENSES: asdict(self.senses), "concepts.json": self._concepts()}
        for name, value in files.items():
            (folder / name).write_bytes(json.dumps(value, separators=(",", ":")).encode())

    def extended(self, roles: list[str]) -> "Knowledge":
        """Return a copy to teach, which can give these roles too."""
        roles = list(dict.fromkeys([*self.roles, *roles]))
        networks = {}
        for name, design in DESIGNS.items():
            labels, old = len(roles) if name == "role" else 1, self.networks.get(name)
            networks[name] = old.widened(labels) if old else Network.untrained(design, labels)
        recent = Memory((self.recent or Memory()).counts) if self.networks else None
        return replace(
            self, memory=Memory(self.memory.counts), recent=recent, roles=roles, networks=networks
        )

    def _concepts(self) -> list[str]:
        """Return the concepts met in sembanks and in PropBank, commonest first."""
        counts = self.memory[MAIN] + self.memory[FURTHER]
        for senses in self.senses.senses.values():
            counts.update({sense: count / 20 for sense, count in senses.items()})
        labels = (label.removesuffix(NAMED) for label, _ in counts.most_common())
        return list(dict.fromkeys(label for label in labels if label and label[0] != CONSTANT))
