"""Users' text cannot act on the terminal."""

import sys

TREE = "(S (NN \x1b[2Jowls) (VBP hunt\x9b))\n"


def test_a_terminal_is_shown_signs_and_a_pipe_gets_the_text(run, tmp_path, monkeypatch):
    (tmp_path / "a.mrg").write_bytes(TREE.encode())
    assert run("convert", "a.mrg", "-o", "-").out == TREE

    for command in (["convert", "a.mrg", "-o", "-"], ["search", "a.mrg", "NN"]):
        with monkeypatch.context() as patch:
            patch.setattr(sys.stdout, "isatty", lambda: True)
            patch.setattr(sys, "stdout", sys.stdout)
            shown = run(*command).out
        assert "␛[2Jowls" in shown and "hunt\ufffd" in shown


def test_messages_show_signs(run):
    assert run("convert", "\x1b[2J.mrg", "-o", "-").err.startswith("␛[2J.mrg: ")
