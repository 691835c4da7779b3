"""Asking about a label that is not in the project's list."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from tagstudio.model.labels import LabelKind
from tagstudio.store import Project

_Role = QMessageBox.ButtonRole


def vet_label(
    parent: QWidget, project: Project, kind: LabelKind, text: str, old: str = ""
) -> str | None:
    """Return the label to use, which is then in the list, or None if the user thinks again."""
    unlisted = project.labels().check(kind, text, old)
    if unlisted is None:
        return text
    cancel = QMessageBox.StandardButton.Cancel
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Unknown label", "", cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(str(unlisted))
    use = None
    if unlisted.suggestion:
        use = box.addButton(f"&Use {_plain(unlisted.suggestion)}", _Role.AcceptRole)
    added = ", ".join(label for _, label in unlisted.labels)
    add = box.addButton(f"&Add {_plain(added)} to the list", _Role.YesRole)
    box.setDefaultButton(use or add)
    box.exec()
    chosen = box.clickedButton()
    box.deleteLater()
    if chosen is add:
        project.add_labels(unlisted.labels)
        return text
    return unlisted.suggestion if chosen is use else None


def _plain(text: str) -> str:
    return text[:40].replace("&", "&&")
