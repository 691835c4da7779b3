"""The questions that copies and servers ask."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QFormLayout, QLineEdit, QWidget

from tagstudio.addresses import is_address, locate, shown
from tagstudio.drawing import Ink
from tagstudio.operations.files import PROJECT_SUFFIX
from tagstudio.ui.dialogs import Dialog, typed_path
from tagstudio.ui.widgets import Banner, button, column, label, named, row


class _Form(Dialog):
    def __init__(self, parent: QWidget, title: str, verb: str, advice: str) -> None:
        super().__init__(parent, title, verb)
        self.form, self.banner = QFormLayout(verticalSpacing=10), Banner()
        parts = label(advice, wrap=True), self.form, self.banner, None, self.buttons
        self.setLayout(column(*parts, margin=16, spacing=12))
        self.setMinimumWidth(560)


def _names(names: Sequence[str], title: str, chosen: str = "") -> QComboBox:
    box = named(QComboBox(editable=True), title)
    box.addItems(names)
    box.setEditText(chosen)
    return box


class NameDialog(_Form):
    def __init__(self, parent: QWidget, advice: str, names: Sequence[str], name: str) -> None:
        super().__init__(parent, "Who is annotating?", "Annotate", advice)
        self.name = _names(names, "Your name", name)
        self.form.addRow("Your name", self.name)
        self.name.setFocus()

    def accept(self) -> None:
        if self.name.currentText().strip():
            super().accept()
        else:
            self.banner.say("Type the name that your work should be saved under.")


class CopyDialog(_Form):
    def __init__(self, parent: QWidget, beside: Path, names: Sequence[str]) -> None:
        advice = "The copy holds every sentence. When it comes back, use Merge copies."
        super().__init__(parent, "Send out a copy", "Make the copy", advice)
        self._beside = beside
        self.name, self.path = _names(names, "Annotator"), named(QLineEdit(), "File")
        if field := self.name.lineEdit():
            field.setPlaceholderText("Leave empty, and the copy will ask")
        self.blind = QCheckBox("Blind: leave other people's work out of the copy")
        self.form.addRow("For", self.name)
        self.form.addRow("", self.blind)
        self.form.addRow("File", row(self.path, button("Choose…", self._browse)))
        self.name.editTextChanged.connect(self._suggest)
        self._suggest()
        self.name.setFocus()

    @property
    def annotator(self) -> str:
        return self.name.currentText().strip()

    @property
    def out(self) -> Path:
        name = self.path.text().strip().removesuffix(PROJECT_SUFFIX) + PROJECT_SUFFIX
        return self._beside.parent / typed_path(name)

    def _suggest(self) -> None:
        self.blind.setEnabled(bool(self.annotator))
        if not self.path.isModified():
            safe = "".join(each for each in self.annotator if each.isalnum() or each in " -_")
            self.path.setText(f"{self._beside} ({safe or 'copy'}){PROJECT_SUFFIX}")

    def _browse(self) -> None:
        name, _ = QFileDialog.getSaveFileName(self, "Save the copy as", str(self.out))
        if name:
            self.path.setText(name)
            self.path.setModified(True)

    def accept(self) -> None:
        if self.out.exists():
            self.banner.say(f"{self.out.name} exists, and may hold work. Choose another name.")
        else:
            super().accept()


class ServerDialog(_Form):
    """Stays open while `attempt` tries the address, so that a mistake can be put right."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        verb: str,
        attempt: Callable[["ServerDialog", Path], object],
        address: Path | None = None,
    ) -> None:
        advice = "Name a PostgreSQL database. The password is kept only until you quit."
        super().__init__(parent, title, verb, advice)
        self._attempt = attempt
        self.address = named(QLineEdit(shown(address) if address else ""), "Address")
        self.address.setPlaceholderText("postgresql://user@host/database")
        self.password = named(QLineEdit(echoMode=QLineEdit.EchoMode.Password), "Password")
        self.password.setPlaceholderText("If the server needs one")
        self.form.addRow("Address", self.address)
        self.form.addRow("Password", self.password)
        (self.password if address else self.address).setFocus()

    def accept(self) -> None:
        if not is_address(text := self.address.text().strip()):
            return self.banner.say("An address starts with postgresql://")
        address = locate(text, self.password.text())
        self.address.setText(shown(address))
        self.confirm.setEnabled(False)
        self.banner.say("Connecting…", Ink.SELECTION)
        self._attempt(self, address)
        return None

    def refuse(self, cause: str) -> None:
        self.confirm.setEnabled(True)
        self.banner.say(cause)
        self.password.selectAll()
