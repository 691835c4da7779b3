"""PropBank's rolesets, and the words that evoke each.

python -m tagstudio_builtins.roles.rolesets ROLESETS.jsonl.gz OUT.json
"""

import gzip
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

FILE = "rolesets.json"


class Roleset(NamedTuple):
    meaning: str
    file: str  # the frame file: "give" for give_up.07
    aliases: list[str]  # each with its class: "give up/v", "gift/n", "giving/j"
    roles: dict[str, list[str]]  # "0" -> its function and its meaning: ["PAG", "giver"]


class Rolesets:
    def __init__(self, described: Mapping[str, Any]) -> None:
        self.by_name = {name: Roleset(*fields) for name, fields in described.items()}
        self._by_word: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for name, roleset in self.by_name.items():
            for alias in roleset.aliases:
                self._by_word[re.split("[ /]", alias)[0]].append((name, alias))

    def get(self, name: str) -> Roleset:
        return self.by_name.get(name) or Roleset("", name.rpartition(".")[0], [], {})

    def evoked_by(self, word: str) -> list[tuple[str, str]]:
        """Return the aliases that begin with the word, each after its roleset's name."""
        return self._by_word.get(word, [])

    def with_aliases(self, uses: Iterable[tuple[str, str]]) -> "Rolesets":
        """Add the aliases, and the rolesets, that a corpus uses and the frame files lack."""
        described = dict(self.by_name)
        for name, alias in uses:
            roleset = described.get(name) or self.get(name)
            if alias not in roleset.aliases:
                described[name] = roleset._replace(aliases=[*roleset.aliases, alias])
        return Rolesets(described)


def _described(roleset: dict[str, Any]) -> Roleset:
    numbered = (role for role in roleset["roles"] if role["n"].isdigit())
    return Roleset(
        " ".join(roleset["name"].split()),
        roleset["file"].removesuffix(".xml"),
        sorted({f"{word.replace('_', ' ').lower()}/{kind}" for word, kind in roleset["aliases"]}),
        {role["n"]: [role["f"].upper(), " ".join(role["descr"].split())] for role in numbered},
    )


if __name__ == "__main__":
    with gzip.open(sys.argv[1], "rt", encoding="utf-8") as lines:
        found = [json.loads(line) for line in lines]
    # The others are AMR's and UMR's abstract concepts, which no word is annotated with.
    used = {r["id"]: _described(r) for r in found if not re.search(r"\.9[1-9]$", r["id"])}
    Path(sys.argv[2]).write_text(json.dumps(used, separators=(",", ":")), "utf-8")
