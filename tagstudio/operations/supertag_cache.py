"""The supertags of a project's trees, kept between launches so that each tree is derived once.

The cache holds no words, and can always be deleted.
"""

import json
from collections.abc import Collection
from contextlib import suppress
from hashlib import blake2b
from importlib.metadata import version

from tagstudio.model.errors import TagStudioError
from tagstudio.model.supertag import Supertag
from tagstudio.operations.files import writing_to
from tagstudio.operations.home import home_folder
from tagstudio.store import Found, Project
from tagstudio.tag import derive

_WORTH_KEEPING = 500  # trees derived; fewer are quickly derived again
_KEPT_PROJECTS = 8


def stamp_of(found: Found) -> str:
    return _digest(found.analysis.encoded, *found.words)


class SupertagCache:
    def __init__(self, project: Project) -> None:
        name = _digest(project.setting("id"), project.head_rules, version("tagstudio"))
        self._file = home_folder() / "supertags" / f"{name}.json"
        self._rules, self._derived = project.rules, 0
        self._supertags: list[Supertag] = []
        self._trees: dict[str, list[int]] = {}
        with suppress(OSError, ValueError):
            supertags, self._trees = json.loads(self._file.read_bytes())
            self._supertags = list(map(Supertag, supertags))
        self._numbers = {supertag: number for number, supertag in enumerate(self._supertags)}

    def supertags(self, found: Found, stamp: str) -> list[Supertag]:
        if stamp not in self._trees:
            syntax = found.sentence.syntax if found.words else None
            supertags = derive(syntax, self._rules).supertags if syntax else ()
            self._trees[stamp] = list(map(self._number, supertags))
            self._derived += 1
        return [self._supertags[number] for number in self._trees[stamp]]

    def _number(self, supertag: Supertag) -> int:
        if supertag not in self._numbers:
            self._numbers[supertag] = len(self._supertags)
            self._supertags.append(supertag)
        return self._numbers[supertag]

    def save(self, stamps: Collection[str]) -> None:
        """Keep the trees that are still in use, if there is room."""
        if self._derived < _WORTH_KEEPING:
            return
        trees = {stamp: numbers for stamp, numbers in self._trees.items() if stamp in stamps}
        with suppress(OSError, TagStudioError):
            self._file.parent.mkdir(exist_ok=True)
            with writing_to(self._file) as stream:
                stream.write(json.dumps([self._supertags, trees], separators=(",", ":")).encode())
            files = sorted(self._file.parent.glob("*.json"), key=lambda file: file.stat().st_mtime)
            for file in files[:-_KEPT_PROJECTS]:
                file.unlink()


def _digest(*texts: str) -> str:
    return blake2b("\n".join(texts).encode(errors="surrogatepass"), digest_size=10).hexdigest()
