"""The demo without a display: the sample's export, its drawings and a picture of the window."""

import sys
from pathlib import Path

from PySide6.QtCore import QEventLoop, QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from tagstudio.model.errors import TagStudioError
from tagstudio.operations.exporting import export_project
from tagstudio.operations.files import writing_to
from tagstudio.operations.parsing import parse_project
from tagstudio.operations.rendering import View, scene_for, views_of
from tagstudio.store import Project
from tagstudio.ui import theme
from tagstudio.ui.painting import measure
from tagstudio.ui.pictures import start_qt, to_png
from tagstudio.ui.tour.guide import Guide
from tagstudio.ui.window import MainWindow

_LONGEST_WAIT = 60_000  # ms for the window's parser


def write_showcase(sample: Path, folder: Path) -> list[Path]:
    """Parse the sample and write the files. Return their paths."""
    folder.mkdir(parents=True, exist_ok=True)
    start_qt()
    parse_project(sample)
    with Project.open(sample) as project:
        written = [export_project(project, folder / "sample.mrg").path]
        sentences = [view.sentence for view in project.views()]
    for view in View:
        if sentence := next((one for one in sentences if view in views_of(one)), None):
            written.append(folder / f"{view}.png")
            with writing_to(written[-1]) as stream:
                stream.write(to_png(scene_for(sentence, view, measure)))
    return [*written, _photograph(sample, folder / "window.png")]


def _photograph(sample: Path, picture: Path) -> Path:
    if isinstance(app := QApplication.instance(), QApplication):
        theme.apply(app, dark=False)
    qInstallMessageHandler(_unless_about_the_screen)
    window = MainWindow()
    try:
        window.take(Project.open(sample))
        for guide in window.findChildren(Guide):
            guide.hide()
        window.show()
        loop = QEventLoop()
        window.corrector.ranked.connect(loop.quit)
        window.desk.refused.connect(loop.quit)
        if window.desk.derivation:
            QTimer.singleShot(_LONGEST_WAIT, loop, loop.quit)
            loop.exec()
        window.commands["doubtful"].trigger()
        QApplication.processEvents()
        if not window.grab().save(str(picture)):
            raise TagStudioError(f"{picture}: the picture could not be written.")
    finally:
        window.close()
    return picture


def _unless_about_the_screen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)
