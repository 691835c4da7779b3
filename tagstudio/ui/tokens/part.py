"""The commands on tokens and on whole sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagstudio.ui.parts import Command, Part

if TYPE_CHECKING:
    from tagstudio.ui.tokens.editing import TokenEditing
    from tagstudio.ui.window import MainWindow


def _on(window: MainWindow) -> TokenEditing:
    from tagstudio.ui.tokens.editing import TokenEditing

    return TokenEditing(window)


_TOKENS = "Word/Tokens"

# fmt: off
PART = Part({
    "edit token": Command(_TOKENS, "Edit the token…", "E F2", lambda w: _on(w).edit()),
    "split token": Command(_TOKENS, "Split the token…", "/", lambda w: _on(w).split()),
    "merge tokens": Command(_TOKENS, "Merge with the next token", "M Ctrl+M",
                            lambda w: _on(w).merge()),
    "token after": Command(_TOKENS, "Insert a token after it…", "Ins",
                           lambda w: _on(w).insert(False), starts_group=True),
    "token before": Command(_TOKENS, "Insert a token before it…", "Shift+Ins",
                            lambda w: _on(w).insert(True)),
    "delete token": Command(_TOKENS, "Delete the token", "Shift+Del", lambda w: _on(w).delete()),

    "sentence after": Command("Sentence", "Insert a sentence after this…", "Ctrl+Shift+N",
                              lambda w: _on(w).add_sentence(False), "sentence"),
    "sentence before": Command("Sentence", "Insert a sentence before this…", "",
                               lambda w: _on(w).add_sentence(True), "sentence"),
    "split sentence": Command("Sentence", "Split before the selected word", "Shift+J Ctrl+Shift+J",
                              lambda w: _on(w).split_sentence()),
    "join sentences": Command("Sentence", "Join with the next sentence", "J Ctrl+J",
                              lambda w: _on(w).join()),
    "delete sentence": Command("Sentence", "Delete the sentence", "Ctrl+Shift+Del",
                               lambda w: _on(w).delete_sentence(), "sentence"),
})
# fmt: on
