from PySide6.QtWidgets import QFileDialog, QInputDialog

from tagstudio.drawing import Target
from tagstudio.operations.results import saved_query

TREES = """\
(S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (PP (IN in) (NP (NNS barns)))))
(S (NP-SBJ-1 (NNS Mice)) (VP (VBP hide) (PP (IN at) (NP (NN dusk)))))
(S (NP-SBJ (NNS Cats)) (VP (VBP sleep) (PP (IN in) (NP (NNS boxes)))))
"""


def search(user, pattern):
    user.press("Ctrl+Shift+F")
    tab = user.window.page("Search")
    user.type(pattern)
    user.press("Return")
    return finished(user, tab)


def finished(user, tab):
    user.wait(lambda: not tab.stream.is_running)
    return tab


def labels(user):
    return [view.sentence.syntax.tree.at((2, 2)).label for view in user.desk.project.views()]


def test_matches_are_counted_changed_with_one_left_out_and_undone_at_once(user):
    user.open("owls.mrg", TREES)
    tab = search(user, "PP=pp < IN=word")
    assert tab.stream.message.text().startswith("3 matches in 3 sentences")
    assert {each.key for each in tab.picture.lit if each.kind == "node"} == {(2, 2)}

    tab.counts.key.setFocus()
    user.press(*["Down"] * tab.counts.key.findData("word.words"))
    user.wait(lambda: tab.counts.groups == {"in": [0, 2], "at": [1]})
    tab.listing.setFocus()
    user.press("C")
    tab.changes.node.setCurrentText("pp")
    user.type("PP-LOC")
    user.press("Return")
    finished(user, tab.changes)
    user.press("Down", "Space")
    assert tab.changes.applying.text() == "Apply 2"
    after = tab.changes.after
    user.wait(lambda: after.drawing and "PP-LOC (IN at)" in str(after.sentence.syntax.tree))
    assert labels(user) == ["PP"] * 3

    user.press("Ctrl+Return")
    user.wait(lambda: not tab.is_changing)
    assert labels(user) == ["PP-LOC", "PP", "PP-LOC"]
    assert finished(user, tab).listing.lines.rowCount() == 1
    user.press("Ctrl+Z")
    assert labels(user) == ["PP"] * 3


def test_a_pattern_is_built_from_picked_nodes_saved_exported_and_followed(user):
    user.open("owls.mrg", TREES)
    tab = search(user, "NP <% PP")
    assert "character 5" in tab.stream.message.text()

    tab.picture.setFocus()
    for target in (Target.of_token(2), Target("node", (2, 2, 2), range(4, 5))):
        user.click(tab.picture.viewport(), tab.picture.position_of(target).toPoint())
    user.press("B")
    assert tab.form.pattern.text() == "@VP=n1 < (VBP=n2 $+ (@PP=n3 < @NP=n4))"
    assert finished(user, tab).listing.lines.rowCount() == 3

    user.press("S")
    user.dialog(QInputDialog)
    user.type("verbs")
    user.press("Return")
    assert saved_query(user.desk.project, "verbs") == tab.form.query

    user.activate()
    tab.listing.setFocus()
    user.press("X")
    user.dialog(QFileDialog)
    user.press("Return")
    user.wait((user.folder / "matches.csv").exists)

    user.activate()
    tab.listing.setFocus()
    user.press("Down", "Return")
    assert (user.window.workspaces.name, user.desk.view.number) == ("Annotate", 2)
    assert user.desk.selection[:2] == ("node", (2,))
    user.press("Ctrl+Shift+P")
    assert tab.form.pattern.text() == "@VP=n1 < (VBP=n2 $+ @PP=n3)"


def test_a_hostile_expression_ends_in_a_message_and_the_next_search_works(user):
    user.open("long.mrg", f"(S (NN {'a' * 90}b))")
    assert "takes too long" in search(user, "/^(a|aa)+$/").stream.message.text()
    assert search(user, "NN").listing.lines.rowCount() == 1


def test_a_suspect_opens_at_its_place_and_can_be_dismissed(user):
    user.open("owls.mrg", TREES)
    tab = user.window.page("Checks")
    tab.boxes["parser"].setChecked(False)
    user.press("Ctrl+Shift+K")
    assert finished(user, tab).reasons.text() == "Nothing else has the index of NP-SBJ-1."
    user.press("Return")
    assert (user.desk.view.number, user.desk.selection[:2]) == (2, ("node", (1,)))

    user.press("Alt+2", "D", "Ctrl+Shift+K")
    assert finished(user, tab).stream.message.text().startswith("0 suspects")
