import pytest

from scoring.ledger.tickets import keeper_of
from scoring.models import Entry
from scoring.rules.facts import COUNTS
from tests.rules.table import WORKED
from tests.support.rounds import ANA_16, BEN_4, out


def start_case(keeper, case):
    names = ",".join("ABCDEF"[: case["players"]])
    told = case["round"]
    fields = {f"{c}-{n}": count for c in COUNTS for n, count in enumerate(told.get(c, []), 1)}
    game = keeper.start(names, case["preset"], **case.get("rules", {}))
    return game, fields | {"winner": told["winner"], "comet": told["comet"]}


@pytest.mark.parametrize("case", WORKED["scored"], ids=lambda case: case["name"])
def test_a_worked_round_through_the_form(keeper, case):
    game, fields = start_case(keeper, case)
    assert list(game.play(fields).export["rounds"][0]["scores"].values()) == case["scores"]


@pytest.mark.parametrize("htmx", [False, True])
@pytest.mark.parametrize("case", WORKED["refused"], ids=lambda case: case["name"])
def test_an_impossible_round_gets_422_and_its_taps_back(keeper, case, htmx):
    game, fields = start_case(keeper, case)
    answer = game.try_round(fields, htmx=htmx)
    assert answer.status == 422
    assert len(answer.all(".player .error")) == 1
    assert answer.taps == {name: str(value) for name, value in fields.items() if value}
    assert game.export["rounds"] == []


def test_the_sentence_is_in_the_block_of_the_player_at_fault(points):
    answer = points.try_round(ANA_16 | {"cards_left-2": "1"})
    assert answer.one("#player-2 .error") == "Ben can't hold 2 kings with 1 card left."


def test_a_fact_about_someone_who_is_not_dealt_in_is_refused(points):
    answer = points.try_round(ANA_16 | {"cards_left-5": "1"})
    assert (answer.status, answer.one("p.error")) == (422, "Seat 5 was not dealt into round 1.")


def test_after_a_save_the_page_has_reasons_totals_and_the_next_deal(points):
    page = points.play(ANA_16, BEN_4).page()
    assert page.one("h1") == "Round 3"
    assert page.all(".total") == ["16", "5", "0", "2"]
    assert page.one(".last-round") == "Ben won round 2 +4 went out +1 3 cards left +3"
    assert page.one("#player-1 .race") == "84 to go"
    assert page.deal == ("Cal", "Dee", "12 cards each, without the 8♦ and 3 sevens")
    assert page.all(".sheet tbody tr") == ["2 0 16 +4 5 0 0 0 2", "1 +16 16 +1 1 0 0 +2 2"]
    assert page.attribute("#player-1 progress", "value") == "16"


def test_htmx_gets_the_stored_parts_in_the_same_request_and_no_form(points):
    answer = points.try_round(ANA_16, htmx=True)
    assert (answer.status, answer.all("#round, h1")) == (200, [])
    assert answer.one("#stored[hx-swap-oob] .amounts") == (
        "went out +1 9 cards left +9 king played +1 Ben kept 2 kings +4 Cal kept the Comet +1"
    )


def test_the_page_shows_ten_rounds_and_the_whole_sheet_all(chips):
    chips.play(*[out(1)] * 12)
    assert chips.page().all(".sheet tbody th") == [str(n) for n in range(12, 2, -1)]
    assert chips.page().all(".sheet tbody tr")[-1] == "3 +3 +9 −1 −3 −1 −3 −1 −3"
    assert chips.page().attribute("#stored .buttons a", "href") == chips.url + "sheet/"
    assert len(chips.page("sheet/").all(".sheet tbody tr")) == 12


def test_the_form_asks_only_for_what_the_rules_pay_for(keeper):
    def asked(game):
        inputs = game.page().dom.css(".player input")
        return {node.attributes["name"].split("-")[0] for node in inputs}

    assert asked(keeper.start(preset="chips")) == {"winner", "kings_held", "comet"}
    assert asked(keeper.start(preset="chips", king_held=0, comet_held=0)) == {"winner"}
    assert asked(keeper.start(preset="foster")) == set(COUNTS[1:]) | {"winner", "comet"}


def test_what_the_rules_do_not_ask_for_is_ignored(chips):
    chips.play({"winner": " 2 ", "cards_left-2": "many", "comet": "Played-9", "kings_held-1": ""})
    assert chips.totals == {"Ana": -1, "Ben": 3, "Cal": -1, "Dee": -1}


def test_a_preview_scores_as_far_as_it_is_filled_in_and_stores_nothing(points):
    def preview(taps):
        return points.keeper.post(points.url + "preview/", points.page().hidden() | taps, htmx=True)

    assert preview({"kings_played-2": 1}).one("#status") == "Who went out? Ben +1"
    half_way = preview({"winner": 1, "cards_left-2": 3})
    assert half_way.one("#status") == "Cal's cards left? Tap the number."
    assert (half_way.one(".asked .name"), half_way.one("#player-1 .going")) == ("Cal", "0 → 4")
    assert preview(ANA_16).one("#status") == "Ana scores 16 ✓ All 4 kings and the Comet"
    assert "Four kings not accounted for" in preview(BEN_4).one("#status")
    assert Entry.objects.count() == 1


def test_a_correction_changes_later_totals_and_the_result(keeper):
    game = keeper.start(target=30).play(ANA_16, ANA_16)
    assert game.export["winners"] == ["Ana"]
    assert game.page("rounds/1/").taps == ANA_16
    game.do("rounds/1/", BEN_4)
    assert (game.totals, game.export["winners"]) == ({"Ana": 16, "Ben": 5, "Cal": 0, "Dee": 2}, [])


def test_a_struck_round_shows_struck_and_a_correction_brings_it_back(points):
    points.play(ANA_16, BEN_4).do("rounds/1/strike/", on="rounds/1/")
    assert (points.totals["Ana"], points.page().one("h1")) == (0, "Round 3")
    assert points.page().one(".struck th") == "1 struck"
    points.do("rounds/1/", ANA_16)
    assert points.totals["Ana"] == 16


def test_a_correction_can_put_right_who_was_dealt_in_and_the_ante(chips):
    chips.play(out(1)).do("rounds/1/", out(1, dealt=[1, 2, 3], ante=2))
    assert chips.totals == {"Ana": 4, "Ben": -2, "Cal": -2, "Dee": 0}
    answer = chips.attempt("rounds/1/", out(1, dealt=[1]))
    assert (answer.status, answer.one("fieldset .error")) == (
        422,
        "A round takes 2 to 12 players, not 1.",
    )


def test_a_correction_is_judged_by_its_own_rounds_players_and_rules(points):
    points.play(ANA_16).seats("join", name="Eli", when="now")
    points.do("rules/change/", {"card_left": 0})
    # Five players hold 10 cards at most, but these four held 12.
    points.do("rounds/1/", BEN_4 | {"cards_left-1": 12})
    assert points.totals["Ben"] == 1 + 14


def test_undo_names_what_it_takes_back_and_refills_the_form(points):
    points.play(ANA_16, BEN_4)
    assert points.page("undo/").one("h2") == "Undo round 2?"
    assert "Ben went out" in points.page("undo/").one(".notice")
    points.do("undo/")
    assert points.page().taps == BEN_4
    points.do("undo/")
    assert (points.page().taps, points.page("?blank").taps) == (ANA_16, {})
    assert "nothing to undo" in points.page("undo/").text
    assert points.play(BEN_4).page().taps == {}


def test_a_game_ends_by_hand_and_reopens(chips):
    chips.play(out(1), out(2)).do("end/")
    assert chips.page().one(".hero h2") == "Ana and Ben share the win"
    chips.do("reopen/", on="")
    assert chips.play(out(1)).export["winners"] == []


def test_the_sheet_says_after_which_round_the_target_was_reached(keeper):
    game = keeper.start(target=16).play(BEN_4, BEN_4)
    game.do("rounds/1/", ANA_16)
    assert "The target was reached after round 1" in game.page().text
    assert len(game.export["rounds"]) == 2


def test_the_comet_is_ignored_where_the_rules_do_not_ask_for_it(keeper):
    game = keeper.start(preset="chips", comet_held=0).play(out(1, comet="anything"))
    assert game.totals["Ana"] == 3


def test_the_last_round_can_be_taken_back_from_under_a_correction(chips):
    chips.play(out(1), out(1), out(2)).do("rounds/1/", out(3))
    assert chips.page("undo/").all("h2, button[name=round]") == [
        "Undo the correction of round 1?",
        "Undo round 3 instead",
    ]
    chips.do("undo/", {"round": 3})
    # Cal has won round 1, and Ana round 2.
    assert chips.totals == {"Ana": 2, "Ben": -2, "Cal": 2, "Dee": -2}


def test_a_correction_that_leaves_the_game_over_does_not_say_that_it_was_reopened(keeper):
    game = keeper.start(target=16).play(BEN_4, ANA_16)
    game.do("rounds/2/", ANA_16 | {"cards_left-2": 4})
    page = game.page()
    assert (page.one(".said"), page.one(".hero h2")) == ("Round 2 corrected.", "Ana wins")
    game.do("rounds/1/", ANA_16)
    assert "The target was reached after round 1" in game.page().one("#over .earlier")


def test_the_last_round_s_hand_overs_are_shown_with_the_result(keeper):
    page = keeper.start(preset="chips", rounds=1).play(out(1, **{"kings_held-2": 1})).page()
    assert page.one(".hero h2") == "Ana wins"
    assert "Ben hands Ana 1" in page.one("#pot")


@pytest.mark.parametrize(
    "players", ["Christopher Alexander A, Christopher Alexander B", "Grandma, Grandpa"]
)
def test_two_like_names_are_told_apart_in_the_bar_and_by_their_badges(keeper, players):
    game = keeper.start(players)
    asked = [game.try_round({"winner": seat}).one(".player .error") for seat in (1, 2)]
    bars = [
        keeper.post(game.url + "preview/", game.page().hidden() | {"winner": seat}).one("#status b")
        for seat in (1, 2)
    ]
    badges = [node.attributes for node in game.page().dom.css(".player .badge")]
    assert asked[0] != asked[1]
    assert bars[0] != bars[1]
    assert max(map(len, bars)) < 32
    first, second = (badge["data-letters"] for badge in badges)
    assert not (first.startswith(second) or second.startswith(first))


def test_the_test_client_posts_what_the_pages_would(keeper):
    on_the_page = keeper.get("/games/new/").hidden("#new-game")
    assert keeper.new_game_form().keys() == on_the_page.keys()
    game = keeper.start(preset="chips").play(out(1))
    page, made = game.page(), keeper.round_form(game)
    drawn = page.hidden("#round")
    assert keeper_of(made["token"]) == keeper_of(drawn["token"]) != ""
    fresh = dict.fromkeys(["token", "csrfmiddlewaretoken"])
    assert made | fresh == drawn | fresh
    assert page.attribute('#menu a[href$="/share/"]', "href") == game.session + "share/"
    assert keeper.get("/").attribute("#menu a:last-child", "href") == keeper.table
    assert keeper.submit(page, game.url + "rounds/", out(2)).status == 302
