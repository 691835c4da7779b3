"""A plain installation, with no extras, in a new environment outside the checkout."""

import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[1]

IN_THE_WINDOW = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from tagstudio.ui.window import MainWindow

if __name__ == "__main__":
    app, window = QApplication([]), MainWindow()
    window.show()
    window.open_sample()
    window.bring_forward("Step by step")
    page = window.page("Step by step")
    page.choose("branching")
    page.asker.worker.changed.connect(lambda: page.player.trace and app.exit())
    QTimer.singleShot(120_000, app.exit)
    app.exec()
    print(page.player.steps.itemText(0))
    window.quit()
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Build a wheel from the git URL, install it with the example plugin, and run its programs."""
    folder = tmp_path_factory.mktemp("installed")
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")

    def run(program, *arguments):
        variables = os.environ | {"TAGSTUDIO_HOME": str(folder / "home"), "PYTHONPATH": ""}
        command = [programs / program, *arguments]
        done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    source = f"git+{ROOT.as_uri()}" if (ROOT / ".git").exists() else ROOT
    run("pip", "wheel", "--no-deps", source)
    run("pip", "install", "--no-compile", *folder.glob("*.whl"), ROOT / "examples" / "branching")
    (folder / "story.txt").write_text("Owls hunt mice.")
    run.folder = folder
    return run


def test_the_demo_runs(installed):
    installed("tagstudio", "demo", "--out", "demo")
    assert "(VBZ wants)" in (installed.folder / "demo" / "sample.mrg").read_text("utf-8")
    assert (installed.folder / "demo" / "window.png").stat().st_size > 20_000


@pytest.mark.parametrize(
    "parser", ["joint", "chart", "arc-eager", "chunk", "induced", "dependencies", "roles", "amr"]
)
def test_each_parser_has_its_model(installed, parser):
    assert "hunt" in installed("tagstudio", "parse", "story.txt", "--parser", parser)


def test_the_example_plugin_appears_on_the_command_line_and_in_the_window(installed):
    assert "Print the depth of each tree." in installed("tagstudio", "--help")
    installed("tagstudio", "parse", "story.txt", "--parser", "branching", "-o", "story.mrg")
    assert installed("tagstudio", "depths", "story.mrg") == "4\n"
    (installed.folder / "window.py").write_text(IN_THE_WINDOW)
    assert installed("python", "window.py").startswith("Add ")
