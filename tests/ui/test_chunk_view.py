"""The chunk parser in the window."""

from tagstudio.model.syntax import Bracket
from tagstudio.tag.pins import brackets_of
from tagstudio.ui.experiments.dialog import TrainDialog


def test_a_chunk_is_marked_out_and_pinned_and_the_parse_adopted(user):
    user.open("one.txt", "I saw the man with a telescope.\n")
    user.window.bring_forward("Step by step")
    page = user.window.page("Step by step")
    page.choose("chunk")
    player = page.player
    user.wait(lambda: hasattr(player.trace, "wishes"))

    user.click_word(4, player.canvas)
    player.acted.emit(player.actions_now[-1])
    user.wait(lambda: player.trace and player.trace.wishes.anchor == 3)
    user.click_word(5, player.canvas)
    user.press("Return")
    user.wait(lambda: player.trace and player.trace.wishes.pins)
    user.press("A")

    syntax, pin = user.desk.sentence.syntax, Bracket(4, 5, "NP")
    assert pin in brackets_of(syntax.tree)
    assert syntax.brackets == (pin,)


def test_the_form_offers_a_parsers_own_variants(user):
    user.open("one.mrg", "( (NP (NNS Owls)))\n")
    user.press("Alt+6", "T")
    dialog, requests = user.dialog(TrainDialog), []
    dialog.requested.disconnect()
    dialog.requested.connect(requests.append)
    box = dialog.variants["chunk", "window"]
    assert not box.isVisible()

    dialog.parser.setCurrentIndex(dialog.parser.findData("chunk"))
    box.setFocus()
    user.press("Space", "Return")

    assert (requests[0].parser, requests[0].variants) == ("chunk", ["window"])


def test_the_form_can_leave_supertags_out_of_roles_alone(user):
    user.open("one.mrg", "( (NP (NNS Owls)))\n")
    user.press("Alt+6", "T")
    dialog, requests = user.dialog(TrainDialog), []
    dialog.requested.disconnect()
    dialog.requested.connect(requests.append)
    assert not dialog.no_supertags.isVisible()

    dialog.parser.setCurrentIndex(dialog.parser.findData("roles"))
    dialog.no_supertags.setFocus()
    user.press("Space", "Return")

    assert (requests[0].parser, requests[0].supertags) == ("roles", False)
