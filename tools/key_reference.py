"""Write docs/keys.md from the window's table of commands: python tools/key_reference.py"""

from collections import defaultdict
from itertools import groupby
from pathlib import Path

from tagstudio.ui.commands import COMMANDS, PARTS

PAGE = Path(__file__).parents[1] / "docs" / "keys.md"
OPENING = """\
# Keys

<!-- Written by tools/key_reference.py. -->

Ctrl+K lists every command, including those without a key, and runs any of them. On macOS, Ctrl is
⌘. Keys without Ctrl or Alt work in the drawings and lists, never in a text field. The keys of a tab
or a page work while it is in use, and come before the wider ones. The menu bar has the menus of the
present workspace only.
"""
# The narrower scopes of Annotate, and when each is in use.
ANNOTATING = {
    "Supertags": "In the upper drawing.",
    "Preview": "While an alternative is previewed.",
    "Builder": "While a supertag is being built.",
    "Playback": "While the derivation is played.",
    "Tree": "In the Tree tab.",
    "Trees only": "In the trees-only layout.",
    "Dependencies": "In the Dependencies tab.",
    "Roles": "In the Roles tab.",
    "Graph": "In the Graph tab.",
}
SIGNS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Return": "Enter"}


def spelt(keys):
    parts = (key.rpartition("+") for key in keys.split())
    names = dict.fromkeys(held + plus + SIGNS.get(key, key) for held, plus, key in parts)
    return ", ".join(f"`{name}`" for name in names)


def series(command):
    """Commands that differ only in their digit share a row."""
    return command.text.replace(command.keys, "N") if command.keys.isdigit() else command


def table(commands):
    yield from ("", "| Key | Does |", "|---|---|")
    for text, (first, *others) in groupby(commands, series):
        if others:
            yield f"| `{first.keys}`–`{others[-1].keys}` | {text} |"
        else:
            yield f"| {spelt(first.keys)} | {first.text.rstrip('…')} |"


def reference():
    scopes = defaultdict(list)
    for command in COMMANDS.values():
        if command.keys:
            wide = "Annotate" if command.needs == "annotating" else "Everywhere"
            scopes[command.scope or wide].append(command)
    narrower = {"Annotate": ANNOTATING, **PARTS.pages}
    lines = [OPENING.rstrip()]
    for workspace in ("Everywhere", *PARTS.workspaces):
        lines += ["", f"## {workspace}"]
        if workspace in scopes:
            lines += table(scopes.pop(workspace))
        for scope in filter(scopes.__contains__, narrower.get(workspace, ())):
            lines += ["", f"### {scope}"]
            lines += ["", ANNOTATING[scope]] if scope in ANNOTATING else []
            lines += table(scopes.pop(scope))
    if scopes:
        raise SystemExit(f"Add these scopes to ANNOTATING: {', '.join(scopes)}")
    lines += ["", "The other pages of Experiments have the keys of [Step by step](#step-by-step)."]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
