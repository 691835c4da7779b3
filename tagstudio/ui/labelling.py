"""Edits that need no repair: labels, tags, brackets and dependency arcs."""

from collections.abc import Callable
from functools import partial

from tagstudio.drawing import Target
from tagstudio.model.dependencies import Dependencies, attach_word, relabel_word
from tagstudio.model.derivation import Derivation
from tagstudio.model.errors import EditRefused
from tagstudio.model.supertag import Address
from tagstudio.model.tree import Tree
from tagstudio.operations import correcting
from tagstudio.operations.rendering import View
from tagstudio.tag import bracketing
from tagstudio.ui.annotate import AnnotateWorkspace
from tagstudio.ui.dialogs import ask_text


class Labelling:
    def __init__(self, workspace: AnnotateWorkspace) -> None:
        self._workspace, self._desk = workspace, workspace.desk

    def select_phrase(self) -> None:
        """Widen the selection to the phrase above it in the tree."""
        self._workspace.tabs.choose(View.TREE)
        scene, selection = self._workspace.tabs.canvases[View.TREE].drawing, self._desk.selection
        if not (scene and selection and selection.tokens):
            raise EditRefused("Select a word of a tree first.")
        above = {
            len(address): shape.target
            for shape in scene.shapes
            if shape.target and (address := _address(shape.target)) is not None
            if selection.tokens[0] in shape.target.tokens
        }
        below = _address(selection)
        depths = [depth for depth in above if below is None or depth < len(below)]
        self._desk.select(above[max(depths)] if depths else selection)

    def relabel(self) -> None:
        """Ask for the selected phrase's label, or the word's relation or part of speech."""
        desk, syntax = self._desk, self._desk.sentence.syntax
        address = _address(desk.selection) if desk.selection else None
        if address is not None and syntax and syntax.tree:
            self._relabel_node(syntax.tree, address)
        elif desk.sentence.dependencies and self._workspace.is_on_dependencies:
            self._relabel_arc(desk.sentence.dependencies, desk.selected_token())
        elif desk.derivation:
            self._retag(desk.derivation, desk.selected_token())
        else:
            raise EditRefused("This sentence has no labels yet. Press P to parse it.")

    def shift(self, upwards: bool) -> None:
        token, verb = self._desk.selected_token(), "Raise" if upwards else "Lower"
        edit = partial(bracketing.shift, token=token, upwards=upwards)
        self._adjust(edit, f"{verb} {self._quoted(token)}")

    def attach_word(self, token: int, head: int) -> None:
        description = (
            f"Attach {self._quoted(token)} to {self._quoted(head) if head else 'the root'}"
        )
        self._edit_dependencies(partial(attach_word, word=token, head=head), description)

    def _relabel_node(self, node: Tree, address: Address) -> None:
        for position in address:
            node = node.children[position - 1]
        old = node.word or node.label

        def store(new: str) -> None:
            edit = partial(bracketing.relabel, address=address, text=new.strip())
            selection = self._desk.selection
            self._adjust(edit, f"Relabel {old} as {new}")
            self._desk.select(selection)  # no node has moved

        ask_text(self._workspace, "Label", "The label, with function tags and index:", old, store)

    def _relabel_arc(self, dependencies: Dependencies, token: int) -> None:
        def store(new: str) -> None:
            edit = partial(relabel_word, word=token, label=new)
            self._edit_dependencies(edit, f"Label {self._quoted(token)} {new}")

        old = dependencies.words[token - 1].deprel
        ask_text(self._workspace, "Relation", "The word's relation to its head:", old, store)

    def _retag(self, derivation: Derivation, token: int) -> None:
        def store(new: str) -> None:
            edit = partial(bracketing.set_tag, token=token, tag=new.strip(), rules=self._desk.rules)
            self._adjust(edit, f"Tag {self._quoted(token)} {new}")

        old = derivation.entry(token).pos
        ask_text(self._workspace, "Tag", "The word's part of speech:", old, store)

    def _quoted(self, token: int) -> str:
        return f"“{self._desk.sentence.words[token - 1]}”"

    def _adjust(self, edit: Callable[[Derivation], Derivation], description: str) -> None:
        desk = self._desk
        if self._workspace.corrector.is_repairing:
            desk.refused.emit("The parser is still repairing this sentence.")
        else:
            desk.edit("syntax", lambda view: correcting.adjust(view, desk.rules, edit), description)

    def _edit_dependencies(
        self, edit: Callable[[Dependencies], Dependencies], description: str
    ) -> None:
        if old := self._desk.sentence.dependencies:
            self._desk.edit("dependencies", lambda _: edit(old), description)


def _address(target: Target) -> Address | None:
    return target.key if isinstance(target.key, tuple) else None
