"""The analogy box: one supertag, minus a second, plus a third."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from tagstudio.model.catalogue import NamedTree
from tagstudio.operations.embedding import Answer
from tagstudio.ui.grammar.gallery import Gallery
from tagstudio.ui.widgets import button, column, label, named, row

CARD = QSize(104, 122)
_SIGNS = "", "minus", "plus"
_ADVICE = (
    "Type three supertags or searches, or select each in the plot and press 1, 2 and 3. "
    "Transitive minus intransitive plus a relative intransitive should give a relative transitive."
)


def show_found(gallery: Gallery, found: list[tuple[NamedTree, float]]) -> None:
    notes = [f"{cosine:.2f}".replace("-", "−") for _, cosine in found]
    gallery.fill([tree for tree, _ in found], notes=notes)
    gallery.scrollToTop()


class AnalogyBox(QWidget):
    changed = Signal()
    example_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fields = [named(QLineEdit(), name) for name in ("Start from", "Minus", "Plus")]
        self.terms, self.results = Gallery("Terms", CARD), Gallery("Nearest to the sum", CARD)
        self.terms.setFixedHeight(CARD.height() + 10)
        self.terms.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.note = label("Nearest, by cosine", muted=True)
        form = QFormLayout()
        form.setContentsMargins(10, 8, 8, 6)
        form.setVerticalSpacing(3)
        form.setHorizontalSpacing(8)
        for field, hint in zip(self.fields, ("NP0↓ V NP1↓", "intransitive", "rel:0"), strict=True):
            field.setPlaceholderText(f"such as {hint}")
            field.textChanged.connect(self.changed)
            form.addRow(field.accessibleName(), field)
        line = row(self.note, None, button("Try an example", self.example_wanted.emit))
        line.setContentsMargins(10, 3, 8, 3)
        self.setLayout(column(form, self.terms, line, self.results, spacing=0))
        self.say(_ADVICE)

    @property
    def texts(self) -> list[str]:
        return [field.text() for field in self.fields]

    def put(self, place: int, text: str) -> None:
        self.fields[place].setText(text)
        self.fields[place].setCursorPosition(0)

    def say(self, text: str = _ADVICE) -> None:
        self.terms.hide()
        self.results.fill([], text)

    def show_answer(self, answer: Answer) -> None:
        self.terms.fill(answer.terms, notes=_SIGNS)
        self.terms.show()
        show_found(self.results, answer.nearest)
