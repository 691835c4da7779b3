"""What a tool made: text to keep or save, or graphs to look through."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tagstudio.drawing import graph_scene
from tagstudio.formats.graphs import format_graph
from tagstudio.operations.rule_tools import Product
from tagstudio.operations.transducing import format_number
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure
from tagstudio.ui.transducers.editor import RuleEditor
from tagstudio.ui.transducers.filing import RULE_FILES, save_as
from tagstudio.ui.transducers.panes import bar, plain_list
from tagstudio.ui.transducers.rule_sets import RulesPane
from tagstudio.ui.widgets import button, column, label, named, side_by_side

_FILES = {"rules": (".rules", RULE_FILES), "graphs": (".amr", "PENMAN graphs (*.amr *.txt)")}
_MOST_NOTES, _MOST_LINES = 3, 3_000  # on show; what is saved or kept is whole


class ProductPane(QWidget):
    opened = Signal(object)  # a graph, for the debugger

    def __init__(self, rules: RulesPane) -> None:
        super().__init__()
        self._rules, self._title, self.product = rules, "", Product("report", "")
        self.notes = label(muted=True, wrap=True)
        self.text, self.graphs = RuleEditor("Result"), plain_list("Graphs found")
        self.text.setReadOnly(True)
        self.canvas = named(Canvas(), "Graph found")
        self.keep = button(
            "Keep as a rule set", lambda: rules.filing.add(self._title, self.product.text)
        )
        self.open = button("Open in the debugger", self._open)
        self.save = button("Save as…", self._save)
        self.draw = button("Save for GraphViz…", lambda: self._save(as_dot=True))
        footer = bar(self.notes, self.keep, self.open, self.save, self.draw)
        footer.setStretch(0, 1)
        body = side_by_side({self.graphs: 50, self.text: 100, self.canvas: 50})
        self.setLayout(column(body, footer, spacing=0))
        self.graphs.currentRowChanged.connect(self._draw)
        self.graphs.itemActivated.connect(self._open)

    def show_message(self, message: object) -> None:
        self.show_product("", Product("report", ""))
        self.canvas.show_message(str(message))

    def show_product(self, title: str, product: Product) -> None:
        self._title, self.product = title, product
        has_text = bool(product.text) and not product.graphs
        lines, notes = product.text.split("\n"), list(product.notes[:_MOST_NOTES])
        if has_text and len(lines) > _MOST_LINES:
            notes.append(f"The first {_MOST_LINES:,} lines are shown.")
        self.notes.setText(" ".join(notes) + " …" * (len(product.notes) > _MOST_NOTES))
        self.text.setPlainText("\n".join(lines[:_MOST_LINES]) if has_text else "")
        self.canvas.show_message("No graph was found.")
        self.graphs.clear()
        for found in product.graphs:
            weight = format_number(found.membership.weight)
            self.graphs.addItem(f"{weight}   {format_graph(found.graph, None)}")
        shown = {
            self.text: has_text,
            self.canvas: not has_text,
            self.graphs: product.graphs,
            self.open: product.graphs,
            self.keep: product.kind == "rules",
            self.save: product.text and product.text != product.dot,
            self.draw: product.text and product.dot,
        }
        for widget, is_shown in shown.items():
            widget.setVisible(bool(is_shown))
        self.graphs.setCurrentRow(0)

    def _draw(self, row: int) -> None:
        if 0 <= row < len(self.product.graphs):
            self.canvas.show_scene(graph_scene(self.product.graphs[row].graph, measure))

    def _open(self) -> None:
        self.opened.emit(self.product.graphs[self.graphs.currentRow()].graph)

    def _save(self, as_dot: bool = False) -> None:
        suffix, kinds = _FILES.get(self.product.kind, (".txt", "Text (*.txt)"))
        with self._rules.desk.attempt():
            if as_dot:
                save_as(self, self.product.dot, f"{self._title}.dot", "GraphViz (*.dot *.gv)")
            else:
                save_as(self, self.product.text, self._title + suffix, kinds)
