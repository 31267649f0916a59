"""Sending a picture to the group chat."""

import struct
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.rounds import out

NAMES = [
    "Wolfeschlegelsteinhausenbergerdorffsson",
    "محمد عبد الرحمن بن خالد آل سعود الكبير",
    "שרה",
    "山田太郎" * 4,
    "👩\u200d👩\u200d👧 Mum 🇬🇧",
    '<b>&"x"</text>',
    "W" * 40,
    "Anne-Marie de la Tour d'Auvergne",
    "प्रियंका",
    "Жанна",
    "Ben",
    "Christopher",
]
SHARE_SHEET = """() => {
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => { window.shared = [file.name, file.type] };
}"""
# Each text's left, right, and the band that its letters stand in.
BOXES = """() => [...document.querySelectorAll("text")].map((text) => {
  const [{ x, width }, y] = [text.getBBox(), Number(text.getAttribute("y"))];
  return [text.textContent, x, x + width, y - text.getAttribute("font-size") * 0.75, y];
})"""


@pytest.fixture
def game(keeper):
    game = keeper.start("Ana, Ben", "chips", chip_value="$0.25").play(out(1))
    game.do("end/")
    return game


def test_a_result_fetches_its_picture_at_send_and_saves_it_over_plain_http(new_phone, game):
    phone = new_phone(game)
    page = phone.page
    phone.wait_until_kept()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [name for name in loaded if "picture" in name] == []
    phone.press("Send", leaves=False)
    image = page.locator("dialog img")
    expect(image).to_be_visible()
    with page.expect_download() as saving:
        phone.press("Send the picture")
    png = saving.value.path().read_bytes()
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == (1080, int(image.get_attribute("height")))
    expect(page.get_by_text("The picture is in your downloads.")).to_be_visible()
    phone.press("Close")
    expect(image).to_have_count(0)
    assert phone.path == game.url


def test_the_evening_goes_to_the_share_sheet_or_is_copied_as_text(phone, game):
    page = phone.page
    phone.open(game.session + "summary/")
    page.evaluate(SHARE_SHEET)
    phone.press("Send", leaves=False)
    phone.press("Send the picture")
    name, kind = page.wait_for_function("window.shared").json_value()
    assert (name[:7], name[-4:], kind) == ("commit-", ".png", "image/png")
    expect(page.get_by_text("The picture is in your downloads.")).to_be_hidden()

    page.get_by_text("Copy as text").click(position={"x": 5, "y": 5})
    phone.sees(".sending summary", "Copied")
    page.keyboard.press("Escape")
    page.get_by_text("Title, note and date").tap()
    page.get_by_label("Note").press("Control+V")
    assert "Ben pays Ana $0.25" in page.get_by_label("Note").input_value()


def test_send_with_no_signal_says_so_and_leaves_the_result(phone):
    phone.context.set_offline(True)
    phone.press("Send", leaves=False)
    phone.sees("dialog[open]", "That needs the server")
    phone.sees(".hero", "Ana wins")


def test_with_no_scripts_send_is_a_page_with_the_picture_and_the_text(new_phone, game):
    phone = new_phone(game, java_script_enabled=False)
    phone.press("Send")
    expect(phone.page.get_by_role("img", name="Ana wins")).to_be_visible()
    phone.page.get_by_text("Copy as text").tap()
    expect(phone.page.get_by_label("The text to send")).to_be_visible()


def test_no_words_overlap_or_leave_a_picture_of_twelve_in_any_language(new_phone, keeper):
    keeper.start(", ".join(NAMES), "chips").play(out(7)).do("end/")
    game = keeper.start(", ".join(NAMES), "chips", chip_value="12,50 €").play(*[out(2)] * 3)
    keeper.fill_in(game.session + "finish/")
    for language in ("en", "de", "es", "fr"):
        phone = new_phone(locale=language)
        phone.keeps_the_tables_of(keeper)
        for url in (game.url, game.session):
            phone.page.goto(f"{phone.origin}{url}picture.svg")
            boxes = phone.page.evaluate(BOXES)
            assert len(boxes) > 3 * len(NAMES)
            assert [words for words, left, right, *_ in boxes if left < 15 or right > 345] == []
            assert [(a[0], b[0]) for a, b in combinations(boxes, 2) if overlap(a, b)] == []


def overlap(one, other):
    return all(one[at] < other[at + 1] and other[at] < one[at + 1] for at in (1, 3))
