"""The `dev` script, in a folder of its own, with every program that it calls replaced."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the script needs bash")

PYTHON = """
case "$*" in
  -V) echo Python 3.9.6 ;;
  *version_info*) [ -z "$OLD" ] ;;
  "-m venv"*) mkdir -p "$4/bin"; cp "$0" "$4/bin/python" ;;
  "-m pip install"*) shift 4; echo "pip $*" >>"$LOG"; [ -z "$INTERRUPT" ] ;;
esac"""
LOGGED = 'echo "${0##*/}" "$@" >>"$LOG"; [ "$FAILING" != "${0##*/}" ]'
PROGRAMS = {
    "python3": PYTHON,
    "uname": "echo Linux",
    "id": 'echo "${USER_ID:-1000}"',
    "fc-list": '[ -n "$NO_FONT" ] || echo font',
    "ldd": 'for name in $LACKING; do printf "\\t%s => not found\\n" "$name"; done',
    "apt-get": LOGGED,
    "initdb": LOGGED,
}


@pytest.fixture
def checkout(tmp_path):
    checkout = tmp_path / "a checkout"
    tools = dict.fromkeys(["tagstudio", "ruff", "mypy", "lint-imports", "pytest"], LOGGED)
    for folder, programs in {tmp_path / "bin": PROGRAMS, checkout / ".venv/bin": tools}.items():
        folder.mkdir(parents=True)
        for name, body in programs.items():
            (folder / name).write_text(f"#!/bin/sh\n{body}\n")
            (folder / name).chmod(0o755)
    shutil.copy(Path(__file__).parents[1] / "dev", checkout)
    (checkout / "pyproject.toml").write_text("one")
    return checkout


@pytest.fixture
def dev(checkout, tmp_path):
    def dev(*arguments, **variables):
        log = tmp_path / "log"
        log.write_text("")
        variables |= {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "LOG": str(log)}
        done = subprocess.run(
            [checkout / "dev", *arguments], cwd="/", env=variables, capture_output=True, text=True
        )
        return done.returncode, log.read_text().splitlines(), done.stderr

    return dev


def test_packages_are_installed_once_and_again_when_the_list_changes(dev, checkout):
    install = f"pip -e {checkout.resolve()}"
    assert dev("run", "--out", "x")[:2] == (0, [install, "tagstudio demo --out x"])
    assert dev("run")[1] == ["tagstudio demo"]
    (checkout / "pyproject.toml").write_text("two")
    assert dev("run")[1] == [install, "tagstudio demo"]


def test_an_interrupted_installation_is_done_again(dev):
    assert dev("run", INTERRUPT="1")[0] == 1
    assert dev("run")[1][0].startswith("pip")


def test_every_check_runs_after_torch_is_installed_and_a_failure_is_named(dev):
    status, log, message = dev("test", "--full", FAILING="mypy")
    assert log[:2] == ["pip torch==2.13.0", "pip -e .[train,test]"]
    checks = ["ruff check .", "ruff format --check .", "mypy", "lint-imports", "pytest --full"]
    assert (status, log[2:], message.splitlines()[-1]) == (1, checks, "Failed: mypy")
    assert dev("run")[1] == ["tagstudio demo"]


def test_an_old_python_is_named(dev):
    status, log, message = dev("run", PYTHON="python3", OLD="1")
    assert (status, log) == (1, [])
    assert "needs Python 3.11 or newer, but python3 is Python 3.9.6" in message


def test_missing_libraries_are_installed_as_root_and_named_otherwise(dev):
    lacking = {"LACKING": "libEGL.so.1 libxcb-cursor.so.0 libxkbcommon-x11.so.0", "NO_FONT": "1"}
    packages = "libegl1 libxcb-cursor0 libxkbcommon-x11-0 fonts-dejavu-core"
    status, log, message = dev("run", **lacking)
    assert (status, len(log)) == (1, 1)
    assert f"sudo apt-get install {packages}\n" in message
    assert dev("run", USER_ID="0", **lacking)[1][-1].endswith(packages)
