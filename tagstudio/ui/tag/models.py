"""Choosing the model that parses and repairs in this project."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from tagstudio.drawing import Ink
from tagstudio.neural.models import Model, bundled_models
from tagstudio.plugin.discovery import DEFAULT_PARSER, find_parser
from tagstudio.ui.dialogs import ask_text

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_FOLDER = "A folder that you trained…"


def choose_model(window: MainWindow) -> None:
    def use(name: str) -> None:
        if name == _FOLDER:
            name = QFileDialog.getExistingDirectory(window, "The model's folder", str(Path.home()))
        if name:
            with window.desk.attempt():
                model = Model(DEFAULT_PARSER, name)  # refuses a folder that is no model
                window.corrector.use_model(name)
                window.notice.say(f"This project now uses the model {model.name}.", Ink.SELECTION)

    current = window.corrector.model or find_parser(DEFAULT_PARSER).default_model or ""
    names = list(dict.fromkeys([current, *bundled_models(DEFAULT_PARSER), _FOLDER]))
    ask_text(window, "Model", "Parse and repair this project with:", current, use, names)
