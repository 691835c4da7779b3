"""PropBank's frames: what each sense of a predicate means, and each of its numbered roles."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from tagstudio.formats import read_text
from tagstudio.model.errors import FormatError

SENSE = re.compile(r"(.+)-(\d{2,3})")  # matches a concept that names a frame
_FRAME_FILES = "*.jsonl", "*.jsonl.gz", "*.xml"  # where they overlap, the last counts


class Frame(NamedTuple):
    concept: str  # as AMR writes it: give-up-07
    meaning: str
    aliases: list[str]  # the words that evoke it
    roles: dict[str, str]  # the meaning of :ARG0 and the rest

    @property
    def roleset(self) -> str:
        """Its name as PropBank writes it: give_up.07, but have-org-role.91."""
        name, _, number = self.concept.rpartition("-")
        return f"{name if number.startswith('9') else name.replace('-', '_')}.{number}"


class Frames:
    """A set of frames, which is false while it is empty."""

    def __init__(self, frames: Iterable[Frame] = ()) -> None:
        self.by_concept = {frame.concept: frame for frame in frames}

    def __len__(self) -> int:
        return len(self.by_concept)

    def get(self, concept: str) -> Frame | None:
        return self.by_concept.get(concept)

    def of_roleset(self, roleset: str) -> Frame | None:
        return self.get(_concept(roleset))

    def evoked_by(self, word: str) -> list[Frame]:
        """Return the frames of a lemma, such as `give-up`, and those that have it as an alias."""
        return self._by_word.get(word, [])

    def look_up(self, typed: str) -> list[Frame]:
        """Return the frame that `want-01` or `want.01` names, or all those of a word."""
        name = re.sub(r"[._ ]", "-", typed.lower())
        return [self.by_concept[name]] if name in self.by_concept else self.evoked_by(name)

    @cached_property
    def _by_word(self) -> dict[str, list[Frame]]:
        found: dict[str, list[Frame]] = {}
        for frame in self.by_concept.values():
            for word in {frame.concept.rpartition("-")[0], *frame.aliases}:
                found.setdefault(word, []).append(frame)
        return found

    def to_json(self) -> str:
        return json.dumps(list(self.by_concept.values()), ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Frames":
        return cls(map(Frame._make, json.loads(text)))


def read_frames(path: Path) -> tuple[Frames, list[FormatError]]:
    """Read one of PropBank's XML files, a JSON Lines file of rolesets, or a folder of either.

    What cannot be read is passed over and returned. With no frame at all, it is raised.
    """
    frames, problems = [], []
    inside = (file for pattern in _FRAME_FILES for file in sorted(path.rglob(pattern)))
    for file in inside if path.is_dir() else [path]:
        for found in (_from_xml if file.suffix.lower() == ".xml" else _from_json_lines)(file):
            if isinstance(found, Frame):
                frames.append(found)
            else:
                problems.append(found)
    if not frames:
        cause = "no frames were found; give a folder of PropBank's XML files, or a JSON Lines file."
        raise problems[0] if problems else FormatError(path, 0, cause)
    return Frames(frames), problems


def _from_xml(path: Path) -> Iterator[Frame | FormatError]:
    try:
        root = ElementTree.parse(path)  # it fetches neither DTDs nor external entities
    except ElementTree.ParseError as error:
        cause = str(error).partition(": line")[0]
        yield FormatError(path, error.position[0], f"this XML cannot be read ({cause}).")
        return
    except (LookupError, ValueError):
        yield FormatError(path, 1, "this XML is in an encoding that cannot be read.")
        return
    for roleset in root.iterfind(".//roleset[@id]"):
        aliases = [alias.text or "" for alias in roleset.iter("alias")]
        roles = [role.attrib for role in roleset.iterfind("roles/role[@n]")]
        yield frame_of(roleset.attrib["id"], roleset.get("name", ""), aliases, roles)


def _from_json_lines(path: Path) -> Iterator[Frame | FormatError]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            data = json.loads(line)
            aliases = [a if isinstance(a, str) else a[0] for a in data.get("aliases", ())]
            yield frame_of(data["id"], data.get("name") or "", aliases, data["roles"])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            example = '{"id": "want.01", "roles": [{"n": "0", "descr": "wanter"}]}'
            yield FormatError(path, number, f"expected a roleset such as {example}.")


def _concept(roleset: str) -> str:
    return re.sub(r"[._]", "-", roleset)


def frame_of(name: str, meaning: str, aliases: list[str], roles: list[Any]) -> Frame:
    numbered = (role for role in roles if str(role["n"]).isdecimal())
    return Frame(
        _concept(name),
        " ".join(meaning.split()),
        sorted({re.sub(r"[ _]", "-", alias.strip().lower()) for alias in aliases} - {""}),
        {f":ARG{role['n']}": " ".join(role.get("descr", "").split()) for role in numbered},
    )
