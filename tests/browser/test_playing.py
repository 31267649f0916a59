import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from scoring.rules.deal import Deal
from scoring.rules.facts import as_asked
from scoring.rules.ruleset import PRESETS
from tests.browser.phone import winners
from tests.support.cards import play_a_round
from tests.support.rounds import ANA_16, out

NAMES = dict(enumerate(["Ana", "Ben", "Cal", "Dee", "Eli", "Fay", "Gus", "Hal"], 1))


def dealt(preset, players, chance):
    deal = Deal(1, tuple(range(1, players + 1)), 1, PRESETS[preset])
    return as_asked(play_a_round(deal, chance), deal.rules)


def points_by_pencil(facts):
    scores = Counter({facts.winner: 1})
    for hand in facts.hands:
        scores[facts.winner] += hand.cards_left + 2 * hand.kings_held
        scores[hand.seat] += hand.kings_played
    if facts.comet == "played":
        scores[facts.comet_seat] += 2
    else:
        scores.update(seat for seat in range(1, 5) if seat != facts.comet_seat)
    return scores


def chips_by_pencil(facts):
    pays = {
        seat: 1 + bool(facts.hand(seat).kings_held) + 2 * (facts.comet_holder == seat)
        for seat in range(1, 6)
        if seat != facts.winner
    }
    return {seat: -chips for seat, chips in pays.items()} | {facts.winner: sum(pays.values())}


def shown_totals(phone):
    return [int(t.replace("−", "-")) for t in phone.page.locator(".total").all_inner_texts()]


def start(phone, players, kind="Points"):
    phone.open("/")
    phone.press("New game")
    phone.page.get_by_role("radio", name=kind).first.tap()
    phone.page.get_by_role("textbox", name="Who plays?").fill(players)


def test_a_game_to_100_by_taps_alone(new_phone):
    phone, chance, pencil = new_phone(), random.Random(3), Counter()
    start(phone, "Ana, Ben, Cal, Dee")
    assert not phone.page.evaluate("isSecureContext")
    phone.press("Add")
    phone.tap("Cal deals")
    phone.press("Start game")
    phone.sees("#player-3", "deals")
    phone.sees("#player-4", "plays first")
    expect(phone.page.locator(".take-out .face")).to_have_text(["8♦", "7♣", "7♠", "7♥"])

    while max(pencil.values(), default=0) < 100:
        assert shown_totals(phone) == [pencil[seat] for seat in range(1, 5)]
        facts, phone.taps = dealt("points", 4, chance), 0
        phone.enter(facts, NAMES, PRESETS["points"])
        gain, before = points_by_pencil(facts)[facts.winner], pencil[facts.winner]
        phone.sees("#status", f"{NAMES[facts.winner]} scores {gain}")
        phone.sees(f"#player-{facts.winner} .going", f"{before} → {before + gain}")
        phone.save()
        # The winner, 3 hands, 4 kings, the Comet and Save; and "8+" first for a large hand.
        assert phone.taps == 10 + sum(hand.cards_left > 7 for hand in facts.hands)
        pencil.update(points_by_pencil(facts))

    (winner, total), *_ = pencil.most_common()
    phone.sees(".hero:visible", f"{NAMES[winner]} wins")
    phone.has_sent_all()
    phone.press("Summary")
    (page,) = phone.printed()
    assert f"{NAMES[winner]} wins" in page
    assert str(total) in page
    phone.page.go_back()
    phone.press("Rematch")
    phone.sees("h1", "Round 1")


def test_a_game_for_chips_by_taps_alone_with_a_correction(new_phone):
    phone, chance, pencil = new_phone(), random.Random(5), Counter()
    start(phone, "Ana\nBen\nCal\nDee\nEli", "Chips")
    phone.press("Start game")
    phone.tap("Eli went out", "Cal held a king", "Cal held the Comet")
    phone.sees("#pot", "Cal hands Eli 3.")
    phone.save()
    phone.sees("#pot", "Eli takes the pot of 5.")
    for _ in range(6):
        facts, phone.taps = dealt("chips", 5, chance), 0
        phone.enter(facts, NAMES, PRESETS["chips"])
        phone.save()
        assert phone.taps == 2 + len(facts.hands) + bool(facts.comet_seat)
        pencil.update(chips_by_pencil(facts))

    phone.has_sent_all()
    phone.press("Round 1: see why, or correct it")
    phone.tap_again("Cal held the Comet")
    phone.tap("Ana went out")
    phone.press("Save correction")
    phone.sees("h1", "Round 8")
    pencil.update({1: 5, 2: -1, 3: -2, 4: -1, 5: -1})
    assert shown_totals(phone) == [pencil[seat] for seat in range(1, 6)]
    phone.summary()
    (page,) = phone.printed("Letter")
    assert "pays" in page


@pytest.mark.parametrize("javascript", [True, False])
def test_every_tap_can_be_taken_back(new_phone, keeper, javascript):
    game = keeper.start(hand_size=10)
    phone = new_phone(game, java_script_enabled=javascript)
    phone.hurries()
    phone.tap("Ana went out")
    for label in ("Ben, cards left: 3", "Cal held the Comet"):
        phone.tap(label)
        phone.has_tapped("Ana went out", label)
        phone.tap_again(label)
    phone.tap_again("Ana went out")
    phone.has_tapped()
    phone.tap("Ben went out", "Ben, kings played: 1", "Cal, cards left: 2")
    phone.press("Clear")
    phone.has_tapped()
    for kings in (1, 2, 3, 4, 0):
        phone.tap_again("Dee, kings played: 0")
        phone.has_tapped(*[f"Dee, kings played: {kings}"] * bool(kings))

    # A count tapped for the one who then turns out to have won.
    phone.tap("Ben went out", "Ana, cards left: 2", "Ana went out")
    if not javascript:
        phone.tap_again("Ana, cards left: 2")
    phone.tap(*(f"{name}, cards left: 1" for name in ("Ben", "Cal", "Dee")))
    phone.press("Save round")
    phone.sees("#status", "Tap who played or held the Comet")
    phone.tap("The Comet (9♦) was not dealt")
    phone.sees("#status", "Ana scores 4" if javascript else "Not saved")
    phone.save()
    if javascript:
        phone.has_sent_all()
    assert game.totals["Ana"] == 4


def test_a_whole_evening(new_phone):
    phone = new_phone(timezone_id="America/Chicago")
    page = phone.page
    start(phone, "Ana, Ben, Cal, Dee", "Chips")
    page.get_by_label("A chip is worth").fill("0,25 €")
    phone.press("Start game")

    # Eli arrives in mid-hand. Ana +4, Ben -2, Cal -1, Dee -1.
    phone.tap("Ana went out", "Ben held a king")
    phone.arrives("Eli", "Yes, they wait")
    phone.has_tapped("Ana went out", "Ben held a king")
    phone.sees("#say", "Eli joined")
    phone.sees("#absent", "round 2")
    phone.save()
    expect(page.locator("#absent")).to_be_empty()
    # The ante goes up to 2. Eli +8, the others -2; corrected below to Cal +8.
    phone.menu("Change the rules")
    page.locator("dialog [name=ante]").fill("2")
    phone.press("Save rules")
    phone.out("Eli")
    phone.has_sent_all()
    phone.press("Round 2: see why, or correct it")
    phone.tap("Cal went out")
    phone.press("Save correction")
    phone.sees("h1", "Round 3")
    assert shown_totals(phone) == [2, -4, 7, -3, -2]
    # Dee leaves, and pays on the spot.
    phone.seat("Dee", "Leave")
    phone.press("Settle up")
    phone.tap("Mark paid: Dee pays Cal €0.75")
    phone.sees("main", "Dee paid Cal")
    page.locator(".back").tap()
    phone.sees("h1", "Round 3")
    phone.menu("End the game")
    phone.press("End the game")
    # The rematch: Ben +6, Ana, Cal and Eli -2. With Dee square, that leaves 0, +2, +2 and -4.
    phone.press("Rematch")
    phone.out("Ben")
    phone.has_sent_all()
    phone.menu("Home")
    phone.press("Finish the evening")
    page.locator("main button.main").first.tap()
    phone.sees("h1", "The evening")
    (paper,) = phone.printed()
    for told in ("Game 1: Cal wins", "Eli pays Ben €0.50", "Eli pays Cal €0.50", "2 games"):
        assert told in paper
    phone.menu("Table and data")
    expect(page.get_by_label("Its time zone")).to_have_value("America/Chicago")


def test_a_round_by_keyboard_alone_and_a_screen_reader_hears_it(new_phone, keeper):
    game = keeper.start("Ana, Ben")
    phone = new_phone(game, has_touch=False, is_mobile=False)
    page, press = phone.page, phone.page.keyboard.press

    def tab_to(selector):
        for _ in range(30):
            press("Tab")
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    for selector, *keys in [
        ("[name=winner]", "Space"),
        ("[name=kings_played-1]", "ArrowRight", "ArrowRight"),
        ("[name=comet]", "Space"),
        (".more summary", "Enter"),
    ]:
        tab_to(selector)
        for key in keys:
            press(key)
    expect(page.get_by_label("Ben, cards left: 8", exact=True)).to_be_focused()
    press("ArrowRight")
    tab_to("#save")
    press("Enter")
    phone.sees("#say", "Round 1. Ana +14: went out +1, 9 cards left +9, 2 kings played +2, Comet")
    expect(page.locator("h1")).to_be_focused()
    tab_to("#save")
    press("Enter")
    phone.sees("#status[role=status]", "Tap who went out.")

    tab_to("[data-panel=big]")
    press("Enter")
    phone.sees("dialog[open]", "Ana 14")
    press("Escape")
    expect(page.locator("[data-panel=big]")).to_be_focused()
    tab_to("#undo")
    press("Enter")
    expect(phone.control("Undo it")).to_be_focused()
    press("Enter")
    phone.sees("#say", "Undone: Ana went out")
    phone.sees("h1", "Round 1")


def test_nothing_moves_while_a_round_is_entered(new_phone, keeper):
    phone = new_phone(keeper.start().play(ANA_16))
    places = "() => [...document.querySelectorAll('.players input, #save, #stored')].map(e => { const r = e.getBoundingClientRect(); return [r.x, r.y + scrollY * !e.closest('.bar, .blank')] })"  # noqa: E501
    before = phone.page.evaluate(places)
    phone.enter(dealt("points", 4, random.Random(1)), NAMES, PRESETS["points"])
    phone.sees("#status", "All 4 kings")
    assert phone.page.evaluate(places) == before


def test_no_payment_is_hidden(new_phone, keeper):
    game = keeper.start("Ana, Ben, Cal, Dee, Eli, Fay, Gus, Hal", "foster", chip_value="$0.25")
    phone = new_phone(game.play(out(1, comet="held-8", **{"kings_played-2": 1})))
    expect(phone.page.locator("#pot p")).to_have_count(8)
    box, last = (phone.page.locator(s).last.bounding_box() for s in ("#pot", "#pot p"))
    assert last["y"] + last["height"] < box["y"] + box["height"]


@pytest.mark.parametrize(("value", "sign"), [("$0.25", "$"), ("0.25 kr", "kr")])
def test_no_sign_is_parted_from_its_amount(new_phone, keeper, value, sign):
    game = keeper.start("Ana, Ben, Cal, Dee, Eli, Fay", "chips", chip_value=value, stack=100)
    game.play(out(1)).do("end/")
    phone = new_phone(game)
    for width in range(320, 400, 8):
        phone.page.set_viewport_size({"width": width, "height": 844})
        amounts = phone.page.locator(".ranks:visible .whole", has_text=sign).filter(has_text="25")
        assert amounts.evaluate_all("s => s.map(a => a.getClientRects().length)") == [1] * 6


@pytest.mark.parametrize("javascript", [True, False])
def test_after_a_correction_the_last_round_can_still_be_taken_back(new_phone, game, javascript):
    phone = new_phone(game, java_script_enabled=javascript)
    phone.out("Ana", "Ben")
    phone.press("Round 1: see why, or correct it")
    phone.tap("Cal went out")
    phone.press("Save correction")
    phone.press("Undo")
    phone.sees("h2:has-text('Undo')", "Undo the correction of round 1?")
    phone.press("Undo round 2 instead")
    phone.sees("h1", "Round 2")
    phone.has_tapped("Ben went out")
    assert winners(game, *[phone] * javascript) == ["Cal"]


@pytest.mark.parametrize("button", ["Save correction", "Cancel"])
def test_a_correction_that_is_saved_leads_to_the_top_and_else_back_to_the_sheet(
    new_phone, keeper, button
):
    phone = new_phone(keeper.start(preset="chips").play(*[out(1)] * 9))
    link = phone.control("Round 1: see why, or correct it")
    link.scroll_into_view_if_needed()
    far_down = phone.page.evaluate("scrollY")
    assert far_down > 100
    link.tap()
    phone.tap("Ben went out")
    phone.press(button)
    phone.has_sent_all()
    phone.page.wait_for_function("() => !location.hash")
    phone.page.evaluate("() => new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
    assert phone.page.evaluate("scrollY") == (far_down if button == "Cancel" else 0)


def test_the_bar_asks_for_each_missing_fact_and_marks_its_row(new_phone, keeper):
    phone = new_phone(keeper.start())
    phone.sees("#status", "Who went out?")
    phone.tap("Ben went out")
    for name in ("Ana", "Cal", "Dee"):
        phone.sees("#status", f"{name}'s cards left?")
        expect(phone.page.locator(".asked .name")).to_have_text(name)
        phone.tap(f"{name}, cards left: 1")
    phone.sees("#status", "Who had the Comet?")
    phone.tap("Cal held the Comet", "Cal, kings held: 1")
    phone.press("Save round")
    phone.sees("#player-3 .error", "Cal can't hold")
    assert len(phone.page.locator(".key > :checked").all()) == 3


@pytest.mark.parametrize("signal", [True, False])
def test_the_last_rounds_hand_overs_are_shown_with_the_result(new_phone, keeper, signal):
    phone = new_phone(keeper.start(preset="chips", rounds=1))
    phone.context.set_offline(not signal)
    phone.tap("Ana went out", "Cal held the Comet")
    phone.save()
    result = "#stored-result" if signal else "#pencilled"
    expect(phone.page.locator(result).get_by_text("Ana wins")).to_be_in_viewport()
    expect(phone.page.get_by_text("Cal hands Ana 2.")).to_be_in_viewport()
