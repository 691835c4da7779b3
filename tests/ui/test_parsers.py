"""The Parsers workspace."""

import pytest
from PySide6.QtWidgets import QFileDialog

from tagstudio.drawing import Target, Text

RIGHT = "( (S (NP-SBJ (NNS Owls)) (VP (VBP sing))))\n"
GOLD = "( (S (NP-SBJ (PRP We)) (VP (VBD saw) (NP (NNS owls)) (PP (IN in) (NP (NN town))))))\n"
GUESS = GOLD.replace("(NP (NNS owls)) (PP", "(NP (NP (NNS owls)) (PP").replace("town)", "town))")
MISTAGGED = RIGHT.replace("NNS", "NNP")


def rest(user):
    user.rest()
    user.wait(lambda: not (user.parsers.asker.worker.current or user.parsers._soon.isActive()))
    user.rest()


def texts(canvas):
    return {shape.text for shape in canvas.drawing.shapes if isinstance(shape, Text)}


@pytest.fixture
def gold(user):
    user.open("gold.mrg", RIGHT + RIGHT + GOLD)
    user.press("Alt+4")
    user.parsers = user.window.page("Errors")
    rest(user)
    return user


@pytest.fixture
def rival(gold):
    (gold.folder / "rival.mrg").write_text(RIGHT + MISTAGGED + GUESS)
    gold.parsers.attach(gold.folder / "rival.mrg")
    rest(gold)
    return gold


def test_an_outside_parser_is_compared_overlaid_exported_and_caught_up_with(rival):
    parsers, reports = rival.parsers, rival.parsers.reports
    assert parsers.system.currentText() == "rival"
    rival.press("Down")
    assert rival.desk.view.number == 3
    assert {"✕ NP", "✕ only rival"} <= texts(parsers.inspector.canvas)

    rival.press("T")
    row = [row.cells[0] for row in reports.table.rows].index("Part of speech")
    rival.click(
        reports.canvas.viewport(), reports.canvas.position_of(Target("node", row)).toPoint()
    )
    assert rival.desk.view.number == 2
    for key, name, start in (
        ("Shift+X", "types.csv", b"\xef\xbb\xbfType,"),
        ("X", "t.pdf", b"%PDF"),
    ):
        rival.press(key)
        rival.dialog(QFileDialog)
        rival.press("Ctrl+A")
        rival.type(name)
        rival.press("Return")
        assert (rival.folder / name).read_bytes().startswith(start)
        rival.activate()

    rival.press("Return", "Right", "L")
    rival.type("NNP")
    rival.press("Return", "Alt+4")
    rest(rival)
    assert "Part of speech" not in [row.cells[0] for row in reports.table.rows]


def test_the_bundled_parser_is_run_and_shows_its_scores_and_reasons(gold):
    parsers, inspector = gold.parsers, gold.parsers.inspector
    assert "Press P" in parsers.reports.canvas.message
    gold.press("P")
    rest(gold)
    assert parsers.summary.text().endswith("3 sentences")
    gold.desk.go(3)
    for key, expected in (("4", "saw 2"), ("5", "S(NP0↓ VP(V◇ NP1↓))"), ("6", "town")):
        gold.press(key)
        rest(gold)
        assert expected in texts(inspector.canvas)
    assert inspector.verdict.message.text()
