from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QShortcut, QWheelEvent
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from tagstudio.drawing import DARK, LIGHT, Ink, Target, Text, supertags_scene, words_scene
from tagstudio.model.derivation import Attachment, Derivation, Entry
from tagstudio.model.supertag import Supertag
from tagstudio.ui import theme
from tagstudio.ui.canvas import Canvas
from tagstudio.ui.painting import measure
from tagstudio.ui.zooming import LARGEST_FIT, SMALLEST_FIT

LEFT = Qt.MouseButton.LeftButton


class Window(QWidget):
    def __init__(self):
        super().__init__()
        self.keys, self.clicks, self.drops = [], [], []
        self.canvas = Canvas()
        self.canvas.can_attach = True
        self.canvas.clicked.connect(self.clicks.append)
        self.canvas.attached.connect(lambda *drop: self.drops.append(drop))
        QVBoxLayout(self).addWidget(self.canvas)

    def keyPressEvent(self, event):
        self.keys.append(event.key())


def chain(length):
    entries = (
        Entry(
            f"word{head}", "NN", Supertag("NP(N◇ NP1↓)"), Attachment(head, "1" if head else "ROOT")
        )
        for head in range(length)
    )
    return Derivation(tuple(entries))


@pytest.fixture
def window(qtbot):
    window = Window()
    qtbot.addWidget(window)
    window.resize(800, 400)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    window.canvas.show_scene(supertags_scene(chain(5), measure))
    return window


@pytest.fixture
def canvas(window):
    return window.canvas


@pytest.fixture
def long_canvas(canvas):
    canvas.show_scene(supertags_scene(chain(60), measure))
    return canvas


def word(canvas, token):
    return canvas.position_of(token).toPoint()


def label(canvas, token, kind):
    target = Target.of_token(token, kind)
    text = next(s for s in canvas.drawing.shapes if isinstance(s, Text) and s.target == target)
    return canvas.mapFromScene(*text.box.centre)


def hold(qtbot, canvas, start, end):
    qtbot.mousePress(canvas.viewport(), LEFT, pos=start)
    qtbot.mouseMove(canvas.viewport(), start + QPoint(0, -15))
    qtbot.mouseMove(canvas.viewport(), end)


def drag(qtbot, canvas, start, end):
    hold(qtbot, canvas, start, end)
    qtbot.mouseRelease(canvas.viewport(), LEFT, pos=end)


def turn_wheel(canvas, at, notches, modifiers=Qt.KeyboardModifier.NoModifier):
    motion = QPointF(at), QPointF(at), QPoint(), QPoint(0, 120 * notches)
    event = QWheelEvent(*motion, Qt.MouseButton.NoButton, modifiers, Qt.NoScrollPhase, False)
    QApplication.sendEvent(canvas.viewport(), event)


def picture(canvas):
    return canvas.viewport().grab().toImage()


def in_view(canvas, token):
    return canvas.viewport().rect().contains(word(canvas, token))


@pytest.mark.parametrize("kind", ["word", "arc", "supertag"])
def test_a_click_reports_what_it_hit(qtbot, window, canvas, kind):
    qtbot.mouseClick(canvas.viewport(), LEFT, pos=label(canvas, 3, kind))
    qtbot.mouseClick(canvas.viewport(), LEFT, pos=QPoint(3, 3))
    assert window.clicks == [Target.of_token(3, kind), None]
    assert window.drops == []


def test_a_double_click_reports_its_word(qtbot, canvas):
    with qtbot.waitSignal(canvas.double_clicked) as signal:
        qtbot.mouseDClick(canvas.viewport(), LEFT, pos=word(canvas, 2))
    assert signal.args == [Target.of_token(2)]


@pytest.mark.parametrize("kind", ["word", "arc", "supertag"])
def test_dragging_onto_a_word_attaches_to_it(qtbot, window, canvas, kind):
    drag(qtbot, canvas, label(canvas, 4, kind), word(canvas, 1))
    assert (window.drops, window.clicks) == ([(4, 1)], [])


def test_dragging_above_the_arcs_makes_a_root(qtbot, window, canvas):
    drag(qtbot, canvas, word(canvas, 4), QPoint(400, label(canvas, 1, "arc").y()))
    assert window.drops == [(4, 0)]


def test_a_drop_on_itself_on_paper_or_outside_changes_nothing(qtbot, window, canvas):
    for end in word(canvas, 4), QPoint(400, canvas.height() - 20), QPoint(400, -5):
        drag(qtbot, canvas, word(canvas, 4), end)
    assert (window.drops, window.clicks) == ([], [])


def test_words_cannot_be_dragged_unless_that_is_enabled(qtbot, window, canvas):
    canvas.can_attach = False
    drag(qtbot, canvas, word(canvas, 4), word(canvas, 1))
    assert window.drops == []


def test_escape_takes_back_a_drag_and_its_rubber_arc(qtbot, window, canvas):
    QShortcut(Qt.Key.Key_Escape, window, lambda: window.keys.append("shortcut"))
    before = picture(canvas)
    hold(qtbot, canvas, word(canvas, 4), word(canvas, 1))
    assert picture(canvas) != before
    qtbot.keyClick(canvas, Qt.Key.Key_Escape)
    assert picture(canvas) == before
    qtbot.mouseRelease(canvas.viewport(), LEFT, pos=word(canvas, 1))
    assert window.drops == window.clicks == window.keys == []


def test_a_drag_does_not_carry_over_to_another_sentence(qtbot, window, canvas):
    hold(qtbot, canvas, word(canvas, 4), word(canvas, 1))
    canvas.show_scene(supertags_scene(chain(2), measure))
    qtbot.mouseRelease(canvas.viewport(), LEFT, pos=word(canvas, 1))
    assert window.drops == []


def test_a_drag_at_the_edge_scrolls_to_a_head_out_of_sight(qtbot, window, long_canvas):
    canvas = long_canvas
    assert not in_view(canvas, 18)
    hold(qtbot, canvas, word(canvas, 2), QPoint(canvas.viewport().width() - 1, 200))
    qtbot.waitUntil(lambda: word(canvas, 18).x() < 700)
    qtbot.mouseRelease(canvas.viewport(), LEFT, pos=word(canvas, 18))
    assert window.drops == [(2, 18)]


def test_dragging_the_paper_or_turning_the_wheel_scrolls_along(qtbot, long_canvas):
    before = word(long_canvas, 1)
    drag(qtbot, long_canvas, QPoint(500, 30), QPoint(300, 30))
    assert word(long_canvas, 1) == before - QPoint(200, 0)
    turn_wheel(long_canvas, QPoint(), -1)
    assert word(long_canvas, 1) == before - QPoint(320, 0)


def test_a_short_sentence_is_centred_and_not_much_enlarged(canvas):
    canvas.show_scene(words_scene(["Yes"], measure))
    assert canvas.zoom == LARGEST_FIT
    assert (word(canvas, 1) - canvas.viewport().rect().center()).manhattanLength() <= 4
    assert not canvas.horizontalScrollBar().isEnabled()
    assert not canvas.verticalScrollBar().isEnabled()


def test_a_long_sentence_scrolls_to_the_selection_instead_of_shrinking(long_canvas):
    assert long_canvas.zoom == SMALLEST_FIT
    assert in_view(long_canvas, 1) and not in_view(long_canvas, 60)
    long_canvas.select(60)
    assert in_view(long_canvas, 60)
    long_canvas.fit_whole()
    assert in_view(long_canvas, 1) and in_view(long_canvas, 60)


def test_a_long_hebrew_sentence_opens_at_its_right_end(canvas):
    canvas.show_scene(words_scene(["שלום"] * 80, measure))
    assert in_view(canvas, 1) and not in_view(canvas, 80)


def test_ctrl_wheel_zooms_about_the_pointer_and_the_zoom_outlasts_a_resize(window, canvas):
    at, zoom = word(canvas, 4), canvas.zoom
    turn_wheel(canvas, at, 3, Qt.KeyboardModifier.ControlModifier)
    assert (word(canvas, 4) - at).manhattanLength() <= 3
    window.resize(700, 300)
    QApplication.processEvents()
    assert canvas.zoom == pytest.approx(zoom * 1.2**3)


@pytest.mark.parametrize("length", [5, 60])
def test_after_an_edit_the_selected_word_stays_where_it_was(canvas, length):
    derivation = chain(length)
    canvas.show_scene(supertags_scene(derivation, measure))
    canvas.select(length - 1)
    before, zoom = word(canvas, length - 1), canvas.zoom
    larger = Supertag("S(NP0↓ VP(V◇ NP2↓ NP1↓ PP(TO◆ NP3↓)))")
    edited = replace(derivation.entry(2), supertag=larger, attachment=Attachment(5, "ADJ"))
    canvas.show_scene(supertags_scene(derivation.with_entry(2, edited), measure), keep_view=True)
    QApplication.processEvents()
    assert (word(canvas, length - 1) - before).manhattanLength() <= 2
    assert canvas.zoom == zoom


def test_a_kept_view_never_leaves_the_drawing_out_of_sight(long_canvas):
    long_canvas.select(60)
    long_canvas.show_scene(supertags_scene(chain(2), measure), keep_view=True)
    assert in_view(long_canvas, 1)


def test_the_selection_is_painted_and_cleared(canvas):
    before = picture(canvas)
    canvas.select(2)
    assert picture(canvas) != before
    canvas.select(None)
    assert picture(canvas) == before


def test_arrows_and_letters_reach_the_window(qtbot, window, long_canvas):
    keys = [Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_A, Qt.Key.Key_Escape]
    for key in keys:
        qtbot.keyClick(long_canvas, key)
    assert window.keys == keys
    assert in_view(long_canvas, 1)


def test_a_message_takes_the_drawings_place(qtbot, window, canvas):
    at = word(canvas, 2)
    canvas.show_message("")
    blank = picture(canvas)
    canvas.show_message("Parse this sentence to see its supertags.")
    assert picture(canvas) != blank
    qtbot.mouseClick(canvas.viewport(), LEFT, pos=at)
    assert window.clicks == [None]


def test_a_drawing_changes_with_the_theme(qapp, canvas):
    for dark, palette in (True, DARK), (False, LIGHT):
        theme.apply(qapp, dark)
        qapp.processEvents()
        assert theme.is_dark() == dark
        assert picture(canvas).pixelColor(2, 2) == QColor(palette[Ink.PAPER])
