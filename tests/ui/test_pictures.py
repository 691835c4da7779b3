import re

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage

from tagstudio.drawing import DARK, LIGHT, Ink, Rect, Scene, supertag_scene, words_scene
from tagstudio.ui import pictures
from tagstudio.ui.painting import measure, to_pixmap

pytestmark = pytest.mark.usefixtures("qapp")


def colours(image):
    points = ((x, y) for x in range(image.width()) for y in range(image.height()))
    return {image.pixelColor(*point).name() for point in points}


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
def test_a_png_is_painted_in_the_palettes_inks(palette):
    scene = supertag_scene("S(NP0↓ V◇)", measure)
    image = QImage.fromData(pictures.to_png(scene, palette, zoom=3))
    assert image.width() == pytest.approx(3 * scene.bounds.width, abs=1)
    assert image.pixelColor(0, 0) == QColor(palette[Ink.PAPER])
    assert {palette[Ink.TEXT], palette[Ink.SUBSTITUTION]} <= colours(image)


@pytest.mark.parametrize("size", [(1e6, 20), (50_000, 50_000)])
def test_a_huge_drawing_gives_a_picture_of_bounded_size(size):
    image = pictures.to_image(Scene(Rect(0, 0, *size), ()))
    assert 0 < image.width() <= pictures.LONGEST_SIDE + 1
    assert 0 < image.width() * image.height() <= pictures.MOST_PIXELS * 1.001


def test_a_pdf_is_one_page_cut_to_the_drawing_with_its_fonts():
    scene = words_scene(["John", "sleeps"], measure)
    pdf = pictures.to_pdf(scene)
    ((width, height),) = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert float(width) == pytest.approx(scene.bounds.width * 0.75, abs=1)
    assert float(height) == pytest.approx(scene.bounds.height * 0.75, abs=1)
    assert b"/FontFile" in pdf


def test_a_pixmap_shrinks_to_its_room_but_never_grows():
    scene = supertag_scene("S(NP0↓ VP(V◇ NP1↓))", measure)
    small = to_pixmap(scene, LIGHT, QSize(40, 40), pixel_ratio=2)
    assert max(small.width(), small.height()) == 80
    assert small.toImage().pixelColor(0, 0).alpha() == 0
    assert to_pixmap(scene, LIGHT, QSize(900, 900)).size() == to_pixmap(scene, LIGHT).size()
