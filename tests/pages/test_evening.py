import pytest

from scoring.ledger import audit
from scoring.models import Player, Session, Table
from tests.support.rounds import ANA_16, BEN_4, out
from tests.support.visitors import ClientVisitor


def player_url(name):
    return f"/players/{Player.objects.get(name=name).pk}/"


def test_a_late_joiner_starts_from_a_given_score_in_a_named_round(points):
    points.seats("join", name="Eli", when="later", score=30, after=1)
    assert points.page().one(".absent") == "Eli · starts in round 2 30"
    page = points.play(ANA_16).page()
    assert page.all(".standing .name") == ["Ana", "Eli", "Ben", "Cal", "Dee"]
    assert page.deal == ("Eli", "Ben", "10 cards each, without the 8♦ and 1 seven")


def test_someone_who_returns_is_the_same_player(chips):
    chips.play(out(4)).seats("leave", seat=4)
    chips.play(out(1)).seats("join", name=" dee", when="now")
    assert chips.play(out(4)).totals == {"Ana": 0, "Ben": -3, "Cal": -3, "Dee": 6}


def test_an_undone_joiner_is_off_the_sheet_and_keeps_their_seat_number(chips):
    chips.seats("join", name="Eli", when="now")
    chips.do("undo/")
    assert "Eli" not in chips.totals
    assert "Eli" not in chips.keeper.get("/games/").one(".results")
    chips.seats("join", name="Fay", when="now")
    chips.seats("join", name="Eli", when="now")
    assert chips.play(out(5)).totals["Eli"] == 5


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ({"name": "ana"}, "Ana is playing already."),
        ({"name": "Eli, Fay"}, "Add one player at a time."),
        ({"name": ","}, "Give the player's name."),
        ({"name": "Eli", "score": "100"}, "A starting score must be from 0 to 99."),
    ],
)
def test_a_bad_arrival_gets_a_sentence_and_keeps_the_form(points, data, why):
    answer = points.attempt("players/join/", data | {"when": "now"}, on="players/")
    assert (answer.status, answer.one("#join .error")) == (422, why)
    assert answer.attribute("#join-name", "value") == data["name"]
    assert Player.objects.count() == 4


def test_seats_can_be_reordered_and_the_dealer_set(chips):
    chips.seats("reseat", up=3)
    chips.seats("reseat", dealer=3)
    chips.seats("sit-out", seat=2)
    page = chips.page()
    assert page.all(".standing .name") == ["Ana", "Cal", "Dee"]
    assert page.deal == ("Cal", "Dee", "17 cards each, without the 8♦")


def test_the_rules_page_lists_this_games_values(keeper):
    text = keeper.start(king_held=1, target=150).page("rules/").text
    assert "Each king still in hand gives 1 point to the winner." in text
    assert "The highest total wins once it is 150 or more." in text
    assert "Yes. It counts as both, which adds up to 2." in text


def test_the_currency_cannot_change(chips):
    answer = chips.attempt("rules/change/", {"currency": "points"})
    assert (answer.status, chips.export["rules"]["currency"]) == (422, "chips")


def test_points_are_given_and_taken_with_a_note(points):
    points.do("adjust/", {"seat": 1, "amount": 5, "note": "bonus"})
    points.do("adjust/", {"seat": 2, "amount": 3, "way": "take", "note": "misdeal"})
    points.do("adjust/", {"seat": 3, "amount": "−2", "note": "misdeal"})
    assert points.totals == {"Ana": 5, "Ben": -3, "Cal": -2, "Dee": 0}
    answer = points.attempt("adjust/", {"seat": 1, "amount": 7, "note": "x" * 201})
    assert answer.one(".field .error") == "At most 200 characters fit here, not 201."
    assert answer.attribute("[name=amount]", "value") == "7"


def test_the_log_tells_every_change_in_the_tables_time(clock, keeper):
    game = keeper.start(preset="chips", time_zone="Asia/Tokyo").play(out(1))
    clock.skip(minutes=7)
    game.do("rounds/1/", out(2, comet="held-1"))
    game.do("adjust/", {"payer": 1, "seat": 2, "amount": 2, "note": "a bet"})
    game.do("undo/")
    page = game.page("log/")
    assert page.one(".log h2") == "Saturday 7 March 2026"
    assert page.all("time") == ["05:07"] * 3 + ["05:00"] * 2
    assert page.all(".log span")[:3] == [
        "Undone: Adjustment of 2 chips from Ana to Ben: “a bet”.",
        "Adjustment of 2 chips from Ana to Ben: “a bet”. (undone)",
        "Round 1 corrected. Before: Ana went out (Ana +3, Ben −1, Cal −1, Dee −1). "
        "After: Ben went out; Ana held the Comet (Ana −3, Ben +5, Cal −1, Dee −1).",
    ]


def test_a_rename_shows_everywhere_and_cannot_take_anothers_name(points):
    points.play(ANA_16)
    url, poll = player_url("Ana"), "poll/?version=" + points.page().hidden()["version"]
    assert points.keeper.fill_in(url, {"name": "BEN"}, url + "rename/").status == 422
    points.keeper.fill_in(url, {"name": "Anna"}, url + "rename/")
    assert (points.totals["Anna"], points.page(poll).status) == (16, 200)


def test_two_who_sat_in_one_game_cannot_be_merged(points):
    url, ben = player_url("Ana"), Player.objects.get(name="Ben")
    answer = points.keeper.fill_in(url, {"into": ben.pk}, url + "merge/")
    assert (answer.status, Player.objects.count()) == (422, 4)
    assert "both had a seat in a game" in answer.one(".error")


@pytest.mark.parametrize(("merged", "into"), [("Bob", "Robert"), ("Robert", "Bob")])
def test_a_joining_that_was_undone_stops_no_merge(keeper, merged, into):
    keeper.start("Ana, Robert", "chips").play(out(2))
    game = keeper.start("Ana, Ben", "chips")
    game.seats("join", name="Robert", when="now")
    game.do("undo/")
    game.seats("join", name="Bob", when="now")
    game.play(out(4))
    url = player_url(merged)
    answer = keeper.fill_in(url, {"into": Player.objects.get(name=into).pk}, url + "merge/")
    assert (answer.status, game.totals) == (302, {"Ana": -1, "Ben": -1, into: 2})
    assert merged not in keeper.get("/leaderboard/").text
    assert ClientVisitor().upload(game.export).status == 200
    assert audit.faults_of(Table.objects.first()) == []


def test_a_name_that_only_an_undone_joining_had_is_free(points):
    points.seats("join", name="Anna", when="now")
    points.do("undo/")
    url = player_url("Ana")
    assert points.keeper.fill_in(url, {"name": "Anna"}, url + "rename/").status == 302
    assert points.play(ANA_16).totals == {"Anna": 16, "Ben": 1, "Cal": 0, "Dee": 2}


def test_a_winner_who_was_never_dealt_in_is_the_winner_in_the_history_too(points):
    points.play(ANA_16).seats("join", name="Eli", when="now", score=20)
    points.do("end/")
    assert points.keeper.get("/games/").one(".results .outcome") == "Eli wins"


def test_an_evening_that_passes_midnight_is_one_session(clock, keeper):
    first = keeper.start(time_zone="Europe/Berlin").play(ANA_16)
    clock.skip(hours=5, minutes=59)
    keeper.start().play(BEN_4)
    assert keeper.get(first.session + "summary/").one(".banner + p") == (
        "Our table · Commit · Friday 6 March 2026 · 21:00 to 02:59 · 2 games"
    )
    clock.skip(hours=6, minutes=1)
    assert keeper.start().session != first.session


def test_a_resumed_game_counts_on_the_evening_when_it_was_last_played(clock, keeper):
    game = keeper.start()
    clock.skip(minutes=10)
    before = game.play(ANA_16).session
    clock.skip(days=7)
    game.do("rounds/1/", BEN_4)
    assert (game.session, Session.objects.count()) == (before, 1)
    assert game.play(BEN_4).session != before
    assert "Friday 13 March 2026 · Points to 100 · 2 rounds · 10 min" in game.page("summary/").text


def test_undoing_a_round_saved_in_an_old_game_takes_the_game_back_to_its_evening(clock, chips):
    evening = chips.play(out(1)).session
    clock.skip(days=7)
    assert chips.play(out(2)).session != evening
    chips.do("undo/")
    assert chips.session == evening


def test_an_emptied_rule_is_refused_not_ignored(points):
    answer = points.attempt("rules/change/", {"target": " "})
    assert (answer.status, answer.one(".field .error")) == (422, "Give a number, or 0 for none.")


def test_a_keeper_left_on_an_abandoned_game_is_shown_the_newer_one(clock, keeper):
    abandoned = keeper.start()
    poll = "poll/?version=" + abandoned.page().hidden()["version"]
    clock.skip(minutes=1)
    played = keeper.start(preset="chips").play(out(1))
    assert abandoned.page(poll).status == 200
    assert abandoned.page().attribute("#stored .aside a", "href") == played.url
    assert keeper.get(played.session + "summary/").one(".banner + p").endswith("1 game")
