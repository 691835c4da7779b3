"""What the window remembers between runs. None of it is kept in a project."""

import json
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

from tagstudio.addresses import is_address, locate, shown
from tagstudio.operations.home import home_folder

_REMEMBERED = 50  # projects


def _key(project: Path) -> str:
    return shown(project) if is_address(project) else str(project.resolve())


class Preferences:
    def __init__(self) -> None:
        self._file = QSettings(str(home_folder() / "preferences.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: Any = None) -> Any:
        try:
            return json.loads(str(self._file.value(key)))
        except ValueError:
            return default

    def set(self, key: str, value: object) -> None:
        self._file.setValue(key, json.dumps(value))

    def recent(self) -> list[Path]:
        """Return the projects that still exist, the latest first."""
        paths = map(locate, self.get("projects", {}))
        return [path for path in paths if is_address(path) or path.is_file()]

    def place_in(self, project: Path) -> int | None:
        """Return the sentence that was last shown, if the project has been open before."""
        return self.get("projects", {}).get(_key(project))

    def remember(self, project: Path, sentence: int) -> None:
        key = _key(project)
        others = [item for item in self.get("projects", {}).items() if item[0] != key]
        self.set("projects", dict([(key, sentence), *others[:_REMEMBERED]]))

    def save(self) -> None:
        self._file.sync()
