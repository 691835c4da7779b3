"""The edits of the tree, from the key or the drop to the stored correction."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from textwrap import shorten
from typing import TYPE_CHECKING

from tagstudio.drawing import Target
from tagstudio.model import label_edits, tree_edits
from tagstudio.model.errors import EditRefused
from tagstudio.model.labels import LabelKind, Labels
from tagstudio.model.supertag import Address
from tagstudio.model.syntax import AnyPin, Bracket
from tagstudio.model.tree_edits import Edited, Stretch
from tagstudio.operations import correcting, tree_editing
from tagstudio.ui.inline import InlineField
from tagstudio.ui.labels import complete_labels, vet_label
from tagstudio.ui.trees.marking import pinned_node

if TYPE_CHECKING:
    from tagstudio.ui.trees.tab import TreeTab

_NEAR = 4  # words; within this distance, letters run in reading order
_TRACES = ("*", "*T*", "*PRO*", "0", "*U*", "*ICH*", "*EXP*", "*RNR*", "*?*", "*NOT*", "*PPA*")
_EMPTY_ELEMENTS = (
    *("NP *", "NP *T*", "NP-SBJ *", "NP-SBJ *PRO*", "NP-SBJ *T*", "0", "WHNP 0", "WHADVP 0"),
    *("ADVP *", "ADVP *T*", "S *", "S *T*", "VP *", "VP *?*", "*", "*U*"),
)


class TreeEditor:
    def __init__(self, tab: TreeTab) -> None:
        self._tab, self._desk = tab, tab.desk
        self.made: Stretch | None = None  # while an edit is being shown, the nodes to select

    def bracket(self) -> None:
        tab, stretch = self._tab, self._tab.selected()
        outline = tab.editable()
        tokens = outline.tokens(stretch)
        present = {outline.bracket(at) for at in outline.phrases}
        rivals = (b for b in tab.odds.found or () if b.tokens == tokens and b not in present)

        def store(label: str) -> None:
            self._apply(
                tree_edits.group(outline.tree, stretch, label),
                f"Bracket {self._words(stretch)} as {label}",
            )

        self._ask(
            "The new phrase's label", next((b.label or "" for b in rivals), ""), "categories", store
        )

    def remove(self) -> None:
        outline, address = self._tab.editable(), self._tab.node()
        if outline.spans[address] or len(outline.tree.at(address).children) > 1:
            description = f"Remove the bracket {self._name(address)}"
            self._apply(tree_edits.ungroup(outline.tree, address), description)
        else:
            tree, parent = tree_edits.remove_empty(outline.tree, address)
            edited = Edited(label_edits.drop_orphans(outline.tree, tree), parent)
            self._apply(edited, f"Remove {self._name(address)}")

    def relabel(self) -> None:
        outline, address = self._tab.editable(), self._tab.node()
        node = outline.tree.at(address)
        old = label_edits.text_of(node)

        def store(new: str) -> None:
            description = f"Relabel {self._name(address)} as {new}"
            self._apply(tree_edits.relabel(outline.tree, address, new), description)

        if node.is_empty_element:
            self._ask("Empty element", old, "tags", store, _TRACES)
        elif node.children:
            self._ask("Label", old, "categories", store)
        else:
            self._ask("Part of speech", old, "tags", store)

    def toggle_function(self) -> None:
        outline, address = self._tab.editable(), self._tab.node()
        if address in outline.leaves and address[:-1] in outline.spans:
            self._tab.select(address := address[:-1])

        def store(tag: str) -> None:
            edited = label_edits.toggle_function(outline.tree, address, tag)
            self._apply(edited, f"Relabel {self._name(address)} as {edited.tree.at(address).label}")

        self._ask("Function tag, on or off", "", "functions", store)

    def insert_empty(self, after: bool) -> None:
        outline, sister = self._tab.editable(), self._tab.movable()[after]

        def store(text: str) -> None:
            *typed, trace = text.split()
            labels = [self._vet("categories", label) for label in typed]
            if None not in labels:
                text = " ".join(filter(None, [*labels, trace]))
                tree, address = tree_edits.insert_empty(outline.tree, sister, text, after)
                self._apply(Edited(tree, address + (1,) * len(labels)), f"Add {text}")

        self._ask("Empty element, as NP *T*", "", "tags", store, _EMPTY_ELEMENTS)

    def coindex(self, gapping: bool) -> None:
        outline, address = self._tab.editable(), self._tab.node()
        if outline.spans[address] and address in outline.leaves:
            raise EditRefused(
                "An index goes on a phrase or an empty element. Press W for the phrase."
            )

        def store(other: Address) -> None:
            edited = label_edits.coindex(outline.tree, address, other, gapping)
            self._apply(edited, f"Co-index {self._name(address)} and {self._name(other)}")

        empties = [at for at in outline.leaves if not outline.spans[at]]
        others = [at for at in (*outline.phrases, *empties) if at != address]
        self.pick("Choose the node to share an index with, or to stop sharing one.", others, store)

    def move(self) -> None:
        outline, stretch = self._tab.editable(), self._tab.movable()
        if not (hosts := outline.hosts(stretch)):
            raise EditRefused("No other phrase can take this without changing the order of words.")
        self.pick("Choose the phrase to move this into.", hosts, partial(self.move_into, stretch))

    def lift(self) -> None:
        stretch = self._tab.movable()
        if not stretch.parent or stretch.parent[:-1] not in self._tab.editable().spans:
            raise EditRefused("This is at the top of the tree already.")
        self.move_into(stretch, stretch.parent[:-1])

    def tuck(self, rightwards: int) -> None:
        """Move the selection into the phrase beside it. An empty element passes a word instead."""
        outline, stretch = self._tab.editable(), self._tab.movable()
        step = rightwards * self._tab.canvas.reading_direction
        sister = outline.sister(stretch[step > 0], step)
        if sister in outline.phrases and sister is not None:
            self.move_into(stretch, sister)
        elif stretch.first == stretch.last and not outline.tokens(stretch):
            description = f"Move {self._name(stretch.first)}"
            self._apply(tree_edits.swap(outline.tree, stretch.first, step), description)
        else:
            raise EditRefused("There is no phrase on that side to move this into.")

    def move_into(self, stretch: Stretch, host: Address) -> None:
        edited = tree_edits.move(self._tab.editable().tree, stretch, host)
        first = edited.address
        last = (*first[:-1], first[-1] + stretch.last[-1] - stretch.first[-1])
        moved = self._name(stretch.first) if first == last else self._words(stretch)
        self._apply(edited, f"Move {moved} into {self._name(host)}", last)

    def choose(self, bracket: Bracket) -> None:
        """Take an alternative. With repair off, the bracket is made or removed as by hand."""
        outline, corrector = self._tab.editable(), self._tab.corrector
        stretch = Stretch.between(outline.word(bracket.first), outline.word(bracket.last))
        if corrector.repairs:
            corrector.correct(lambda view, rules: correcting.choose_bracket(view, bracket, rules))
        elif bracket.present:
            edited = tree_edits.group(outline.tree, stretch, bracket.label or "X")
            self._apply(edited, f"Bracket {self._words(stretch)} as {bracket.label}")
        elif (address := pinned_node(outline, bracket)) is not None:
            self._tab.select(address)
            self.remove()

    def release(self, pin: AnyPin | None = None) -> None:
        """Release a pin, or else the selected node's."""
        syntax, outline = self._desk.sentence.syntax, self._tab.editable()
        if pin is None and syntax:
            address = self._tab.node()
            pin = next((p for p in syntax.all_pins if pinned_node(outline, p) == address), None)
        if (chosen := pin) is None:
            raise EditRefused("This node is not pinned. Press X to remove a bracket.")
        self._tab.corrector.correct(lambda view, rules: correcting.release(view, chosen, rules))

    def pick(self, prompt: str, nodes: list[Address], then: Callable[[Address], object]) -> None:
        """Ask for one of some nodes. Those near the selection get the shortest names."""
        outline, stretch = self._tab.editable(), self._tab.stretch
        here = outline.spans[stretch.first].start if stretch else 1
        near = sorted(nodes, key=lambda at: abs(outline.spans[at].start - here) // _NEAR)
        addresses = {outline.target(at): at for at in near}

        def chosen(target: Target) -> None:
            with self._desk.attempt():
                then(addresses[target])

        advice = "Type its letter or click it; Esc cancels."
        self._tab.picker.begin(f"{prompt} {advice}", list(addresses), chosen)

    def _ask(
        self,
        name: str,
        text: str,
        kind: LabelKind,
        then: Callable[[str], None],
        offered: tuple[str, ...] = (),
    ) -> None:
        """Ask for a label from the project's list, or for any text with some `offered`."""
        tab, project = self._tab, self._desk.project

        def take(typed: str) -> None:
            label: str | None = typed.strip().removeprefix("-" * (kind == "functions"))
            if label and not offered and label != text:
                tree_edits.check_label(label)
                label = self._vet(kind, label)
            if label:
                then(label)

        field = InlineField(self._desk, tab.canvas, name, text, take)
        completion = complete_labels(
            field, Labels({kind: offered}) if offered else project.labels(), kind
        )
        field.open_at(tab.editable().target(tab.selected().first))
        self._move_under_words(field)
        if not text:
            completion.offer_all()

    def _move_under_words(self, field: InlineField) -> None:
        """Keep the field and its completions from hiding the tree, where there is room."""
        canvas = self._tab.canvas
        floor = canvas.mapFromScene(0, canvas.drawing.bounds.bottom if canvas.drawing else 0).y()
        if floor + field.height() < canvas.height():
            field.move(field.x(), floor - field.height() // 3)

    def _vet(self, kind: LabelKind, label: str) -> str | None:
        self._desk.is_held = True  # a repair must not change the tree under the question
        try:
            return vet_label(self._tab, self._desk.project, kind, label)
        finally:
            self._desk.is_held = False

    def _apply(self, edited: Edited, description: str, last: Address | None = None) -> None:
        desk, corrector, view = self._desk, self._tab.corrector, self._desk.view
        if view is None or edited.tree == self._tab.editable().tree:
            return
        correction = tree_editing.edit_tree(view, desk.rules, edited.tree, description)
        self.made = Stretch(edited.address, last or edited.address)
        try:
            # A repair that is under way would be outdated by this edit, so it is asked for again.
            if corrector.is_repairing or tree_editing.has_consequences(view, edited.tree):
                corrector.correct(lambda view, rules: correction)
            else:
                desk.edit("syntax", lambda view: correction.stored, description)
        finally:
            self.made = None

    def _name(self, address: Address) -> str:
        outline = self._tab.editable()
        node = outline.tree.at(address)
        if not outline.spans[address]:
            return " ".join(label_edits.text_of(part) for part in node.subtrees())
        words = self._words(Stretch(address, address))
        return f"{node.label} {words}" if node.children else words

    def _words(self, stretch: Stretch) -> str:
        tokens, words = self._tab.editable().tokens(stretch), self._desk.sentence.words
        return f"“{shorten(' '.join(words[t - 1] for t in tokens), 40, placeholder=' …')}”"
