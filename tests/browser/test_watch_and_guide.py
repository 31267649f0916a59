"""The watch page fits its screen, and How to play fits a sheet of paper."""

import re

import pytest

from tests.support.rounds import out

SCREENS = [(320, 568), (390, 844), (844, 390), (820, 1180), (1280, 720), (1920, 1080)]
TWELVE = "Ana, Ben, Cal, Dee, Eli, Fay, Gus, Hal, Stephanie, Christopher A, Margaret, Lee"
OTHERS = "Mo, Ned, Oz, Pat, Quinn, Ray, Sal, Tom, Uma, Val, Wyn, Alexandra Montgomery-Whitfield"
# Whatever is off the screen, or outside the row or the game that should hold it.
SPILLED = """() => [...document.querySelectorAll(".watched, .watched li, .watched li > *, .news")]
  .filter((part) => {
    const inner = part.getBoundingClientRect();
    const outer = part.parentElement.closest("li, .watched, #board").getBoundingClientRect();
    return inner.bottom > outer.bottom + 1 || inner.right > outer.right + 1;
  }).map((part) => part.innerText)"""


def spilled(page):
    found = {}
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        if parts := page.evaluate(SPILLED):
            found[width, height] = parts
    return found


def test_one_game_or_two_of_twelve_players_fit_any_screen(keeper, new_phone):
    busy = {"kings_held-2": 2, "kings_played-3": 1, "aces_led-4": 1, "comet": "held-5"}
    game = keeper.start(TWELVE, "foster", stack=100, chip_value="0.25").play(out(10, **busy))
    watcher = new_phone()
    watcher.open(game.links[0])
    assert spilled(watcher.page) == {}
    keeper.start(OTHERS, "chips").play(out(12))
    watcher.page.wait_for_selector(".games-2")
    assert watcher.page.locator(".watched li").count() == 24
    assert spilled(watcher.page) == {}


@pytest.mark.parametrize("language", ["en", "fr", "de", "es"])
def test_how_to_play_prints_on_one_page(new_phone, language):
    reader = new_phone(locale=language)
    for query in "rules=points&players=11", "rules=foster&players=11", "rules=foster&players=4":
        reader.open("/how-to-play/?" + query)
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", reader.page.pdf(format=paper))) == 1
