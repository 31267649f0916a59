import random
import re
from collections import Counter

import pytest

from scoring.rules.ruleset import PRESETS
from tests.browser.phone import SECURE, Phone
from tests.browser.test_playing import NAMES, dealt, points_by_pencil, shown_totals
from tests.operations.test_serving import serves_the_same_product
from tests.support import chromium
from tests.support.installed import installed_server, wheel_in
from tests.support.rounds import out
from tests.support.visitors import HttpVisitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    with installed_server(wheel_in(folder), folder) as running:
        yield running


def test_the_wheel_serves_the_same_product(server):
    serves_the_same_product(server)


def test_two_phones_hand_the_pencil_over_twice_and_print_the_right_summary(browser, server):
    chance, first, second, hands = random.Random(5), Counter(), Counter(), []

    def play(phone, pencil):
        hands.append(dealt("points", 4, chance))
        phone.enter(hands[-1], NAMES, PRESETS["points"])
        phone.save()
        pencil.update(points_by_pencil(hands[-1]))

    with (
        browser.new_context(**chromium.PHONE) as one,
        browser.new_context(**chromium.PHONE) as another,
    ):
        game = HttpVisitor(server.port).start(target=70)
        anas, bens = phones = Phone(one, server.port), Phone(another, server.port, SECURE)
        for phone in phones:
            phone.open(game.links[1])
            phone.open(game.url)
            phone.wait_until_kept()
        for _ in range(3):
            play(anas, first)
        bens.sees("h1", "Round 4")

        server.kill()
        bens.take_the_pencil()
        play(bens, first)
        bens.page.reload()
        play(bens, first)
        bens.sees("#signal", "2 waiting")
        server.start()

        anas.sees("h1", "Round 6")
        anas.take_the_pencil()
        while max(first.values()) < 70:
            assert shown_totals(anas) == [first[seat] for seat in range(1, 5)]
            play(anas, first)
        result = f"{NAMES[first.most_common()[0][0]]} wins"
        for phone in phones:
            phone.sees(".hero:visible", result)
        assert len(game.export["rounds"]) == len(hands)

        server.kill()
        bens.press("Rematch")
        play(bens, second)
        bens.page.reload()
        bens.sees("h1", "Round 2")
        server.start()
        anas.sees("h1", "Round 2")

        anas.open(game.session + "summary/")
        (paper,) = anas.printed()
        for pencil in (first, second):
            for seat, total in pencil.items():
                assert f"{NAMES[seat]} {total}" in paper
        assert result in paper
        assert anas.faults + bens.faults == []


def play_the_evening(phone):
    """From the form for a new game, with Ana, Ben, Cal and Dee lined up."""
    phone.page.get_by_role("radio", name="Chips Pay in").tap()
    phone.page.get_by_label("A chip is worth").fill("£0.20")
    phone.page.get_by_role("textbox", name="Who plays?").fill("Eli")
    phone.press("Start game")
    phone.out("Ana", "Ben")
    phone.arrives("Fay")
    phone.out("Fay")
    phone.seat("Dee", "Sit out")
    phone.tap("Eli went out")

    bookmark = phone.path
    phone.page.close()
    phone.new_tab()
    phone.open(bookmark)
    phone.has_tapped("Eli went out")
    phone.save()
    phone.seat("Ben", "Leave")
    phone.out("Ana")
    phone.menu("The evening")
    phone.page.locator("#tonights-games summary").last.tap()
    phone.page.locator("dialog").get_by_label("Correct round 2").tap()
    phone.tap("Cal went out")
    phone.press("Save correction")
    phone.menu("End the game")
    phone.press("End the game")
    # Ana takes pots of 5 and 4 and antes 5 times. Fay takes one of 6 and antes 3 times.
    phone.sees(".hero:visible", "Ana wins")
    phone.sees("#over .tally tr:has-text('Ana')", "+£0.80")
    phone.sees("#over .tally tr:has-text('Fay')", "+£0.60")

    phone.press("Another game")
    phone.page.get_by_role("radio", name="Points A race").tap()
    phone.press("Start game")
    phone.tap("Cal went out", *(f"{name}, cards left: 1" for name in ("Ana", "Eli", "Fay")))
    phone.tap("Cal played the Comet")
    phone.save()


def test_a_whole_evening_with_the_server_stopped_prints_as_it_does_with_signal(new_phone, server):
    papers = []
    for has_signal in (False, True):
        earlier = HttpVisitor(server.port).start(preset="chips", rounds=1).play(out(2))
        phone = new_phone()
        phone.open(earlier.links[1])
        phone.open("/")
        phone.page.wait_for_function("() => localStorage['commit kept']")
        assert not phone.page.evaluate("isSecureContext")
        if not has_signal:
            server.kill()
        phone.press("New game")
        play_the_evening(phone)
        if not has_signal:
            phone.sees("#signal", "Can't reach the laptop · 13 waiting")
            server.start()
        phone.has_sent_all()
        phone.open(earlier.session + "summary/?sheets")
        papers.append(re.sub(r"\d+:\d\d", "", " ".join(phone.printed())))

    assert papers[0].split() == papers[1].split()
    # Cal in the last game: out 1, 3 cards and the Comet 2.
    for told in (
        "3 games",
        "Game 2: Ana wins",
        "Ben pays Ana £0.80",
        "Dee pays Fay £0.60",
        "Cal 6",
    ):
        assert told in papers[0]
