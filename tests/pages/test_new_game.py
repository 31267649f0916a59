import pytest

from scoring.models import Game, Player, Table
from tests.support.rounds import out
from tests.support.visitors import Game as Played


def attempt(keeper, **data):
    return keeper.fill_in("/games/new/", {"players": "Ana, Ben", "preset": "points"} | data)


def seated(page):
    return [node.attributes["value"] for node in page.dom.css("[name=seated]")]


def lined_up(keeper, **data):
    page = keeper.submit(keeper.get("/games/new/"), "/games/new/line-up/", data)
    return seated(page), page.attribute("[name=deals][checked]", "aria-label")


@pytest.mark.parametrize(
    "typed",
    [
        "Zoë,李雷,Mary Ann",
        " Zoe\u0308 ;; 李雷 ; Mary   Ann ;",
        "Zoë\t李雷\tMary\xa0Ann",
        "\ufeffZoë\r\n\r\n李雷\r\nMary Ann\r\n",
        "Zoë，李雷、Mary Ann",
        "\u202eZoë,李\x00雷,Mary Ann\u200b",
    ],
)
def test_names_are_read_however_they_are_typed_or_pasted(keeper, typed):
    assert list(keeper.start(typed).totals) == ["Zoë", "李雷", "Mary Ann"]


def test_ana_is_the_tables_ana(keeper):
    keeper.start("Ana, Straße")
    assert list(keeper.start("STRASSE, ana").totals) == ["Straße", "Ana"]
    assert Player.objects.count() == 2


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ({"players": "Ana, Ben, ana"}, "ana is in the list twice"),
        ({"players": "Ana Ben Cal"}, "at least 2 names, with commas"),
        ({"players": ",".join("ABCDEFGHIJKLM")}, "2 to 12 players, not 13"),
        ({"players": "Ana," + "x" * 41}, "longer than 40 characters"),
        ({"dealer": "Cal"}, "first dealer must be one of the players"),
        ({"preset": "bridge"}, "Choose one of those offered"),
        ({"king_held": "1001"}, "from 0 to 1,000"),
        ({"target": "1000001"}, "from 0 to 1,000,000"),
        ({"card_left": "1,5"}, "whole number"),
        ({"players": "A,B,C,D", "hand_size": "13"}, "4 players can have at most 12 cards"),
        ({"preset": "chips", "king_held_per": "round"}, "once a round only in a game for points"),
        ({"preset": "chips", "chip_value": "1,000"}, "could mean thousands or decimals"),
    ],
)
def test_bad_input_gets_a_sentence_beside_its_field_and_is_kept(keeper, data, why):
    answer = attempt(keeper, **data)
    assert answer.status == 422
    assert why in answer.one(":is(.field, fieldset, #line-up) .error")
    assert seated(answer) == data.get("players", "Ana, Ben").replace(", ", ",").split(",")
    assert not Table.objects.exists()


@pytest.mark.parametrize("dealer", ["cal", "3"])
def test_the_first_dealer_is_named_or_numbered(keeper, dealer):
    assert keeper.start(dealer=dealer).page().deal[:2] == ("Cal", "Dee")


@pytest.mark.parametrize("typed", ["1000", " 1,000 ", "1.000", "1 000", "１０００"])
def test_a_number_is_read_as_people_write_it(keeper, typed):
    assert keeper.start(target=typed).export["rules"]["target"] == 1000


def test_a_blank_rule_is_the_presets_and_zero_is_zero(keeper):
    rules = keeper.start(preset=" Foster ", ante="", ace_led="0", king_held_to="WINNER").export[
        "rules"
    ]
    assert (rules["ante"], rules["ace_led"], rules["king_held_to"]) == (1, 0, "winner")


def test_a_tables_last_rules_and_stakes_are_offered_again(keeper):
    first = keeper.start(preset="chips", ante="3", chip_value="0,25", sign="€")
    page = keeper.get("/games/new/")
    assert page.attribute("[name=preset][checked]", "value") == "last"
    assert page.attribute("[name=chip_value]", "value") == "0.25"
    assert keeper.start(preset="last").export["rules"] == first.export["rules"]


def test_an_earlier_player_is_one_tap_without_javascript(keeper):
    keeper.start()
    page = keeper.get("/games/new/")
    assert page.all("[name=add] bdi") == ["Ana", "Ben", "Cal", "Dee"]
    answer = keeper.submit(page, "/games/new/line-up/", {"players": "Eli,", "add": "Cal"})
    assert (seated(answer), answer.all("[aria-pressed=true]")) == (
        ["Eli", "Cal"],
        ["Cal 2", "Eli 1 · deals"],
    )
    assert not answer.all(".error")


@pytest.mark.parametrize(
    ("tapped", "names", "dealer"),
    [
        ({"players": "Dee\nEli"}, "Ana Ben Cal Dee Eli", "Ben"),
        ({"up": 2}, "Ben Ana Cal", "Ben"),
        ({"up": 3}, "Ana Cal Ben", "Ben"),
        ({"up": 1}, "Ana Ben Cal", "Ben"),
        ({"remove": 1}, "Ben Cal", "Ben"),
        ({"remove": 2}, "Ana Cal", "Ana"),
        ({"add": "cal"}, "Ana Ben", "Ben"),
    ],
)
def test_the_deal_stays_with_its_player_as_the_line_up_changes(keeper, tapped, names, dealer):
    found = lined_up(keeper, seated=["Ana", "Ben", "Cal"], deals=2, **tapped)
    assert found == (names.split(), f"{dealer} deals")


def test_the_dealer_deals_under_a_corrected_name(keeper):
    assert lined_up(keeper, seated=["Ana", "Cy"], deals=2)[1] == "Cy deals"
    game = keeper.start("", seated=["Ana", "Cyril"], deals=2)
    assert game.page().deal[0] == "Cyril"


@pytest.mark.parametrize(
    "data",
    [
        {"preset": "points", "ante": "0.50", "chip_value": "1,000", "stack": "lots"},
        {"preset": "chips", "going_out": "0.50", "play_to": "50"},
    ],
)
def test_a_field_of_the_other_way_to_play_is_ignored(keeper, data):
    rules = keeper.start(**data).export["rules"]
    usual = {"points": (0, 1, 100), "chips": (1, 0, 0)}[data["preset"]]
    assert (rules["ante"], rules["going_out"], rules["target"]) == usual


def test_points_to_50_is_a_tap_and_is_offered_again(keeper):
    assert keeper.start(play_to=50, target=75).export["rules"]["target"] == 75
    assert keeper.start(play_to=50).export["rules"]["target"] == 50
    page = keeper.get("/games/new/")
    assert page.all(".choice:has([checked]) b") == ["Points", "50"]
    assert keeper.start(preset="last").export["rules"]["target"] == 50


def test_back_and_start_game_offers_the_game_in_play(keeper):
    page, tapped = keeper.get("/games/new/"), {"preset": "chips", "start": "unless_playing"}
    tapped["players"] = "Ana, Ben"
    first, twice = (keeper.submit(page, "/games/new/", tapped) for _ in range(2))
    game = Played(keeper, first.headers["Location"]).play(out(1))
    assert twice.headers["Location"] == game.url

    asked = attempt(keeper, **tapped)
    assert (asked.status, asked.attribute(".bar a", "href")) == (409, game.url)
    assert (asked.one(".warn"), Game.objects.count()) == ("Ana and Ben have a game in play.", 1)
    another = {"preset": "chips", "seated": seated(asked)}
    assert keeper.submit(asked, "/games/new/", another).status == 302
    assert attempt(keeper, **tapped | {"players": "Cal, Dee"}).status == 302


def test_a_table_outside_its_rules_range_gets_a_note_not_a_refusal(keeper):
    assert "written for 4 or more" in keeper.start("Ana, Ben", "chips").page().text


def test_a_double_tap_starts_one_game_at_one_table_even_if_no_cookie_came_back(keeper):
    page, data = keeper.get("/games/new/"), {"players": "Ana, Ben", "preset": "chips"}
    first = keeper.submit(page, "/games/new/", data)
    for name in [name for name in keeper.client.cookies if name != "commit_csrf"]:
        del keeper.client.cookies[name]
    assert keeper.submit(page, "/games/new/", data).headers["Location"] == first.headers["Location"]
    assert (Table.objects.count(), Game.objects.count()) == (1, 1)
    assert keeper.submit(page, "/games/new/", data | {"players": "Cal, Dee"}).status == 409


def test_a_rematch_has_the_same_table_rules_and_the_next_dealer(keeper):
    game = keeper.start(preset="chips", ante="2").play(out(1))
    game.seats("leave", seat=4)
    game.do("end/")
    first, second = (game.do("rematch/", on="").headers["Location"] for _ in range(2))
    rematch = Played(keeper, first)
    assert first == second != game.url
    assert rematch.totals == {"Ana": 0, "Ben": 0, "Cal": 0}
    assert rematch.export["rules"]["ante"] == 2
    assert rematch.page().deal[0] == "Ben"


def test_as_last_time_means_the_rules_that_the_form_showed(keeper):
    keeper.start(preset="chips", ante=5)
    page = keeper.get("/games/new/")
    keeper.start(target=50)
    answer = keeper.submit(page, "/games/new/", {"players": "Ana, Ben", "preset": "last"})
    assert Played(keeper, answer.headers["Location"]).export["rules"]["ante"] == 5


def test_a_returning_table_is_seated_with_the_deal_passed_on(keeper):
    keeper.start("Dee, Cal, Ben, Ana", "chips").play(out(1)).seats("leave", seat=3)
    page = keeper.get("/games/new/")
    assert page.all("[aria-pressed=true]") == ["Ana 3", "Cal 2 · deals", "Dee 1"]
    assert seated(page) == ["Dee", "Cal", "Ana"]
    assert page.all(".choice:has([name=preset][checked]) b") == ["Chips"]


def test_another_game_is_filled_in_from_its_own_result_and_not_the_latest(keeper):
    first = keeper.start("Ana, Ben", "chips", ante=3).play(out(1))
    first.do("end/")
    keeper.start("Cal, Dee")
    page = keeper.get(first.page().attribute("#rematch a", "href"))
    assert page.attribute("[name=preset][checked]", "value") == "last"
    answer = keeper.submit(page, "/games/new/", {"seated": seated(page), "preset": "last"})
    again = Played(keeper, answer.headers["Location"])
    assert (list(again.totals), again.export["rules"]["ante"]) == (["Ana", "Ben"], 3)


def test_a_retired_player_is_not_seated_or_offered_but_is_found_by_name(keeper):
    keeper.start("Ana, Ben, Cal")
    Player.objects.filter(name="Ben").update(retired=True)
    page = keeper.get("/games/new/")
    assert seated(page) == page.all("[name=add] bdi") == ["Ana", "Cal"]
    assert keeper.start("Ana, Dee").page("players/").all("#arrivals bdi") == ["Cal"]
    assert list(keeper.start("Ana, ben").totals) == ["Ana", "Ben"]
    assert Player.objects.count() == 4
