"""The list of models, beside the one that is chosen or being trained."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from tagstudio.drawing import Ink
from tagstudio.model.errors import TagStudioError
from tagstudio.operations import models
from tagstudio.operations.models import ModelCard
from tagstudio.operations.training import INSTALL, can_train
from tagstudio.operations.training_runs import Run
from tagstudio.ui.dialogs import choose_files
from tagstudio.ui.experiments.details import Details
from tagstudio.ui.experiments.dialog import TrainDialog
from tagstudio.ui.experiments.listing import ModelList
from tagstudio.ui.experiments.trainer import Trainer
from tagstudio.ui.tools import command_button
from tagstudio.ui.widgets import Banner, column, row, side_by_side
from tagstudio.ui.worker import Task, Worker

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow

_TOOLS = {"learn": "Learn from my corrections", "train": "Train a model…", "add": "Add a folder…"}
_BUTTONS = {"use": "Use in this project", "resume": "Resume", "stop": "Stop", "remove": "Remove"}


class ModelsPage(QWidget):
    trainer: Trainer
    listing: ModelList

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
        self.trainer, self.checker = Trainer(window), Worker(self)
        self.cards: list[ModelCard] = []
        self._damage: dict[str, str] = {}  # what reading each model's files has shown
        self.buttons = {
            name: self._button(name, text) for name, text in (_TOOLS | _BUTTONS).items()
        }
        self.listing, self.hint = ModelList(), Banner()
        self.details = Details([self.buttons[name] for name in _BUTTONS])
        halves = side_by_side({self.listing: 270, self.details: 740}, grows=self.details)
        tools = row(*(self.buttons[name] for name in _TOOLS), None, margin=6)
        self.setLayout(column(tools, self.hint, halves, spacing=0))
        if not can_train():
            self.hint.say(INSTALL, Ink.DOUBT)
        self._ticks = QTimer(self, interval=400)
        self._ticks.timeout.connect(self._follow_run)
        self.listing.currentRowChanged.connect(self._show_card)
        self.listing.itemDoubleClicked.connect(lambda: window.commands["experiments use"].trigger())
        self.trainer.changed.connect(self.reload)
        self._desk.listed.connect(self.reload)
        window.keys.listen(self.listing, self.details)
        self.setFocusProxy(self.listing)

    def _button(self, name: str, text: str) -> QToolButton:
        made = command_button(self._window.commands[f"experiments {name}"], text)
        made.setAutoRaise(False)
        made.setStyleSheet("padding: 3px 6px")
        return made

    @property
    def card(self) -> ModelCard:
        return self.cards[self.listing.currentRow()]

    @property
    def _used(self) -> str:
        return self._window.corrector.model or models.default_model()

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()
        work = partial(models.list_models, self._used, verify=True)
        self.checker.run(Task(work, self._checked, lambda _: None, topic="models"))

    def _checked(self, cards: list[ModelCard]) -> None:
        self._damage = {card.location: card.problem for card in cards if card.facts}
        self.reload()

    def reload(self, wanted: str = "") -> None:
        """List the models again, and go to the one wanted, or else stay."""
        if not self._desk.is_open:
            return
        places = (wanted, self.card.location if self.cards else "", self._used)
        running = self.trainer.running
        cards = [card for card in models.list_models(self._used) if card.folder != running]
        cards = [replace(c, problem=c.problem or self._damage.get(c.location, "")) for c in cards]
        cards += [ModelCard(str(running), running, is_unfinished=True)] if running else []
        rows = {card.location: number for number, card in enumerate(cards)}
        self.cards = cards
        self.listing.fill(cards, self._used, running)
        self.listing.setCurrentRow(next(rows[place] for place in places if place in rows))

    def _show_card(self) -> None:
        if self.listing.currentRow() < 0:
            return
        card = self.card
        is_running = card.folder == self.trainer.running
        offered = {
            "use": not card.objection and card.location != self._used,
            "resume": card.is_unfinished and not is_running,
            "stop": is_running,
            "remove": not (card.is_bundled or is_running),
        }
        for name, is_offered in offered.items():
            self.buttons[name].setVisible(is_offered)
        self.details.show_card(card, is_running)
        self._follow_run()

    def _follow_run(self) -> None:
        card = self.card
        if card.is_unfinished:
            self.details.show_journal(Run(card.folder).journal(), self.trainer.worker.progress[0])
        if card.folder == self.trainer.running:
            self._ticks.start()
        else:
            self._ticks.stop()

    @cached_property
    def dialog(self) -> TrainDialog:
        dialog = TrainDialog(self)
        dialog.requested.connect(self.trainer.train)
        return dialog

    def ask_to_train(self) -> None:
        self.trainer.check_idle()
        self.dialog.ask(self._desk.project.path, self.cards)

    def resume(self) -> None:
        self.trainer.train(Run(self.card.folder).request())

    def choose_folder(self) -> None:
        mode = QFileDialog.FileMode.Directory
        choose_files(self, "A model's folder", mode, lambda names: self.add(Path(names[0])))

    def add(self, folder: Path) -> None:
        with self._desk.attempt():
            models.add_model(card := models.find_model(str(folder)))
            self.reload(card.location)

    def ask_to_remove(self) -> None:
        card = self.card
        if card.location == self._used or card.folder == self.trainer.running:
            raise TagStudioError(f"{card.name} is in use. Choose another model first, or stop it.")
        if models.is_kept_here(card):
            said = f"Delete {card.name}? That cannot be undone."
            self._window.notice.say(said, Ink.DOUBT, [("Delete it", partial(self._remove, card))])
            self._window.notice.buttons[0].setFocus()
        else:
            self._remove(card)

    def _remove(self, card: ModelCard) -> None:
        self._window.notice.hide()
        with self._desk.attempt():
            models.remove_model(card)
        self.reload()
        self.setFocus()
