"""Where TAG Studio keeps a user's preferences, sample project and typed sentences."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home_folder() -> Path:
    """`TAGSTUDIO_HOME` overrides the system's usual place."""
    folder = Path(os.environ.get("TAGSTUDIO_HOME") or user_data_path("TAG Studio", False))
    folder.mkdir(parents=True, exist_ok=True)
    return folder
