"""The toolkit's operations, each with its few settings, run on the rules in the editor."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from tagstudio.operations.rule_jobs import TOOLS, Request, run_tool
from tagstudio.operations.transducing import GENERATOR
from tagstudio.ui.transducers.graphs import GraphPane
from tagstudio.ui.transducers.panes import Job, bar, plain_list
from tagstudio.ui.transducers.products import ProductPane
from tagstudio.ui.transducers.rule_sets import RulesPane
from tagstudio.ui.widgets import ElidedLabel, column, holding, label, named, row, side_by_side


class ToolsPane(QWidget):
    def __init__(self, rules: RulesPane, graphs: GraphPane) -> None:
        super().__init__()
        self._rules, self._graphs = rules, graphs
        self.list, self.about = plain_list("Tools"), ElidedLabel()
        self.list.addItems(list(TOOLS))
        self.job, self.results = Job("Run", self.run), ProductPane(rules)
        self.other = named(QComboBox(), "The other rule set")
        self.other.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.target = named(QLineEdit(), "Tree or sentence")
        self.target.setPlaceholderText("A sentence, or a tree such as S(NP(the boy) sleeps)")
        self.n_best = named(QSpinBox(minimum=1, maximum=500, value=10), "How many")
        self.most_nodes = named(QSpinBox(minimum=1, maximum=140, value=40), "Most nodes")
        self.iterations = named(QSpinBox(minimum=1, maximum=500, value=10), "Iterations")
        self.for_project = QCheckBox("Only what this project's graphs need")
        self.on_trees = QCheckBox("Match the sentences' trees, not just their words")
        self._fields = {
            "target": self.target,
            "other": holding(row(label("With"), self.other)),
            "n_best": holding(row(label("How many"), self.n_best)),
            "most_nodes": holding(row(label("Most nodes"), self.most_nodes)),
            "iterations": holding(row(label("Iterations"), self.iterations)),
            "for_project": self.for_project,
            "on_trees": self.on_trees,
        }
        settings = bar(*self._fields.values(), self.job, None)
        settings.setStretch(0, 100)
        form = holding(column(bar(self.about), settings, self.results, spacing=0))
        self.setLayout(column(side_by_side({self.list: 18, form: 82})))

        self.list.currentRowChanged.connect(self._show_tool)
        self.list.itemActivated.connect(self.run)
        self.target.returnPressed.connect(self.run)
        rules.chosen.connect(self._list_others)
        self._list_others()
        self.list.setCurrentRow(0)

    def run(self) -> None:
        desk, name = self._rules.desk, self.list.currentItem().text()
        with desk.attempt():
            request = Request(
                self._rules.current(),
                desk.project.path,
                self._graphs.graph,
                self._rules.shelf.book(self.other.currentData()),
                self.target.text(),
                self.n_best.value(),
                self.most_nodes.value(),
                self.iterations.value(),
                self.for_project.isChecked(),
                self.on_trees.isChecked(),
            )
            title = f"{request.rules.name} {name.lower()}".replace(":", "")
            done = partial(self.results.show_product, title)
            failed = self.results.show_message
            self.job.run(partial(run_tool, name, request), done, failed)
            self.results.show_message("Working…")

    def _show_tool(self) -> None:
        tool = TOOLS[self.list.currentItem().text()]
        self.about.setText(tool.about)
        if not (self.results.product.text or self.job.worker.current):
            self.results.show_message("Press Run. The tool works on the rules below.")
        for name, field in self._fields.items():
            field.setVisible(name in tool.fields)

    def _list_others(self) -> None:
        kept = self.other.currentData()
        self.other.clear()
        for name in self._rules.shelf.names():
            if name != GENERATOR:
                self.other.addItem(name, name)
        self.other.setCurrentIndex(max(0, self.other.findData(kept)))
