"""The Roles tab, its list of roles and senses, and its commands."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from tagstudio.operations.rendering import View
from tagstudio.ui.parts import Command, Part

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from tagstudio.ui.roles.tab import RolesTab
    from tagstudio.ui.window import MainWindow

_SCOPE = "Roles"


def _build_tab(window: MainWindow) -> RolesTab:
    from tagstudio.ui.roles.tab import RolesTab

    return RolesTab(window)


def _build_choices(window: MainWindow) -> QWidget:
    from tagstudio.ui.roles.choices import RoleChoices

    return RoleChoices(_tab(window))


def _tab(window: MainWindow) -> RolesTab:
    return cast("RolesTab", window.annotate.tabs.tab(View.ROLES))


def _command(
    text: str, keys: str, run: Callable[[RolesTab], object], submenu: str = "", group: bool = False
) -> Command:
    menu = f"{_SCOPE}/{submenu}" if submenu else _SCOPE
    return Command(menu, text, keys, lambda w: run(_tab(w)), starts_group=group, scope=_SCOPE)


def _number(number: int) -> Command:
    texts = [f"ARG{number}"] * (number <= 6) + [f"sense {number}"] * (number > 0)
    text = ", or ".join(texts).replace("sense", "Sense", number > 6)
    return _command(text, str(number), lambda t: t.editing.press_number(number), "By number")


def _end(text: str, keys: str, step: int, is_start: bool) -> Command:
    return _command(text, keys, lambda t: t.editing.move_end(step, is_start), "Resize")


def _step(text: str, keys: str, step: int, predicates_only: bool = False) -> Command:
    return _command(text, keys, lambda t: t.focus.step_bar(step, predicates_only), "Select")


# fmt: off
_COMMANDS = {
    "predicate": _command("Make the words a predicate", "V", lambda t: t.editing.add_predicate()),
    "sense": _command("Choose the sense…", "S", lambda t: t.editing.ask_for_sense()),
    "label": _command("Choose a role…", "L", lambda t: t.editing.ask_for_label()),
    **{f"number {number}": _number(number) for number in range(10)},
    "head": _command("Move the argument's head", "H", lambda t: t.editing.move_head()),
    "remove": _command("Remove the argument or predicate", "Del Backspace",
                       lambda t: t.editing.remove()),
    "end left": _end("Move the end left", "Shift+Left", -1, False),
    "end right": _end("Move the end right", "Shift+Right", 1, False),
    "start left": _end("Move the start left", "Ctrl+Shift+Left", -1, True),
    "start right": _end("Move the start right", "Ctrl+Shift+Right", 1, True),
    "next": _step("Next bar", "Space", 1),
    "previous": _step("Previous bar", "Shift+Space", -1),
    "next predicate": _step("Next predicate", "N", 1, True),
    "previous predicate": _step("Previous predicate", "Shift+N", -1, True),
    "propose": _command("Propose roles", "P", lambda t: t.adviser.propose(), group=True),
    "fill": _command("Propose this predicate's arguments", "R",
                     lambda t: t.adviser.fill(t.focus.needed_predicate())),
    "document": _command("Propose roles for the document", "Ctrl+R",
                         lambda t: t.adviser.propose_document()),
    "clear": _command("This sentence has no predicates", "", lambda t: t.editing.clear(),
                      group=True),
    "delete": _command("Delete the roles", "", lambda t: t.editing.delete_all()),
    "frames": _command("Load PropBank frames…", "", lambda t: t.choose_frames(), group=True),
}
# fmt: on

PART = Part(
    commands={f"role {name}": command for name, command in _COMMANDS.items()},
    tabs={View.ROLES: _build_tab},
    alternatives={_SCOPE: _build_choices},
)
