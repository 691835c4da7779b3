"""The Tree tab: its drawing, what is marked on it, and which of its nodes are selected."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from tagstudio.drawing import Scene, Target
from tagstudio.drawing.tree_notes import with_notes
from tagstudio.model.errors import EditRefused
from tagstudio.model.supertag import Address
from tagstudio.model.syntax import Bracket
from tagstudio.model.tree import Tree
from tagstudio.model.tree_edits import Stretch
from tagstudio.operations.rendering import View
from tagstudio.ui.layer_tabs import LayerTab
from tagstudio.ui.painting import measure
from tagstudio.ui.trees import marking, styles
from tagstudio.ui.trees.editor import TreeEditor
from tagstudio.ui.trees.odds import BracketOdds
from tagstudio.ui.trees.outline import RANGE, Outline
from tagstudio.ui.trees.picker import NodePicker
from tagstudio.ui.trees.pointer import Pointer
from tagstudio.ui.trees.strip import EDITS, Strip

if TYPE_CHECKING:
    from tagstudio.ui.window import MainWindow


class TreeTab(LayerTab):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, View.TREE)
        self.main, self.corrector = window, window.corrector
        self.outline: Outline | None = None
        self.stretch: Stretch | None = None
        self.anchor: Address = ()  # the end of the selection that stays while it is extended
        self.trail: list[Address] = []  # the nodes that it was widened from
        self.fresh: set[Bracket] = set()  # those that the last repair, or undo, brought
        self.ghost: Bracket | None = None  # an alternative that is being pointed at
        self._plain: Scene | None = None
        self._style: str | None = None
        self.picker, self.pointer = NodePicker(self.canvas), Pointer(self)
        self.editor, self.odds = TreeEditor(self), BracketOdds(self.corrector, self)
        self.strip = Strip(self)
        self.body.addWidget(self.strip)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._open_menu)
        self.canvas.double_clicked.connect(self._relabel)
        self.picker.changed.connect(self._prompt)
        self.desk.leaving.connect(self._abandon)
        for signal in (self.odds.arrived, self.corrector.troubled):
            signal.connect(self._catch_up)

    @property
    def is_alone(self) -> bool:
        """Whether the trees-only layout is on."""
        return self.main.annotate.arrangement is not None

    def show_sentence(self, same: bool) -> None:
        syntax, old, stretch = self.desk.sentence.syntax, self.outline, self.stretch
        tree = syntax.tree if syntax and self.desk.sentence.words else None
        self.outline, self._plain, self.ghost = Outline(tree) if tree else None, None, None
        if not (same and old and tree and old.tree == tree):
            self._abandon()
            self.fresh = set()
        if not (tree and self.outline):
            self.stretch = None
            self.strip.refresh()
            if self.is_alone and syntax and self.desk.sentence.words:
                return self.canvas.show_message("This analysis has no tree. Press R to make one.")
            return super().show_sentence(same)
        selection = self.desk.selection
        if same and old and old.tree.words == tree.words:
            if old.tree != tree and self.editor.made is None:
                self.fresh = marking.brackets(self.outline) - marking.brackets(old)
            ends = self._following(old, stretch, self.outline)
            if ends and (self.editor.made or not self.desk.token):
                self.anchor, self.stretch = ends[0], Stretch.between(*ends)
                selection = self.outline.selection(self.stretch)
        self._adopt(selection)
        self._plain, was_whole = self._draw(tree, same), self._shows_every_row()
        # An edit moves nodes about, so it is the selection's first word that is kept still.
        self.canvas.select(next(iter(selection.tokens), None) if selection else None, reveal=False)
        self._mark(keep_view=same)
        self.canvas.select(selection, reveal=False)
        if same and was_whole and not self._shows_every_row():
            self.canvas.fit()
        if selection != self.desk.selection:
            self.desk.select(selection)
        return self._catch_up()

    def _shows_every_row(self) -> bool:
        canvas = self.canvas
        return bool(canvas.drawing and canvas.mapFromScene(0, canvas.drawing.bounds.top).y() >= -8)

    def _following(self, old: Outline, stretch: Stretch | None, new: Outline) -> list[Address]:
        """Return the ends of the selection, now that the tree has been edited or repaired."""
        made = self.editor.made
        ends = made or [new.counterpart(old, end) for end in stretch or ()]
        found = [end for end in ends if end is not None and end in new.spans]
        return found if len(found) == 2 else []

    def _draw(self, tree: Tree, same: bool) -> Scene:
        """An edit keeps the style, so that the drawing stays still."""
        style = self._style if same else self.main.preferences.get("tree style")
        self._style, scene = styles.draw(tree, self.size() - QSize(0, self.strip.room), style)
        return scene

    def restyle(self, style: str | None) -> None:
        self.main.preferences.set("tree style", style)
        self.show_sentence(same=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.outline:
            before = self._plain
            self._plain = self._draw(self.outline.tree, same=self.desk.is_held)
            if self._plain != before:
                self._mark(keep_view=False)

    def _catch_up(self) -> None:
        if self.isVisible() or self.main.annotate.tabs.view is View.TREE:
            if self.is_alone:
                self.odds.ask()
            self._mark()

    def _mark(self, keep_view: bool = True) -> None:
        if self._plain and self.outline:
            notes, is_wrapped = marking.notes(self, self.outline), self._style == "bracketing"
            notes = replace(notes, letters=self.picker.letters, is_wrapped=is_wrapped)
            scene = with_notes(self._plain, self.pointer.noted(notes), measure)
            self.canvas.show_scene(scene, keep_view)
        self.strip.refresh()

    def point_at(self, bracket: Bracket | None) -> None:
        self.ghost = bracket
        self._mark()

    def hold(self) -> None:
        """Keep repairs from changing the tree while the user is half-way through an edit."""
        self.desk.is_held = bool(self.picker.prompt) or self.pointer.is_dragging
        self._mark()

    def _prompt(self) -> None:
        prompt = self.main.annotate.tools.prompt
        prompt.say(self.picker.prompt)
        prompt.setVisible(bool(self.picker.prompt))
        self.hold()

    def _abandon(self) -> None:
        self.picker.end()
        self.pointer.let_go()

    def _adopt(self, selection: Target | None) -> None:
        if not (selection and selection.key == RANGE):
            address = self.outline.address(selection) if self.outline else None
            self.stretch = None if address is None else Stretch(address, address)
            self.anchor = address or ()

    def show_selection(self) -> None:
        self._adopt(self.desk.selection)
        self._mark()
        tokens = self.desk.selection.tokens if self.desk.selection else ()
        if self._plain and len(tokens) > 1 and not self.pointer.is_dragging:
            self.canvas.select(tokens[-1])  # brings the end of a phrase into view, if there is room
        super().show_selection()

    def select(self, anchor: Address, end: Address | None = None) -> None:
        """Select a node, or everything from it to another."""
        if self.outline:
            self.anchor, self.stretch = anchor, Stretch.between(anchor, end or anchor)
            self.desk.select(self.outline.selection(self.stretch))

    def editable(self) -> Outline:
        if self.outline is None:
            raise EditRefused("This sentence has no tree to edit. Press P to parse it.")
        return self.outline

    def selected(self) -> Stretch:
        if self.editable() and self.stretch is None:
            raise EditRefused("Select a word or a phrase first: click it, or press → or S.")
        assert self.stretch, "that was just checked"
        return self.stretch

    def node(self) -> Address:
        first, last = self.selected()
        if first != last:
            raise EditRefused("Select one node for this, or press B to bracket these.")
        return first

    def movable(self) -> Stretch:
        """Return the selection as its largest nodes. An empty element takes its phrase along."""
        outline = self.editable()
        pieces = outline.pieces(self.selected())
        return Stretch(outline.whole(pieces[0]), outline.whole(pieces[-1]))

    def click(self, target: Target | None) -> None:
        address = self.outline.address(target) if self.outline else None
        if self.picker.prompt:
            self.picker.end(target)
        elif self.pointer.is_extending and self.stretch and address is not None:
            self.select(self.anchor, address)
        else:
            self.desk.select(target)

    def _relabel(self, target: Target) -> None:
        self.desk.select(target)
        self.main.commands["tree label"].trigger()

    def _open_menu(self, at: QPoint) -> None:
        target, menu = self.canvas.target_at(at.toPointF()), QMenu(self)
        address = self.outline.address(target) if self.outline else None
        if self.outline and address is not None:
            if not (self.stretch and address in self.outline.pieces(self.stretch)):
                self.select(address)
            menu.addActions([self.main.commands[f"tree {name}"] for name in (*EDITS, "release")])
        self.canvas.pop_up(menu, at)
