import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from tagstudio.drawing import Target, Text
from tagstudio.operations.own_grammars import GrammarShelf
from tagstudio.store import Project


def opened(user):
    user.window.bring_forward("Own grammar")
    page = user.window.page("Own grammar")
    user.wait(lambda: page.summary.text() and not page.worker.current)
    return page


@pytest.fixture
def page(user):
    user.open("one.mrg", "(S (NP (NNP Ann)) (VP (VBZ sings)))")
    return opened(user)


def say(user, page, sentence):
    user.press("Ctrl+Return")
    user.type(sentence)
    user.press("Return")
    user.wait(lambda: not page.worker.current)
    return page.derivations.banner.message.text()


def test_derivations_follow_the_grammar_and_typing_is_stored(user, page, tmp_path, monkeypatch):
    assert say(user, page, "John saw Mary with Mary") == "Accepted: 2 derivations."
    drawn = set()
    for _ in range(2):
        drawn |= {s.text for s in page.derivations.canvas.drawing.shapes if isinstance(s, Text)}
        user.press("Right")
    assert {"noun-pp", "verb-pp"} <= drawn
    assert "“Ann” is not in the grammar" in say(user, page, "Ann sleeps")

    user.press("F11", "Ctrl+End")
    user.type("Ann: nam")
    user.wait(lambda: not page.worker.current)
    assert page.mistakes.list.item(0).text().startswith(f"Line {page.editor.blockCount()}: there")
    user.type("e")
    user.wait(lambda: page.derivations.verdict)
    with Project.open(tmp_path / "work.tagstudio") as elsewhere:  # as after a kill
        shelf = GrammarShelf(elsewhere)
        user.wait(lambda: shelf.text("english").endswith("Ann: name"))
        assert shelf.sentence("english") == "Ann sleeps"

    (tmp_path / "tiny.tag").write_text("tree t: S { V+ }\nword 'go': t")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "tiny.tag"), ""))
    user.window.commands["own import"].trigger()
    assert (page.name, say(user, page, "go")) == ("tiny", "Accepted: 1 derivation.")


def test_trees_combine_by_dragging_and_by_key(user, page):
    say(user, page, "John really sleeps")
    user.press("F6")
    trees, view, left = page.trees, page.trees.canvas.viewport(), Qt.MouseButton.LeftButton

    def drag(*places):
        start, end = (trees.canvas.position_of(Target("part", at)).toPoint() for at in places)
        QTest.mousePress(view, left, pos=start)
        QTest.mouseMove(view, end)
        view.repaint()
        QTest.mouseRelease(view, left, pos=end)
        return trees.banner.message.text()

    john, really, sleeps = range(3)
    assert "needs a slot" in drag((john,), (sleeps, 0, 2))
    assert drag((john,), (sleeps, 0, 1)) == "“John sleeps” is a complete S."
    user.press(*["Right"] * (really + 1), "Return", "Return")
    assert trees.banner.message.text() == "“John really sleeps” is a complete S."
    user.press("Backspace")
    page.choose("anbncndn")
    page.choose("english")
    user.wait(lambda: not page.worker.current)
    assert [piece.words for piece in trees.bench.built] == [["John", "sleeps"]]
