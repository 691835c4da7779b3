"""Annotated sentences like this one. Each opens into its graph, any part of which can be copied."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from tagstudio.amr import edits
from tagstudio.amr.entities import names_of
from tagstudio.amr.nesting import home_of
from tagstudio.model.graph import Graph
from tagstudio.operations.sembanks import Example
from tagstudio.ui.graphs.editor import Editor
from tagstudio.ui.graphs.rows import Rows
from tagstudio.ui.widgets import button, column, row


class Similar(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.rows = Rows("Similar sentences")
        self.rows.setRootIsDecorated(True)
        self.rows.setIndentation(14)
        self.rows.setExpandsOnDoubleClick(False)
        self._button = button("Copy under the selected node", self._copy)
        self.setLayout(column(self.rows, row(None, self._button, margin=4), spacing=0))
        self.setFocusProxy(self.rows)
        self.rows.chosen.connect(self._copy)
        self.rows.itemDoubleClicked.connect(self._copy)
        self.rows.itemExpanded.connect(self._open)
        self.rows.itemClicked.connect(lambda item: item.setExpanded(True))
        self.rows.currentItemChanged.connect(lambda item: self._button.setEnabled(bool(item)))

    def refresh(self, examples: Sequence[Example] | None) -> None:
        self.rows.clear()
        self._button.setEnabled(False)
        for number, text, graph in examples or ():
            item = self.rows.add_row([f"{number}  {text}"], (graph, graph.top))
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        if not examples:
            none = "No annotated sentence is like this one yet."
            self.rows.add_heading("Looking…" if examples is None else none)

    def _open(self, item: QTreeWidgetItem) -> None:
        if item.childCount():
            return
        graph: Graph = self.rows.value_of(item)[0]
        concepts, names = graph.concepts, names_of(graph)
        items = {
            root: self.rows.add_row([concepts[root]], (graph, root), item) for root in graph.roots
        }
        for edge in graph.edges:
            if edge.source in names:
                continue
            label = concepts.get(edge.target, edge.target)
            if edge.target in names:
                label = f"“{names[edge.target][0]}”"
            text = f"{edge.role} {label}" + (" ↑" if not (edge.defines or edge.constant) else "")
            copied = edge.source if edge.constant else edge.target
            added = self.rows.add_row([text], (graph, copied), items[edge.source])
            if edge.defines:
                items[edge.target] = added
        for each in items.values():
            each.setExpanded(each.childCount() > 0)

    def _copy(self, *_: object) -> None:
        if chosen := self.rows.value_of(self.rows.currentItem()):
            graph, variable = chosen
            home = home_of(graph, variable)
            role = None if home is None else graph.edges[home].role
            with self._editor.desk.attempt():
                self._editor.paste(edits.subgraph(graph, variable), role)
