from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit

import tagstudio
from tagstudio.model.syntax import Syntax
from tagstudio.operations.browsing import Census
from tagstudio.operations.sources import read_sentences
from tagstudio.store import Project

TREES = """\
(S (NP-SBJ (NNS Owls)) (VP (VBP hunt)))
(S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS mice))))
(S (NP-SBJ (NNS Cats)) (VP (VBP <b>chase) (NP (NNS mice))))
(S (NP-SBJ (-NONE- *)) (VP (VB Go)))
(S (NP-SBJ (-NONE- *)) (VP (VB Feed) (NP (NNS owls))))
(S (NP-SBJ-1 (NNS Mice)) (VP (VBP are) (VP (VBN eaten) (NP (-NONE- *-1)))))
"""
TRANSITIVE, PASSIVE = "S(NP0↓ VP(V◇ NP1↓))", "S(NP1↓ VP(V◇ NP1(ε)))"


def opened(user, name):
    user.window.bring_forward(name)
    page = user.window.page(name)
    user.wait(lambda: page.source)
    return page


def listed(gallery):
    return [tree.notation for tree in gallery.trees]


def choose_file(user, name):
    user.dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit").setText(str(name))
    user.press("Return")
    user.activate()


def test_browsing_leads_from_a_search_to_a_word_in_annotate_and_follows_edits(user):
    user.open("owls.mrg", TREES)
    page = opened(user, "Browse")
    user.wait(lambda: len(page.gallery.trees) == 7)
    user.press("/")
    user.type("V NP1! -subjectless")
    user.press("Return")
    user.wait(lambda: listed(page.gallery) == [TRANSITIVE] and page.details.examples.count() == 2)
    words = page.details.words
    user.click(words.viewport(), words.visualItemRect(words.item(2)).center())
    user.wait(lambda: page.details.examples.count() == 1)
    page.gallery.setFocus()
    user.press("Return")
    assert (user.window.workspaces.name, user.desk.view.number, user.desk.token) == (
        "Annotate",
        3,
        2,
    )

    other = user.desk.project.view(2).sentence.syntax.tree
    user.desk.go(1)
    (user.folder / "more.mrg").write_text(str(other))
    user.drop(user.folder / "more.mrg")
    user.rest()
    opened(user, "Browse")
    user.wait(lambda: page.gallery.trees[0].frequency == 3)

    page.search.clear()
    page.facet.setFocus()
    user.type("voice")
    page.gallery.setFocus()
    user.wait(lambda: page.groups.findItems("pas", Qt.MatchFlag.MatchExactly))
    user.press("]", "]")
    user.wait(lambda: listed(page.gallery) == [PASSIVE] and page.stream.is_whole)
    user.press("M")
    choose_file(user, "passive.mica")
    user.wait((user.folder / "passive.treeproperties").exists)
    assert [t.supertag for t in tagstudio.load_grammar(user.folder / "passive.mica")] == [PASSIVE]


def test_a_recount_takes_in_an_edit(user):
    user.open("owls.mrg", TREES)
    census = Census(user.desk.project.path)
    list(census.count())
    (user.folder / "new.mrg").write_text("(NP (NNS Owls) (NN hunt))")
    (sentence,) = read_sentences(user.folder / "new.mrg")
    user.desk.edit("syntax", lambda view: Syntax(sentence.syntax.tree), "Replace the tree")
    list(census.count())
    counts = {tree.supertag: tree.frequency for tree in census.catalogue.trees}
    assert counts == {
        t.supertag: t.frequency for t in tagstudio.load_grammar(user.desk.project.path)
    }
    assert "S(NP0↓ VP(V◇))" not in counts
    assert census.examples("S(NP0↓ VP(V◇))", None) == []


def test_an_imported_grammar_outlasts_the_window_and_its_removal_can_be_taken_back(user):
    user.open("owls.mrg", TREES)
    (user.folder / "chen.str").write_text("t3 NP##1#l# N##2#l#h N##2#r#h NP##1#r#\nt4 N##1\n")
    page = opened(user, "Browse")
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(user.folder / "chen.str")])
    left, plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    page.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, files, left, plain))
    user.wait(lambda: page.picker.currentText() == "Imported: chen")
    assert "chen.str:2:" in user.notice

    user.relaunch()
    user.window.take(Project.open(user.folder / "work.tagstudio"))
    page = opened(user, "Browse")
    user.wait(lambda: listed(page.gallery) == ["NP(N◇)"] and page.details.examples.count() == 7)
    user.window.commands["browse remove"].trigger()
    user.wait(lambda: page.picker.currentText() == "This project")
    user.click(user.window.notice.buttons[0])
    user.wait(lambda: page.picker.currentText() == "Imported: chen")


def test_the_plot_draws_the_tree_pointed_at_and_answers_analogies(user):
    user.open("owls.mrg", TREES)
    user.desk.project.set_setting("Embeddings grammar", ["project", ""])
    page = opened(user, "Embeddings")
    plot = page.plot
    user.wait(lambda: plot.plot and len(plot.plot.pairs) == 2)
    rows = {tree.notation: row for row, tree in enumerate(plot.plot.trees)}

    def point(notation):
        return QPointF(*plot.places[rows[notation]]).toPoint()

    bare = plot.grab().toImage()
    QTest.mouseMove(plot.viewport(), point(PASSIVE))
    assert (plot.pointed, plot.grab().toImage() != bare) == (rows[PASSIVE], True)
    for key, notation in enumerate([TRANSITIVE, "S(NP0↓ VP(V◇))", "S(NP0(ε) VP(V◇))"], 1):
        user.click(plot.viewport(), point(notation))
        user.wait(lambda: listed(page.neighbours)[:1] == [notation])  # noqa: B023
        user.press(str(key))
    user.wait(lambda: listed(page.analogy.results)[:1] == ["S(NP0(ε) VP(V◇ NP1↓))"])

    held = point("S(NP0(ε) VP(V◇))")
    user.press("+")
    assert (plot.frame.zoom, point("S(NP0(ε) VP(V◇))")) == (1.2, held)
    user.press("X")
    choose_file(user, "plot.svg")
    assert "2 pairs: transitive" in (user.folder / "plot.svg").read_text(encoding="utf-8")
    plot.setFocus()
    user.press("T")
    user.wait(lambda: page.scores.drawing)
    user.press("Shift+X")
    choose_file(user, "test.csv")
    assert "not comparable),300,246,50.4" in (user.folder / "test.csv").read_text(encoding="utf-8")
