"""Loading, parsing and exporting through the window."""

import shutil

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

import tagstudio
from tagstudio.ui.dialogs import ImportDialog
from tagstudio.ui.export_dialog import ExportDialog


def previewed(dialog):
    return [dialog.sentences.item(row).text() for row in range(dialog.sentences.count())]


def test_text_is_previewed_imported_parsed_and_exported(user):
    (user.folder / "mine.txt").write_text("Owls don't hunt. Bells ring\nGulls follow it\nA\nB\n")
    user.drop(user.folder / "mine.txt")
    dialog = user.dialog(ImportDialog)
    assert dialog.lines.isChecked()
    assert previewed(dialog)[0] == "1.  Owls do n't hunt . Bells ring"
    dialog.running.setFocus()
    user.press("Space")
    user.wait(lambda: previewed(dialog)[0] == "1.  Owls do n't hunt .")
    user.click(dialog.confirm)
    user.wait(lambda: user.desk.derivation)
    user.activate()
    user.press("Return", "Ctrl+E")
    export = user.dialog(ExportDialog)
    export.accepted_only.setChecked(True)
    user.click(export.confirm)
    user.wait(lambda: "Wrote 1 sentence" in user.notice)
    assert [s.text for s in tagstudio.read(user.folder / "mine-corrected.mrg")] == [
        "Owls do n't hunt ."
    ]
    assert user.window.status.unexported.text() == ""


def test_an_existing_file_is_replaced_only_when_asked_twice(user):
    user.open("a.mrg", "(S (NP (NNS Owls)) (VP (VBP hunt)))\n")
    (user.folder / "a-corrected.mrg").write_text("precious")
    user.press("Ctrl+E")
    dialog = user.dialog(ExportDialog)
    user.click(dialog.confirm)
    assert "exists" in dialog.banner.message.text()
    user.click(dialog.confirm)
    user.rest()
    assert (user.folder / "a-corrected.mrg").read_bytes() == (user.folder / "a.mrg").read_bytes()


def test_a_files_name_may_begin_with_a_tilde(user):
    user.open("a.mrg", "(S (NP (NNS Owls)) (VP (VBP hunt)))\n")
    user.press("Ctrl+E")
    dialog = user.dialog(ExportDialog)
    dialog.path.setText("~draft.mrg")
    assert dialog.out.name == "~draft.mrg"


def test_another_encoding_is_offered(user, inputs):
    user.drop(shutil.copy(inputs / "windows_1252.txt", user.folder))
    dialog = user.dialog(ImportDialog)
    assert "windows_1252.txt:2" in dialog.banner.message.text()
    assert not dialog.confirm.isEnabled()
    dialog.encoding.setFocus()
    user.press("Down")
    user.wait(dialog.confirm.isEnabled)
    assert "café" in previewed(dialog)[1]


def test_a_refused_file_says_why_and_leaves_no_project(user, inputs):
    user.drop(shutil.copy(inputs / "truncated.mrg", user.folder))
    user.wait(lambda: "truncated.mrg:1: " in user.notice)
    assert not user.desk.is_open
    assert list(user.folder.glob("*.tagstudio")) == []


def test_files_join_one_project_and_a_broken_record_is_mended(user, inputs):
    names = ("cycles.amr", "missing_close_in_middle.mrg")
    user.drop(*(shutil.copy(inputs / name, user.folder) for name in names))
    user.wait(lambda: "missing_close_in_middle.mrg:2: " in user.notice)
    assert (user.desk.count, user.desk.view.number) == (7, 4)
    user.press("Down")
    pane = user.annotate.mending
    pane.editor.setPlainText(pane.editor.text.replace("oven)", "oven))"))
    user.click(pane.banner.buttons[0])
    assert user.desk.sentence.words == ("The", "oven", "cooled", ".")
    assert user.annotate.canvas.isVisible()


def test_a_long_import_can_be_cancelled_and_adds_nothing(user):
    user.open("a.mrg", "(S (NP (NNS Owls)) (VP (VBP hunt)))\n")
    (user.folder / "big.mrg").write_text("(S (NP (NNS Bells)) (VP (VBP ring)))\n" * 200_000)
    user.drop(user.folder / "big.mrg")
    user.wait(lambda: user.window.status.job.text().startswith("Importing big.mrg… "))
    user.click(user.window.status.cancel)
    user.wait(lambda: user.notice == "Cancelled.")
    assert user.desk.count == 1


def test_a_sentence_typed_on_the_start_screen_is_parsed_and_stays_text(user):
    user.type("<b>Owls</b> & gulls hunt.")
    user.press("Return")
    user.wait(lambda: user.desk.derivation)
    user.press("Right", "F")
    assert str(user.desk.sentence) == "<b>Owls</b> & gulls hunt."
    user.press("Alt+5")
    quoting = [label for label in user.window.findChildren(QLabel) if "<" in label.text()]
    assert {label.textFormat() for label in quoting} == {Qt.TextFormat.PlainText}


def test_looking_through_a_project_leaves_its_file_unchanged(user, inputs):
    user.open("a.amr", (inputs / "inverse_roles.amr").read_text())
    before = (user.folder / "work.tagstudio").read_bytes()
    user.press("Down", "G", "Esc", "Right", "Ctrl+5", "Down")
    user.window.close()
    assert (user.folder / "work.tagstudio").read_bytes() == before


def test_deleting_the_only_document_can_be_undone(user):
    user.open("a.mrg", "(S (NP (NNS Owls)) (VP (VBP hunt)))\n")
    user.window.commands["delete"].trigger()
    assert "empty" in user.annotate.canvas.message
    user.press("Ctrl+Z")
    assert user.desk.sentence.words == ("Owls", "hunt")


def test_the_window_does_not_close_silently_over_an_export(user):
    user.open("a.mrg", "(S (NP (NNS Owls)) (VP (VBP hunt)))\n")
    user.window.transfers.export(user.folder / "out.mrg")
    assert not user.window.close()
    assert user.notice == "Exporting out.mrg has not finished."
    user.rest()
    assert user.window.close()
    assert (user.folder / "out.mrg").exists()
