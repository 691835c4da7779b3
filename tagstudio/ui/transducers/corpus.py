"""A run of the rules over the project: coverage, the commonest failures, and unused rules."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from tagstudio.model.errors import TagStudioError
from tagstudio.operations.output import counted
from tagstudio.operations.rule_jobs import survey_project
from tagstudio.operations.rule_survey import Case, Survey, Unused
from tagstudio.ui.code_edit import fixed_font
from tagstudio.ui.transducers.panes import Job, bar, caption, plain_list
from tagstudio.ui.transducers.rule_sets import RulesPane
from tagstudio.ui.widgets import ElidedLabel, column, holding, named, side_by_side

_DATA = Qt.ItemDataRole.UserRole
_MOST_ROWS = 2_000  # `tagstudio dag coverage --json` has them all
_ADVICE = "Run the rules over this project's graphs, to see what they cover and where they fail."


class CorpusPane(QWidget):
    opened = Signal(int)  # a sentence's number

    def __init__(self, rules: RulesPane) -> None:
        super().__init__()
        self._rules = rules
        self._groups: list[tuple[Case, ...]] = []
        self._unused: tuple[Unused, ...] = ()
        self._is_current = False
        self.job, self.summary = Job("Run over the corpus", self.run), ElidedLabel()
        self.failures = named(QTreeWidget(columnCount=2), "Graphs by outcome")
        self.failures.setFrameShape(QFrame.Shape.NoFrame)
        self.failures.setUniformRowHeights(True)
        self.failures.setHeaderHidden(True)
        self.failures.setExpandsOnDoubleClick(False)
        header = self.failures.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, 100)
        self.unused, self._unused_title, failures_title = (
            plain_list("Unused rules"),
            caption(),
            caption(),
        )
        self.unused.setFont(fixed_font(self))
        self.unused.setUniformItemSizes(True)
        failures_title.setText("Outcomes and failures, the commonest first")
        left = holding(column(bar(failures_title), self.failures, spacing=0))
        right = holding(column(bar(self._unused_title), self.unused, spacing=0))
        lists = side_by_side({left: 58, right: 42})
        self.setLayout(column(bar(self.job, self.summary), lists, spacing=0))

        self.failures.itemExpanded.connect(self._fill)
        self.failures.itemClicked.connect(self._open)
        self.failures.itemActivated.connect(self._open)
        for signal in self.unused.itemClicked, self.unused.itemActivated:
            signal.connect(
                lambda item: rules.editor.go_to(self._unused[self.unused.row(item)].line)
            )
        rules.chosen.connect(self._forget)
        rules.edited.connect(self._outdate)
        self._forget()

    def run(self) -> None:
        work = partial(survey_project, self._rules.current(), self._rules.desk.project.path)
        self.job.run(work, self._show, self._fail)
        self._is_current = True
        self.summary.setText("Running…")

    def _forget(self) -> None:
        self.job.stop()
        self._clear()
        self._is_current = False
        self.summary.setText(_ADVICE)

    def _clear(self) -> None:
        self.failures.clear()
        self.unused.clear()
        self._groups = []
        self._unused_title.setText("Unused rules")

    def _outdate(self) -> None:
        if self._is_current and self._groups and not self.job.worker.current:
            self.summary.setText(f"Before the last edit: {self.summary.text()}")
        self._is_current = False

    def _fail(self, error: TagStudioError) -> None:
        self._clear()
        self.summary.setText(str(error).partition("\n")[0])

    def _show(self, found: Survey) -> None:
        self._clear()
        self.summary.setText(f"{'' if self._is_current else 'Before the last edit: '}{found}")
        groups = [("Accepted", found.accepted), ("Too large", found.too_large), *found.failures]
        for title, cases in groups[:_MOST_ROWS]:
            if cases:
                item = QTreeWidgetItem(self.failures, [title, counted(len(cases), "graph")])
                item.setTextAlignment(
                    1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
                item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 5))
                self._groups.append(cases)
        self._unused = found.unused[:_MOST_ROWS]
        self.unused.addItems([f"{line:>4}  {text[:200]}" for line, text in self._unused])
        cut = f", the first {_MOST_ROWS:,}" * (len(found.unused) > _MOST_ROWS)
        self._unused_title.setText(counted(len(found.unused), "unused rule") + cut)

    def _fill(self, group: QTreeWidgetItem) -> None:
        if not group.childCount():
            for number, sentence in self._groups[self.failures.indexOfTopLevelItem(group)][
                :_MOST_ROWS
            ]:
                item = QTreeWidgetItem(group, [f"{number}  {sentence[:200]}"])
                item.setData(0, _DATA, number)
                item.setFirstColumnSpanned(True)

    def _open(self, item: QTreeWidgetItem) -> None:
        if number := item.data(0, _DATA):
            self.opened.emit(number)
        else:
            item.setExpanded(True)
