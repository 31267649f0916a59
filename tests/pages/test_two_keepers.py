"""Runs of posts that have waited on a phone, and what happens when another keeper wrote too."""

import pytest

from scoring import models
from tests.support.outbox import Outbox
from tests.support.rounds import out
from tests.support.visitors import ClientVisitor, Game

ANA, BEN, CAL, DEE = (out(seat) for seat in (1, 2, 3, 4))


@pytest.fixture
def other(chips):
    return Outbox.of_another_keeper(chips)


def winners(game):
    """Of each round that counts. With no kings, only the winner gains."""
    counted = (played["scores"] for played in game.export["rounds"] if not played["struck"])
    return [max(scores, key=scores.get) for scores in counted]


def test_a_run_is_stored_in_order_and_once_though_its_answer_is_lost(chips, other):
    other.play(ANA, ANA, BEN).send(is_heard=False)
    answer = other.play(CAL).send()
    assert (answer.status, len(answer.said["answered"])) == (200, 4)
    assert winners(chips) == ["Ana", "Ana", "Ben", "Cal"]
    assert answer.all("#stored tbody th") == ["4", "3", "2", "1"]


def test_a_waiting_round_can_be_corrected_struck_and_undone_by_later_posts(chips, other):
    first, second = other.add("rounds/", ANA), other.add("rounds/", ANA)
    other.play(CAL).add("undo/")
    other.add("rounds/1/", BEN, of=first)
    other.add("rounds/2/strike/", of=second)
    assert (other.send().status, winners(chips)) == (200, ["Ben"])


def test_a_post_is_dated_by_its_age(clock, keeper):
    phone = Outbox(keeper.start(preset="chips"))
    clock.skip(days=2)
    phone.add("rounds/", ANA, age=47 * 60 * 60)
    phone.send()
    assert phone.game.export["log"][-1]["at"].startswith("2026-03-06T21:00")


def test_hands_that_both_keepers_entered_alike_are_stored_once_with_no_question(chips, other):
    chips.play(ANA, ANA)
    assert other.play(ANA, ANA, BEN).send().status == 200
    assert winners(chips) == ["Ana", "Ana", "Ben"]


def test_a_lone_keeper_s_two_tabs_enter_two_hands(chips):
    one, two = Outbox(chips), Outbox(chips)
    one.play(ANA).send()
    two.look().play(ANA).send()
    assert winners(chips) == ["Ana", "Ana"]


@pytest.mark.parametrize(
    ("kept", "order"),
    [
        ("theirs", ["Ben", "Cal"]),
        ("mine", ["Ana", "Ben", "Cal"]),
        ("both", ["Ben", "Cal", "Ana", "Ben", "Cal"]),
    ],
)
def test_two_runs_that_differ_earn_one_question(chips, other, kept, order):
    chips.play(BEN, CAL)
    asked = other.play(ANA, BEN, CAL).send()
    assert (asked.status, asked.said["answered"]) == (409, [])
    assert asked.all(".theirs li b") == ["Round 1: Ben went out", "Round 2: Cal went out"]
    assert len(asked.all(".mine li")) == 3
    other.send(kept, is_heard=False)
    assert (other.send(kept).status, other.waiting, winners(chips)) == (200, [], order)


def test_what_was_not_kept_is_in_the_log(chips, other):
    chips.play(BEN)
    other.play(ANA).send()
    other.send("theirs")
    assert "Ana went out" in chips.page("log/").text.partition("and not kept")[2]


def test_after_keeping_theirs_the_next_hand_is_still_stored_once(chips, other):
    chips.play(ANA)
    other.play(BEN).send()
    other.send("theirs")
    for hand in CAL, DEE, DEE:
        chips.play(hand)
        assert other.play(hand).send().status == 200
    assert winners(chips) == ["Ana", "Cal", "Dee", "Dee"]


def test_a_round_that_the_other_keeper_undid_does_not_come_back_unasked(chips, other):
    chips.play(ANA, BEN).do("undo/")
    asked = other.play(ANA, BEN).send()
    assert (asked.status, winners(chips)) == (409, ["Ana"])
    assert asked.one(".theirs li") == "Undone: Round 2"


def test_an_answer_is_not_taken_for_a_question_that_has_changed(chips, other):
    chips.play(BEN)
    other.play(ANA).send()
    chips.play(CAL)
    assert (other.send("mine").status, winners(chips)) == (409, ["Ben", "Cal"])


def test_a_refused_post_holds_up_those_behind_it_and_can_be_dropped(chips, other):
    refused = other.play(ANA, out(9), BEN).send()
    assert (refused.status, len(other.waiting), winners(chips)) == (422, 2, ["Ana"])
    assert "1 later change waits behind it" in refused.text
    assert (other.send("drop").status, winners(chips)) == (200, ["Ana", "Ben"])


def test_a_rematch_from_an_old_result_joins_the_game_in_play(keeper):
    first = keeper.start(preset="chips", rounds=1).play(ANA)
    other = Outbox.of_another_keeper(first)
    second = Game(keeper, first.do("rematch/", on="").headers["Location"]).play(BEN)
    third = Game(keeper, second.do("rematch/", on="").headers["Location"])
    other.add("rematch/")
    other.send()
    assert (other.game.url, models.Game.objects.count()) == (third.url, 3)


def test_a_waiting_rematch_s_hands_go_into_the_game_that_the_other_keeper_started(keeper):
    first = keeper.start(preset="chips", rounds=1).play(ANA)
    other = Outbox.of_another_keeper(first)
    second = keeper.start(preset="chips").play(BEN)
    other.add("rematch/")
    other.play(BEN).send()
    assert (other.game.url, other.waiting, winners(second)) == (second.url, [], ["Ben"])


def test_the_phone_that_made_the_latest_round_has_the_pencil_until_it_is_idle(clock, keeper):
    def follows(game, query=""):
        return bool(game.page(query).all("#board.following"))

    game = keeper.start(preset="chips")
    other = Outbox.of_another_keeper(game).game
    assert not follows(other)
    game.play(ANA)
    assert (follows(game), follows(other), follows(other, "?here")) == (False, True, False)
    other.play(ANA)
    assert (follows(game), follows(other), winners(game)) == (True, False, ["Ana", "Ana"])
    clock.skip(minutes=31)
    assert not follows(game)


@pytest.mark.parametrize(
    "fields", [{"then": "delete/?token=abcdefgh"}, {"age": "soon"}, {"shown": "[" * 2000}]
)
def test_a_run_that_no_phone_could_have_written_stores_nothing(chips, fields):
    posted = chips.page().hidden("#round") | ANA | fields
    assert chips.keeper.post(chips.url + "rounds/?waiting", posted, htmx=True).status == 400
    assert winners(chips) == []


def test_news_is_204_from_one_query_until_the_game_changes(chips, django_assert_num_queries):
    news = f"{chips.url}news/?version={models.Game.objects.get().version}"
    with django_assert_num_queries(1):
        assert chips.keeper.get(news, htmx=True).status == 204
    chips.play(ANA)
    assert chips.keeper.get(news, htmx=True).all("#stored tbody th") == ["1"]


def test_knowing_the_version_tells_nothing_to_a_stranger_or_of_a_deleted_game(chips):
    news = f"{chips.url}news/?version={models.Game.objects.get().version}"
    assert ClientVisitor().get(news, htmx=True).status == 404
    models.Game.objects.update(deleted=True)
    assert chips.keeper.get(news, htmx=True).status == 404


def test_a_save_draws_only_its_own_row_onto_the_sheet_that_the_phone_shows(chips):
    phone = Outbox(chips.play(ANA, ANA))
    phone.add("rounds/", BEN, version=phone.form["version"])
    assert phone.send().content.count(b"<tr") == 1
    phone.add("rounds/", BEN, version="another")
    assert phone.send().all("#stored tbody th") == ["4", "3", "2", "1"]


@pytest.mark.parametrize("rule", ["rounds", "target"])
def test_a_hand_is_the_same_though_one_keeper_has_changed_when_the_game_ends(chips, other, rule):
    chips.do("rules/change/", {rule: 50})
    chips.play(ANA)
    assert (other.play(ANA).send().status, winners(chips)) == (200, ["Ana"])
