"""The main window, which puts the parts together."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, cast

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent, QShortcut
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from tagstudio.addresses import title
from tagstudio.drawing import Ink
from tagstudio.model.errors import TagStudioError
from tagstudio.operations.home import home_folder
from tagstudio.operations.rendering import View
from tagstudio.operations.sample import sample_project
from tagstudio.store import Change, Project
from tagstudio.ui import theme
from tagstudio.ui.actions import Palette, build_actions, draw_icons
from tagstudio.ui.annotate import AnnotateWorkspace
from tagstudio.ui.availability import Availability
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.commands import COMMANDS, PARTS
from tagstudio.ui.corrector import Corrector
from tagstudio.ui.desk import Desk
from tagstudio.ui.documents import Documents
from tagstudio.ui.editing import Editing
from tagstudio.ui.header import Header
from tagstudio.ui.keys import Keys
from tagstudio.ui.layer_tabs import VIEWS
from tagstudio.ui.pages import Page
from tagstudio.ui.parts import SUPERTAGS, Layout
from tagstudio.ui.preferences import Preferences
from tagstudio.ui.previews import Previews
from tagstudio.ui.recovery import Recovery
from tagstudio.ui.sentence_list import SentenceList
from tagstudio.ui.start import StartScreen
from tagstudio.ui.status import StatusBar
from tagstudio.ui.switcher import Switcher
from tagstudio.ui.tabbed import Tabbed
from tagstudio.ui.team.presence import Presence
from tagstudio.ui.team.sharing import connect
from tagstudio.ui.transfers import Transfers
from tagstudio.ui.widgets import Banner, column, holding, side_by_side
from tagstudio.ui.worker import Worker


class MainWindow(QMainWindow):
    # The parts that commands work through.
    desk: Desk
    corrector: Corrector
    previews: Previews
    transfers: Transfers
    documents: Documents
    editing: Editing
    sentences: SentenceList
    annotate: AnnotateWorkspace
    presence: Presence
    recovery: Recovery
    parts = PARTS

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.preferences, self.desk, self.notice = Preferences(), Desk(self), Banner(closable=True)
        self.corrector = Corrector(self.desk)
        self.previews = Previews(self.corrector)
        self.transfers = Transfers(self, self.desk, self.notice)
        self.documents = Documents(self, self.corrector)
        self.start, self.sentences = StartScreen(), SentenceList(self.desk)
        self.annotate, self.workspaces = AnnotateWorkspace(self), Switcher(PARTS.workspaces)
        self.editing = Editing(self)
        leave = QShortcut(Qt.Key.Key_Escape, self.sentences.filter, self.annotate.setFocus)
        leave.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.commands = build_actions(self)
        self.keys = Keys(self, COMMANDS, self.commands, self.scopes)
        self.keys.listen(self.sentences.table, self.annotate.mending, *self.annotate.canvases)
        self._availability = Availability(self)
        self.header = Header(self.annotate, self.previews, self.commands)
        self.status = StatusBar(self.corrector, [self.transfers.worker, self.transfers.parsing])
        self.presence, self.recovery = Presence(self), Recovery(self)
        self._icons = QTimer(self, singleShot=True, interval=0)
        self._is_painted = False
        self._lay_out()
        self._connect()
        self.corrector.repairs = self.preferences.get("repairs", True)
        self.commands["repairs"].setChecked(self.corrector.repairs)
        self.setMinimumSize(940, 560)
        self.resize(1360, 820)
        self.restoreGeometry(QByteArray.fromHex(self.preferences.get("geometry", "").encode()))
        self.take(None)
        for layout in PARTS.layouts:
            if layout.name == self.preferences.get("layout"):
                self.toggle_layout(layout)

    def _lay_out(self) -> None:
        self._stack = QStackedWidget()
        self._workspaces = {
            name: Page(partial(build, self)) for name, build in PARTS.workspaces.items()
        }
        for page in self._workspaces.values():
            self._stack.addWidget(page)
        self.workspace("Annotate")
        main = holding(column(self.header, self._stack, spacing=0))
        self._project_page = side_by_side(
            {holding(column(self.workspaces, self.sentences, spacing=0)): 260, main: 1100},
            grows=main,
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start)
        self._pages.addWidget(self._project_page)
        self._rows = column(self._pages, self.notice, spacing=0)
        self.setCentralWidget(holding(self._rows))
        self.setStatusBar(self.status)

    def _connect(self) -> None:
        self.start.sample_wanted.connect(self.commands["sample"].trigger)
        self.start.file_wanted.connect(self.commands["open"].trigger)
        self.start.project_chosen.connect(self.transfers.open)
        self.start.sentence_typed.connect(self._start_with_sentence)
        self.transfers.opened.connect(self.take)
        self.transfers.server_wanted.connect(partial(connect, self))
        self.transfers.exported.connect(self.status.count_unexported)
        self.workspaces.currentRowChanged.connect(self._switch_workspace)
        # Even a message with buttons goes: a refusal at the next move, and news at the next edit.
        self.desk.leaving.connect(lambda: self.notice.dismiss(problem=True))
        self.desk.stored.connect(lambda: self.notice.dismiss(problem=False))
        self.desk.selected.connect(self.notice.make_way)
        self.desk.refused.connect(self.notice.say)
        self._icons.timeout.connect(lambda: draw_icons(self.commands))

    def take(self, project: Project | None) -> None:
        """Put a project on the desk, or with None go back to the start screen."""
        self._remember_place()
        self.notice.hide()
        self.status.message.setText("Every edit is saved at once." if project else "")
        self.sentences.filter.clear()
        self._pages.setCurrentWidget(self._project_page if project else self.start)
        self.desk.open(project, self.preferences.place_in(project.path) if project else None)
        self.corrector.brief()
        self._remember_place()
        self.setWindowTitle(f"{title(project.path)} — TAG Studio" if project else "TAG Studio")
        if project:
            self.recovery.watch()
            self._switch_workspace(self.workspaces.currentRow())
            for greet in PARTS.greetings:
                greet(self)
        else:
            self.start.list_recent(self.preferences.recent())
            self.start.setFocus()

    def show_above(self, banner: Banner) -> None:
        self._rows.insertWidget(0, banner)

    def open_sample(self) -> None:
        self.take(Project.open(sample_project()))

    def accept_and_advance(self) -> None:
        if not self.desk.sentence.words or self.editing.mark("accepted"):
            self.sentences.step(1)

    def parse_document(self) -> None:
        self.transfers.parse([self.documents.current])

    def scopes(self) -> list[str]:
        """List the scopes whose keys work now, the narrowest first."""
        name = self.workspaces.name
        return [*getattr(self.workspace(name), "scopes", ()), name]

    def workspace(self, name: str) -> QWidget:
        return self._workspaces[name].content

    def page(self, name: str) -> Any:
        """Return a page of any workspace, without bringing it forward."""
        return self._home(name).page(name)

    def _home(self, page: str) -> Tabbed:
        return cast(Tabbed, self.workspace(PARTS.home_of(page) or ""))

    @property
    def canvas_in_use(self) -> Canvas:
        """The drawing that has the keyboard, else the one being edited, else the largest."""
        workspace = self.workspace(self.workspaces.name)
        shown = [c for c in workspace.findChildren(Canvas) if c.isVisible() and c.drawing]
        if not shown:
            raise TagStudioError("There is no drawing here yet.")
        preferred = [self.focusWidget()]
        if workspace is self.annotate and not self.annotate.tools.name:
            preferred.append(self.editing.canvas_in_use)
        largest = max(shown, key=lambda canvas: canvas.width() * canvas.height())
        return next((canvas for each in preferred for canvas in shown if canvas is each), largest)

    def step_page(self, by: int) -> None:
        if isinstance(workspace := self.workspace(self.workspaces.name), Tabbed):
            workspace.step(by)

    def bring_forward(self, name: str) -> None:
        """Show a workspace, page, tab, panel or layout, and give it the keyboard."""
        if home := PARTS.home_of(name):
            self._home(name).choose(name)
        self.workspaces.choose(name if name in PARTS.workspaces else home or "Annotate")
        if home:
            self.page(name).setFocus()
        elif name in PARTS.panels:
            self.annotate.sidebar.visit(name)
        elif layout := next((each for each in PARTS.layouts if each.name == name), None):
            self._arrange(layout)
        elif name not in PARTS.workspaces:
            view = None if name == SUPERTAGS else View(name.lower())
            if self.annotate.arrangement and view in (None, View.DERIVATION):
                self._arrange(None)
            self.annotate.enter(view)

    def show_tab(self, view: View) -> None:
        self.bring_forward(view.title())

    def toggle_layout(self, layout: Layout) -> None:
        self.workspaces.choose("Annotate")
        self._arrange(None if self.annotate.arrangement is layout else layout)

    def _arrange(self, layout: Layout | None) -> None:
        self.annotate.arrange(layout)
        self.preferences.set("layout", layout.name if layout else None)
        self._availability.follow_layout()

    def travel(self, step: Callable[[], Change | None], verb: str) -> None:
        """Undo or redo, and bring forward the tab of the layer that this changed."""
        change = self.desk.change(step, verb)
        changed = [view for view in VIEWS if change and view.layer in change.layers]
        if changed and self.annotate.tabs.view not in changed:
            self.annotate.tabs.choose(changed[0])

    def toggle_repairs(self) -> None:
        self.corrector.repairs = self.commands["repairs"].isChecked()
        self.preferences.set("repairs", self.corrector.repairs)

    def choose_theme(self, dark: bool | None) -> None:
        self.preferences.set("dark", dark)
        if isinstance(app := QApplication.instance(), QApplication):
            theme.apply(app, dark)

    def quit(self) -> None:
        """Close, abandoning an import or export that is under way."""
        self.transfers.worker.stop()
        self.close()

    def open_palette(self) -> None:
        Palette(self, self.commands).open()

    def _start_with_sentence(self, text: str) -> None:
        with self.desk.attempt():
            self.take(Project.open(home_folder() / "Typed sentences.tagstudio", create=True))
            self.documents.add_sentence(text)
            self.start.sentence.clear()

    def _switch_workspace(self, index: int) -> None:
        self.desk.leaving.emit()
        self._stack.setCurrentIndex(index)
        self.workspace(self.workspaces.name).setFocus()

    def _remember_place(self) -> None:
        if self.desk.is_open:
            number = self.desk.view.number if self.desk.view else 1
            self.preferences.remember(self.desk.project.path, number)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._is_painted:
            self._is_painted = True
            self._icons.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and getattr(self, "_is_painted", False):
            self._icons.start()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.transfers.receive([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        if unfinished := self.transfers.worker.unfinished:
            self.notice.say(
                f"{unfinished[-1]} has not finished.", Ink.DOUBT, [("Quit anyway", self.quit)]
            )
            event.ignore()
            return
        self._remember_place()
        self.preferences.set("geometry", bytes(self.saveGeometry().toHex().data()).decode())
        self.preferences.save()
        self.desk.open(None)
        for worker in self.findChildren(Worker):
            worker.stop()
