"""Asking what to train, on what, and for how long."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from tagstudio.addresses import title
from tagstudio.model.errors import TagStudioError, describe
from tagstudio.operations import models
from tagstudio.operations.models import ModelCard
from tagstudio.operations.sources import read_head_rules
from tagstudio.operations.training import check_request
from tagstudio.operations.training_runs import UNSTATED, TrainingRequest
from tagstudio.plugin.discovery import DEFAULT_PARSER, parsers
from tagstudio.ui.dialogs import Dialog, choose_files, typed_path
from tagstudio.ui.widgets import Banner, button, column, named, row

_SEPARATOR = "; "
_HUB = "A Hugging Face encoder"
_ENCODERS = {
    "No pretrained encoder: a small BiLSTM": "bilstm",
    "No pretrained encoder: Kasai's highway BiLSTM": "kasai",
}


class TrainDialog(Dialog):
    """It is kept between uses, so that a run that was refused need not be typed again."""

    requested = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Train a model", "Train")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self._project, self._cards = Path(), list[ModelCard]()
        self.parser, self.start, self.banner = QComboBox(), QComboBox(), Banner()
        for spec in sorted(parsers().values(), key=lambda spec: "syntax" not in spec.layers):
            if spec.train:
                self.parser.addItem(f"{spec.name}: {spec.summary}", spec.name)
        self.parser.setCurrentIndex(self.parser.findData(DEFAULT_PARSER))
        self.train = _field("Treebanks", "This project's accepted and imported sentences")
        self.dev = _field("Held-out file", "A fifth of the first treebank, up to 200 sentences")
        self.rules = _field("Head rules", "The project's, or for a file the default ones")
        self.encoder = _field("Encoder", "google-bert/bert-base-multilingual-cased, or a folder")
        self.name, self.licence = _field("Name", "model"), _field("Licence", UNSTATED)
        self.credit = _field("Credit", "Who made the treebanks")
        self.epochs = named(QSpinBox(maximum=999), "Epochs")
        self.minutes = named(QSpinBox(maximum=99_999), "Time limit")
        self.epochs.setSpecialValueText("automatic")
        self.minutes.setSpecialValueText("none")
        self.minutes.setSuffix(" min")
        self.supertags_only = QCheckBox("Supertagger only")
        self.no_supertags = QCheckBox("Without supertags as features")
        self.variants = {
            (spec.name, variant): QCheckBox(caption)
            for spec in parsers().values()
            for variant, caption in spec.variants
        }
        self._variants_row = row(*self.variants.values(), None, spacing=12)
        self._form = QFormLayout(verticalSpacing=9)
        self._rules_row = self._with_chooser(self.rules, QFileDialog.FileMode.ExistingFile)
        rows: dict[str, QWidget | QLayout] = {
            "Parser": self.parser,
            "Treebanks": self._with_chooser(self.train, QFileDialog.FileMode.ExistingFiles),
            "Held-out file": self._with_chooser(self.dev, QFileDialog.FileMode.ExistingFiles),
            "Head rules": self._rules_row,
            "Start from": self.start,
            "Encoder": self.encoder,
            "Variants": self._variants_row,
            "Epochs": row(self.epochs, self.supertags_only, self.no_supertags, None, spacing=18),
            "Time limit": row(self.minutes, None),
            "Name": self.name,
            "Licence": self.licence,
            "Credit": self.credit,
        }
        for caption, field in rows.items():
            self._form.addRow(caption, field)
        self.setLayout(column(self._form, self.banner, None, self.buttons, margin=16, spacing=12))
        self.parser.currentIndexChanged.connect(self._offer_starts)
        self.start.currentIndexChanged.connect(self._show_what_applies)
        self.train.textChanged.connect(self._suggest)
        self.resize(660, self.sizeHint().height())

    def ask(self, project: Path, cards: Sequence[ModelCard]) -> None:
        self._project, self._cards = project, list(cards)
        self.banner.hide()
        self._offer_starts()
        self._suggest()
        self.train.setFocus()
        self.open()

    def _with_chooser(self, field: QLineEdit, mode: QFileDialog.FileMode) -> QLayout:
        def fill(names: list[str]) -> None:
            field.setText(_SEPARATOR.join(names))

        def choose() -> None:
            choose_files(self, field.accessibleName(), mode, fill)

        return row(field, named(button("Choose…", choose), f"Choose {field.accessibleName()}"))

    def _offer_starts(self) -> None:
        chosen, parser = self.start.currentText(), self.parser.currentData()
        self.start.clear()
        if parser in ("joint", "dependencies"):
            self.start.addItems([*_ENCODERS, _HUB])
        else:
            self.start.addItem("The parser's own choice")
        for card in self._cards:
            if parser in card.parsers and not card.objection:
                self.start.addItem(f"The model {card.name}", card.location)
        self.start.setCurrentIndex(max(0, self.start.findText(chosen)))

    def _show_what_applies(self) -> None:
        self._form.setRowVisible(self.encoder, self.start.currentText() == _HUB)
        self._form.setRowVisible(self._rules_row, self._is_joint)
        self.supertags_only.setVisible(self._is_joint)
        self.no_supertags.setVisible(self._is_roles)
        self._form.setRowVisible(self._variants_row, bool(self._offered))
        for box in self.variants.values():
            box.setVisible(box in self._offered.values())

    @property
    def _offered(self) -> dict[str, QCheckBox]:
        """A model that is started from keeps its own variants."""
        chosen = None if self.start.currentData() else self.parser.currentData()
        return {name: box for (parser, name), box in self.variants.items() if parser == chosen}

    @property
    def _is_joint(self) -> bool:
        return self.parser.currentData() == "joint"

    @property
    def _is_roles(self) -> bool:
        return self.parser.currentData() == "roles"

    def _suggest(self) -> None:
        first = (_paths(self.train) or [self._project])[0]
        self.name.setPlaceholderText(models.unused_folder(title(first)).name)
        if ".conllu" in first.suffixes:
            self.parser.setCurrentIndex(self.parser.findData("dependencies"))

    def _request(self) -> TrainingRequest:
        for path in (*_paths(self.train), *_paths(self.dev)):
            if not path.is_file():
                raise TagStudioError(f"{path}: there is no such file.")
        encoder = _ENCODERS.get(self.start.currentText())
        if self.start.currentText() == _HUB and not (encoder := self.encoder.text().strip()):
            raise TagStudioError("Give the encoder's name at Hugging Face, or its folder.")
        rules = _paths(self.rules) if self._is_joint else []
        return TrainingRequest(
            self.parser.currentData(),
            _paths(self.train) or [self._project],
            _paths(self.dev),
            models.new_folder(self.name.text().strip() or self.name.placeholderText()),
            epochs=self.epochs.value() or None,
            minutes=self.minutes.value() or None,
            encoder=encoder,
            base=self.start.currentData(),
            supertags_only=self._is_joint and self.supertags_only.isChecked(),
            supertags=not (self._is_roles and self.no_supertags.isChecked()),
            variants=[name for name, box in self._offered.items() if box.isChecked()],
            rules=read_head_rules(rules[0] if rules else None),
            licence=self.licence.text().strip() or UNSTATED,
            credits=list(filter(None, [self.credit.text().strip()])),
        )

    def accept(self) -> None:
        try:
            check_request(request := self._request())
        except (TagStudioError, OSError) as error:
            self.banner.say(describe(error) if isinstance(error, OSError) else str(error))
        else:
            super().accept()
            self.requested.emit(request)


def _field(name: str, default: str) -> QLineEdit:
    return named(QLineEdit(placeholderText=default), name)


def _paths(field: QLineEdit) -> list[Path]:
    return [typed_path(name) for name in field.text().split(_SEPARATOR) if name.strip()]
