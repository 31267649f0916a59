"""Two phones keep one game."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import winners
from tests.support.rounds import out
from tests.support.visitors import Game

QUESTION = "#panel-question[open]"


def in_conflict(phone, game, *more):
    """The phone says that Ben won round 1, and the server has Ana."""
    phone.context.set_offline(True)
    phone.out("Ben", *more)
    game.play(out(1))
    phone.context.set_offline(False)
    phone.sees(QUESTION, "Which is right?")


def rematch(game):
    return Game(game.keeper, game.do("rematch/", on="").headers["Location"])


def answer(phone, choice):
    phone.page.locator(QUESTION).get_by_role("button", name=choice).tap()


def test_a_second_phone_follows_until_it_takes_the_pencil_and_then_the_first_does(
    new_phone, phone, game
):
    other = new_phone(game, keeps_score=False)
    phone.out("Ana")
    expect(other.page.get_by_text("The score is kept on another phone.")).to_be_visible()
    other.sees("#player-1 .total", "+3")
    for hidden in (other.page.get_by_label("Ben went out"), other.control("Undo")):
        expect(hidden).to_be_hidden()
    other.context.set_offline(True)
    other.take_the_pencil()
    other.out("Ben")
    other.context.set_offline(False)
    expect(phone.control("Keep score here")).to_be_visible()
    assert winners(game, phone, other) == ["Ana", "Ben"]


def test_the_same_hands_from_both_are_stored_once(phone, game):
    phone.context.set_offline(True)
    phone.out("Ana", "Ana", "Cal", "Cal")
    game.play(out(1), out(1), out(3))
    phone.context.set_offline(False)
    assert winners(game, phone) == ["Ana", "Ana", "Cal", "Cal"]


@pytest.mark.parametrize(
    ("choice", "meant"),
    [
        ("Keep theirs", ["Ana"]),
        ("Keep mine", ["Ben", "Cal"]),
        ("Keep both", ["Ana", "Ben", "Cal"]),
    ],
)
def test_one_question_shows_both_runs_and_its_answer_outlives_losing_the_signal_again(
    phone, game, choice, meant
):
    in_conflict(phone, game, "Cal")
    expect(phone.page.locator(".theirs b")).to_have_text(["Round 1: Ana went out"])
    expect(phone.page.locator(".mine b")).to_have_text(
        ["Round 1: Ben went out", "Round 2: Cal went out"]
    )
    phone.context.set_offline(True)
    answer(phone, choice)
    phone.sees("#signal", "No signal")
    phone.context.set_offline(False)
    assert winners(game, phone) == meant
    phone.sees("h1", f"Round {len(meant) + 1}")


def test_a_round_entered_behind_an_answer_that_waits_keeps_its_place(phone, game):
    in_conflict(phone, game)
    phone.context.set_offline(True)
    answer(phone, "Keep both")
    phone.out("Dee")
    phone.context.set_offline(False)
    assert winners(game, phone) == ["Ana", "Ben", "Dee"]


def test_nothing_says_saved_while_a_question_is_open(phone, game):
    in_conflict(phone, game)
    phone.press("Decide later")
    phone.sees("#signal", "Needs your answer")
    phone.sees("#not-sent", "Round 1 Ben +3")
    for part in (".bar", "#say", "#said", "header"):
        expect(phone.page.locator(part).first).not_to_contain_text("saved", ignore_case=True)
    phone.press("Needs your answer")
    answer(phone, "Keep mine")
    assert winners(game, phone) == ["Ben"]


def test_no_answer_overwrites_what_it_did_not_show(phone, game):
    in_conflict(phone, game)
    phone.context.set_offline(True)
    game.play(out(3))
    answer(phone, "Keep mine")
    phone.context.set_offline(False)
    phone.sees(f"{QUESTION} .theirs", "Cal went out")
    assert winners(game) == ["Ana", "Cal"]


def test_a_round_that_the_other_keeper_undid_does_not_come_back_unasked(phone, game):
    phone.context.set_offline(True)
    phone.out("Ana")
    game.play(out(1)).do("undo/")
    phone.context.set_offline(False)
    answer(phone, "Keep theirs")
    assert winners(game, phone) == []


def test_with_no_script_a_stale_form_gets_the_same_question(new_phone, game):
    phone = new_phone(game, java_script_enabled=False)
    game.play(out(1))
    phone.out("Ben")
    phone.sees(".theirs", "Ana went out")
    phone.press("Keep both theirs, then mine")
    phone.sees("h1", "Round 3")
    assert winners(game) == ["Ana", "Ben"]


def test_a_rematch_from_an_old_result_joins_the_game_in_play(new_phone, keeper):
    first = keeper.start(preset="chips", rounds=1).play(out(1))
    phone = new_phone(first)
    phone.context.set_offline(True)
    second = rematch(first).play(out(2))
    third = rematch(second)
    phone.press("Rematch")
    phone.sees("h1", "Round 1")
    phone.context.set_offline(False)
    expect(phone.page).to_have_url(phone.origin + third.url)
    phone.out("Cal")
    assert winners(third, phone) == ["Cal"]


def test_a_phone_that_shows_a_result_joins_the_rematch_by_itself(new_phone, keeper):
    first = keeper.start(preset="chips", rounds=1).play(out(1))
    phone = new_phone(first)
    phone.sees(".hero:visible", "Ana wins")
    expect(phone.page).to_have_url(phone.origin + rematch(first).url)
    phone.sees("h1", "Round 1")


def test_a_round_that_a_new_player_has_made_impossible_earns_the_question(new_phone, keeper):
    game = keeper.start("Ana, Ben")
    phone = new_phone(game)
    phone.context.set_offline(True)
    phone.tap("Ana went out", "Ben, cards left: 2", "Ana played the Comet")
    phone.save()
    game.seats("join", name="Cal", when="now")
    phone.context.set_offline(False)
    phone.sees(f"{QUESTION} .theirs", "Cal joined from round 1.")
    answer(phone, "Keep mine")
    phone.has_sent_all()
    assert game.totals["Ana"] == 1 + 2 + 2


def test_taps_stay_with_their_round_when_another_phone_saves_it(new_phone, phone, game):
    watcher = new_phone()
    watcher.open(game.links[0])
    phone.tap("Ben went out")
    game.play(out(1))
    watcher.sees("main", "Ana takes the pot")
    phone.sees("#status", "Another phone has entered this round")
    phone.has_tapped("Ben went out")
    phone.press("Clear")
    phone.sees("h1", "Round 2")
    phone.take_the_pencil()
    phone.out("Cal")
    assert winners(game, phone) == ["Ana", "Cal"]


def test_a_keepers_page_learns_of_changes_without_losing_a_tap_or_the_focus(phone, game):
    phone.out("Ana")
    phone.has_sent_all()
    phone.tap("Cal went out")
    game.do("rounds/1/", out(2))
    phone.sees("#player-2 .total", "+3")
    expect(phone.page.get_by_label("Cal went out")).to_be_focused()
    phone.save()
    assert winners(game, phone) == ["Ben", "Cal"]


def test_a_correction_begun_before_another_keepers_does_not_write_over_it(phone, game):
    phone.open(game.play(out(1)).url + "rounds/1/")
    phone.tap("Cal held a king")
    game.do("rounds/1/", out(2))
    phone.press("Save correction")
    phone.sees(f"{QUESTION} .theirs", "Ben went out")
    assert winners(game) == ["Ben"]
    answer(phone, "Keep mine")
    phone.has_sent_all()
    assert game.totals["Ana"] == 4
