import random
from collections import Counter

from scoring.rules.ruleset import PRESETS
from tests.browser.phone import SECURE, Phone
from tests.browser.test_playing import NAMES, dealt, points_by_pencil, shown_totals
from tests.support import chromium
from tests.support.installed import installed_server, wheel_in
from tests.support.visitors import HttpVisitor


def test_two_phones_hand_the_pencil_over_twice_and_print_the_right_summary(browser, tmp_path):
    chance, first, second, hands = random.Random(5), Counter(), Counter(), []

    def play(phone, pencil):
        hands.append(dealt("points", 4, chance))
        phone.enter(hands[-1], NAMES, PRESETS["points"])
        phone.save()
        pencil.update(points_by_pencil(hands[-1]))

    with (
        installed_server(wheel_in(tmp_path), tmp_path) as server,
        browser.new_context(**chromium.PHONE) as one,
        browser.new_context(**chromium.PHONE) as another,
    ):
        game = HttpVisitor(server.port).start()
        anas, bens = phones = Phone(one, server.port), Phone(another, server.port, SECURE)
        for phone in phones:
            phone.open(game.links[1])
            phone.open(game.url)
            phone.wait_until_kept()
        for _ in range(3):
            play(anas, first)
        bens.sees("h1", "Round 4")

        server.stop()
        bens.take_the_pencil()
        play(bens, first)
        bens.page.reload()
        play(bens, first)
        bens.sees("#signal", "2 waiting")
        server.start()

        anas.sees("h1", "Round 6")
        anas.take_the_pencil()
        while max(first.values()) < 100:
            assert shown_totals(anas) == [first[seat] for seat in range(1, 5)]
            play(anas, first)
        result = f"{NAMES[first.most_common()[0][0]]} wins"
        for phone in phones:
            phone.sees(".hero:visible", result)
        assert len(game.export["rounds"]) == len(hands)

        server.stop()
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
