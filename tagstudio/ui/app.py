"""Starting the window."""

import gc
import logging
import os
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QMargins, QTimer
from PySide6.QtWidgets import QApplication

from tagstudio.addresses import is_address
from tagstudio.model.errors import TagStudioError
from tagstudio.ui import theme
from tagstudio.ui.preferences import Preferences
from tagstudio.ui.window import MainWindow

_FRAME = QMargins(2, 28, 2, 6)  # room for the title bar and the borders


def has_display() -> bool:
    if os.environ.get("QT_QPA_PLATFORM") in ("offscreen", "minimal"):
        return False
    if sys.platform in ("win32", "darwin"):
        return True
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def run(path: Path | None) -> int:
    """Open the window, with a project or a file if one is given, and return the exit status."""
    if path and not (path.exists() or is_address(path)):
        raise TagStudioError(f"{path}: there is no such file.")
    if not has_display() and "QT_QPA_PLATFORM" not in os.environ:
        raise TagStudioError("There is no display for the window. See `tagstudio --help`.")
    app = QApplication(["tagstudio"])
    app.setApplicationName("TAG Studio")
    theme.apply(app, Preferences().get("dark"))
    window = MainWindow()
    window.resize(window.size().boundedTo(window.screen().availableSize().shrunkBy(_FRAME)))

    def report(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        if isinstance(error, TagStudioError):
            return window.notice.say(str(error))
        logging.getLogger("tagstudio").error("Unexpected error.", exc_info=error)
        return window.notice.say(f"That failed unexpectedly ({error!r}). Earlier edits are saved.")

    sys.excepthook = report
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: QTimer.singleShot(0, window.quit))
    heartbeat = QTimer(interval=300)  # Python sees a signal only while its own code runs
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    if path:
        window.transfers.open(path)
    window.show()
    spare_collections()
    return app.exec()


def spare_collections() -> None:
    """Keep full garbage collections, of 20 ms and more, from falling between two keys."""
    gc.freeze()
    gc.set_threshold(20_000)  # one drawing allocates thousands of shapes
