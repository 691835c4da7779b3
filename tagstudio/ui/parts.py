"""What a feature adds to the window. Each `ui/<feature>/part.py` declares one `PART`.

A part module is imported at launch, so it imports its widgets only inside its builders.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from tagstudio.operations.rendering import View

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from tagstudio.ui.layer_tabs import LayerTab
    from tagstudio.ui.window import MainWindow

SUPERTAGS = "Supertags"  # the scope of the upper drawing
WORKSPACES = ("Annotate", "Review", "Grammar", "Parsers", "Transducers", "Experiments")
PANELS = ("Examples", "Why", "Problems", "Comments", "History")
PAGES = (
    *("Search", "Checks", "Agreement", "Adjudication", "Progress"),
    *("Browse", "Embeddings", "Own grammar"),
    *("Errors", "Side by side", "Step by step"),
    "Models",
)
TAG_PANELS = ("Examples", "Why")
Needs = Literal["nothing", "project", "sentence", "annotating"]


@dataclass(frozen=True, slots=True)
class Command:
    """Keys without Ctrl or Alt work in the drawings and the list, never in a text field.

    `scope` names a tab, layout, tool, page or workspace. The keys then work only while that is in
    use, and come before those of any wider scope. From a menu, the command brings it forward.
    """

    menu: str  # "Menu" or "Menu/Submenu"
    text: str
    keys: str  # alternatives, separated by spaces
    run: Callable[[MainWindow], object]
    needs: Needs = "annotating"
    icon: str = ""
    starts_group: bool = False
    checkable: bool = False
    scope: str = ""
    repeats: bool = False  # only if holding the key down changes nothing unseen
    is_tag: bool = False  # it speaks of TAG, so a layout hides it
    keeps_tool: bool = False  # other commands first close the tool that is open


def page_command(
    workspace: str,
    page: str,
    text: str,
    keys: str,
    run: Callable[[Any], object],
    starts_group: bool = False,
    needs: Needs = "project",
    **more: Any,
) -> Command:
    """Make a command of a workspace's page, which `run` is given."""

    def act(window: MainWindow) -> None:
        run(window.page(page))

    menu = f"{workspace}/{page}"
    return Command(menu, text, keys, act, needs, starts_group=starts_group, scope=page, **more)


@dataclass(frozen=True, slots=True)
class Layout:
    """Another arrangement of the Annotate workspace, with the TAG panes hidden."""

    name: str
    view: View  # the tab that takes their place


Builder = Callable[["MainWindow"], "QWidget"]


@dataclass(frozen=True, slots=True)
class Part:
    """Each builder is called once, when its widget is first shown or asked for."""

    commands: Mapping[str, Command] = field(default_factory=dict)
    workspaces: Mapping[str, Builder] = field(default_factory=dict)
    tabs: Mapping[View, Callable[[MainWindow], LayerTab]] = field(default_factory=dict)
    panels: Mapping[str, Builder] = field(default_factory=dict)
    alternatives: Mapping[str, Builder] = field(default_factory=dict)  # by tab or layout
    layouts: Sequence[Layout] = ()
    tools: Mapping[str, Builder] = field(default_factory=dict)  # opened over the tabs, for a while
    pages: Mapping[str, Mapping[str, Builder]] = field(default_factory=dict)  # by workspace
    greetings: Sequence[Callable[[MainWindow], object]] = ()  # called as a project is opened

    def home_of(self, page: str) -> str | None:
        """Name the workspace that has this page, if it is one."""
        return next((name for name, pages in self.pages.items() if page in pages), None)


@cache
def features() -> list[Part]:
    files = sorted(Path(__file__).parent.glob("*/part.py"))
    return [import_module(f"tagstudio.ui.{file.parent.name}.part").PART for file in files]


def combine(parts: Sequence[Part]) -> Part:
    def merged(kind: str) -> dict[Any, Any]:
        return {key: value for part in parts for key, value in getattr(part, kind).items()}

    def ordered(builders: Mapping[str, Builder], order: Sequence[str]) -> dict[str, Builder]:
        return {name: builders[name] for name in (*order, *builders) if name in builders}

    def pages_of(workspace: str) -> dict[str, Builder]:
        offered = (part.pages.get(workspace, {}) for part in parts)
        return ordered({name: build for each in offered for name, build in each.items()}, PAGES)

    pages = {workspace: pages_of(workspace) for workspace in merged("pages")}
    tabbed = {name: partial(_tabbed, name, its) for name, its in pages.items()}
    return Part(
        merged("commands"),
        ordered(merged("workspaces") | tabbed, WORKSPACES),
        merged("tabs"),
        ordered(merged("panels"), PANELS),
        merged("alternatives"),
        [layout for part in parts for layout in part.layouts],
        merged("tools"),
        pages,
        [greet for part in parts for greet in part.greetings],
    )


def _tabbed(name: str, pages: Mapping[str, Builder], window: MainWindow) -> QWidget:
    from tagstudio.ui.tabbed import Tabbed

    return Tabbed(name, pages, window)
