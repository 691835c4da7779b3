from tagstudio.ui.tour.guide import Guide


def said(user):
    shown = [guide for guide in user.window.findChildren(Guide) if guide.isVisible()]
    return shown[0].message.text() if shown else ""


def test_the_tour_follows_the_keys_that_it_teaches_and_comes_only_once(user):
    user.click(user.window.start.sample)
    for number, keys in enumerate(
        [["U"], ["2"], ["Ctrl+Z"], ["H", "0"], ["Return"], ["Ctrl+K"]], 1
    ):
        user.rest()
        assert said(user).startswith(f"{number} of 6")
        user.press(*keys)
    assert said(user) == ""

    user.relaunch()
    user.click(user.window.start.sample)
    assert said(user) == ""
    user.window.commands["tour"].trigger()
    assert said(user).startswith("1 of 6")


def test_the_tour_stays_out_of_a_user_s_own_project(user):
    user.click(user.window.start.sample)
    user.open("owls.mrg", "(S (NP-SBJ (NNS Owls)) (VP (VBP hunt)))\n")
    assert said(user) == ""
