from collections import Counter

from PySide6.QtGui import QKeySequence

from tagstudio.ui.commands import COMMANDS, PARTS
from tagstudio.ui.layer_tabs import VIEWS
from tagstudio.ui.parts import SUPERTAGS, features

PAGES = [name for pages in PARTS.pages.values() for name in pages]


def test_no_two_commands_share_a_key_in_one_scope(qapp):
    uses = Counter(
        (command.scope, QKeySequence(key).toString())
        for command in COMMANDS.values()
        for key in command.keys.split()
    )
    assert [use for use, count in uses.items() if count > 1 or not use[1]] == []


def test_a_key_is_always_spelt_the_same_way(qapp):
    keys = {key for command in COMMANDS.values() for key in command.keys.split()}
    assert len({QKeySequence(key).toString() for key in keys}) == len(keys)


def test_no_scope_takes_away_undo_or_the_palette():
    kept = {key for name in ("undo", "redo", "palette") for key in COMMANDS[name].keys.split()}
    scoped = [command for command in COMMANDS.values() if command.scope not in ("", *PARTS.tools)]
    assert [command.text for command in scoped if kept & set(command.keys.split())] == []


def test_no_two_parts_declare_the_same_thing():
    for kind in ("commands", "workspaces", "tabs", "panels", "alternatives", "tools"):
        names = Counter(name for part in features() for name in getattr(part, kind))
        assert [name for name, count in names.items() if count > 1] == []


def test_every_scope_exists():
    scopes = {"", SUPERTAGS, *PARTS.workspaces, *PARTS.tools, *(view.title() for view in VIEWS)}
    scopes |= {layout.name for layout in PARTS.layouts} | set(PAGES)
    assert {command.scope for command in COMMANDS.values()} | set(PARTS.alternatives) <= scopes


def test_every_workspace_and_panel_opens_on_a_sentence(user):
    user.open("cats.mrg", "(S (NP-SBJ (NNS Cats)) (VP (VBP sleep)))\n")
    for name in PARTS.panels:
        user.window.bring_forward(name)
        assert user.annotate.sidebar.panel(name).isVisible()
    for name in PARTS.workspaces:
        user.window.bring_forward(name)
        assert user.window.workspace(name).isVisible()
    for name in PAGES:
        user.window.bring_forward(name)
        assert user.window.page(name).isVisible()
