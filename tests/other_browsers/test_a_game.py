"""What a keeper and a watcher do, in WebKit and in Firefox."""

import pytest

from tests.browser.phone import SECURE
from tests.other_browsers import engines
from tests.support.rounds import ANA_16, BEN_4

MENU_IS_OPEN = "() => document.getElementById('menu').open"
ROOM_UNDER_THE_MENU_S_LINKS = """() => {
  const bottom = (part) => document.querySelector(part).getBoundingClientRect().bottom;
  return bottom("#menu nav") - bottom("#menu a:last-child");
}"""
# On the prototype, since WebKit may collect navigator.wakeLock with whatever was put on it.
NOTE_THE_WAKE_LOCK = """() => {
  const { request } = WakeLock.prototype;
  WakeLock.prototype.request = async function (kind) {
    window.lock = await request.call(this, kind);
    return lock;
  };
}"""


def test_a_game_with_a_correction_back_an_outage_and_the_summary(phone, keeper, server):
    game = keeper.start("Ana, Ben, Cal", target=20)
    phone.keep(game)
    assert not phone.read("() => isSecureContext")

    # Ana: out 1, 12 cards, a held king 2, the Comet 2. Cal: a king 1.
    phone.tap("Ana went out", "Ben, cards left: 3")
    phone.touch("#player-3 summary")
    phone.tap("Cal, cards left: 9", "Cal, kings played: 1", "Ben, kings held: 1")
    phone.tap("Ana played the Comet", "Save round")
    phone.shows(".total", "17", "0", "1")
    phone.has_sent_all()

    # Cal held 2 cards, not 9.
    phone.tap("Round 1: see why, or correct it")
    phone.sees("h1", "Correct round 1")
    phone.tap("Cal, cards left: 2", "Save correction")
    phone.shows(".total", "10", "0", "1")

    phone.tap("Ben went out", "Ana, cards left: 4")
    phone.menu("How to play")
    phone.sees("h1", "How to play")
    phone.back()
    phone.has_tapped("Ana, cards left: 4", "Ben went out")
    assert not phone.read(MENU_IS_OPEN)

    # Ben: out 1 and 5 cards. Ana and Ben: 1 each for the Comet that Cal held.
    server.kill()
    phone.tap("Cal, cards left: 1", "Cal held the Comet", "Save round")
    why = "Can't reach the laptop" if phone.read("() => navigator.onLine") else "No signal"
    phone.sees("#signal", f"{why} · 1 waiting")
    phone.menu("Share")
    phone.sees("dialog", "That needs the server")
    phone.touch("dialog button")
    # Ana: out 1, 6 cards, the Comet 2.
    phone.tap("Ana went out", "Ben, cards left: 4", "Cal, cards left: 2")
    phone.tap("Ana played the Comet", "Save round")
    phone.sees(".hero", "Ana wins")
    server.start()
    phone.has_sent_all()
    assert game.totals == {"Ana": 20, "Ben": 7, "Cal": 1}

    phone.sees("#stored-result", "wins")
    phone.tap("Summary")
    phone.sees(".banner", "Ana wins")
    phone.shows(".sheet tfoot td", "20", "7", "1")
    assert phone.read("() => document.documentElement.scrollWidth <= innerWidth")


def test_the_panels_seat_a_latecomer_and_start_another_game(phone, keeper):
    game = keeper.start("Ana, Ben", "chips")
    phone.keep(game)
    phone.menu("Players")
    phone.type("#join-name", "Cal")
    phone.tap("No, deal them in", "Cal went out", "Save round")
    phone.shows(".total", "−1", "−1", "+2")
    phone.menu("End the game")
    phone.touch("dialog .main")
    phone.tap("Another game", "Start game")
    phone.shows(".total", "0", "0", "0")
    phone.has_sent_all()
    assert game.totals == {"Ana": -1, "Ben": -1, "Cal": 2}
    assert phone.read("() => location.pathname") not in (game.url, "/play/")


def test_back_gives_a_fresh_form_and_fresh_scores(phone, keeper):
    game = keeper.start()
    phone.keep(game)
    phone.menu("More")
    phone.touch("a[href$='/adjust/']")
    for total in ("5", "10"):
        phone.touch("[name=seat][value='1']")
        phone.type("[name=amount]", "5")
        phone.type("[name=note]", "A bet")
        phone.tap("Save adjustment")
        phone.shows(".total", total, "0", "0", "0")
        phone.back_to_a_fresh_page()
    phone.back_to_a_fresh_page()
    phone.back()
    phone.shows(".total", "10", "0", "0", "0")
    assert game.totals["Ana"] == 10


def test_the_menu_is_as_tall_as_its_links_and_closing_it_taps_nothing(phone, keeper):
    phone.keep(keeper.start())
    x, y = phone.place_of("input", "Ana went out")
    phone.tap("Menu")
    phone.until(MENU_IS_OPEN)
    assert phone.read(ROOM_UNDER_THE_MENU_S_LINKS) < 10
    phone.tap_at((x // 4, y))
    phone.until(MENU_IS_OPEN, holds=lambda is_open: not is_open)
    phone.tap("Menu", "Close")
    phone.until(MENU_IS_OPEN, holds=lambda is_open: not is_open)
    phone.has_tapped()
    phone.tap_at((x // 4, y))
    phone.has_tapped("Ana went out")


@pytest.mark.parametrize("browser", [engines.webkit], indirect=True)
def test_webkit_keeps_the_screen_awake_from_the_first_tap(phone, keeper):
    phone.keep(keeper.start(), SECURE)
    phone.run(NOTE_THE_WAKE_LOCK)
    phone.tap("Ana went out")
    assert phone.until("() => window.lock?.released === false && lock.type") == "screen"


def test_a_watcher_sees_a_new_round_and_hears_of_an_outage(phone, keeper, server):
    game = keeper.start().play(ANA_16)
    phone.open(game.links[0])
    game.play(BEN_4)
    phone.shows(".standing-at b", "16", "5", "2", "0")
    assert phone.read("() => board.scrollHeight <= innerHeight")
    server.kill()
    phone.sees("#signal", "out of date")
