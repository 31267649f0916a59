"""Home, the menu, Players, the rules of a game in play, and its result."""

import pytest

from scoring.models import Player
from tests.support.rounds import ANA_16, BEN_4, out


def order(game):
    return game.page("players/").all(".sitters .grow b")


def buttons(game, seat):
    return game.page("players/").all(f"#seat-{seat} button:not([disabled])")


def test_a_first_visit_offers_a_game_the_rules_and_a_small_way_back_in(keeper):
    page = keeper.get("/")
    assert page.all("main a")[:2] == ["New game", "How to play"]
    assert page.all("main details:not([open]) summary") == ["Played here before?"]
    assert not page.all("code")


def test_home_is_tonight_and_then_last_time(keeper, clock):
    keeper.start("Fay, Gus", "chips").play(out(1)).do("end/")
    clock.skip(days=7)
    keeper.start("Cal, Dee", "chips").play(out(1), out(1)).do("end/")
    game = keeper.start().play(ANA_16)
    page = keeper.get("/")
    assert page.all("main h2") == ["Tonight", "Last time"]
    assert page.one(".felt").startswith("Ana needs 84 to win after 1 round Ana 16")
    assert page.attribute(".felt a", "href") == game.url
    assert page.one("a.game") == "Cal won the game for chips 2 rounds Cal +2 Dee −2"
    assert page.one(".evening") == "Fay wins the evening Fri 6 Mar 2026 · 1 game · 2 players"


def test_two_games_at_once_are_each_known_by_their_players(keeper):
    keeper.start("Ana, Ben")
    keeper.start("Cal, Dee")
    assert keeper.get("/").all(".felt .scores") == ["Cal 0 Dee 0", "Ana 0 Ben 0"]


def test_home_says_how_many_more_games_are_unfinished(keeper, clock):
    for _ in range(7):
        keeper.start(preset="chips").play(out(1))
        clock.skip(days=1)
    page = keeper.get("/")
    assert (len(page.all("a.game")), page.one(".more-games")) == (5, "2 more")
    assert len(keeper.get(page.attribute(".more-games", "href")).all(".results li")) == 7


@pytest.mark.parametrize("url", ["/", "/games/", "/leaderboard/"])
def test_home_history_and_the_leaderboard_are_one_tap_apart(points, url):
    page = points.keeper.get(url)
    assert page.all(".tabs a") == ["Home", "History", "Leaderboard"]
    assert page.attribute(".tabs [aria-current]", "href").startswith(f"{url}?table=")


@pytest.mark.parametrize("over", [False, True])
def test_a_menu_is_short_and_each_page_has_the_name_of_its_link(chips, over):
    chips.play(out(1))
    if over:
        chips.do("end/")
    more = chips.page("more/")
    links = [
        *((node, node.text()) for node in chips.page().shown.css("#menu a")),
        *((node, node.text()) for node in chips.keeper.get("/").dom.css("#menu a")),
        *((node, node.css_first("b").text()) for node in more.dom.css(".ways a:not([download])")),
    ]
    assert len(chips.page().all("#menu a")) <= 9
    titles = {
        name.strip(): chips.keeper.get(link.attributes["href"]).one("h1") for link, name in links
    }
    assert titles.pop("Home") == "Our table"
    assert list(titles.values()) == list(titles)


def test_a_short_line_says_what_each_change_did(keeper):
    game = keeper.start(preset="chips", stack=20).play(out(1), out(1))

    def said(path, data=(), on=None):
        game.do(path, data, on)
        return " ".join(game.page().all(".said"))

    assert said("rounds/1/", out(2, ante=1, dealt=[1, 2, 3, 4])) == "Round 1 corrected."
    assert said("rounds/2/strike/", on="rounds/2/") == "Round 2 struck."
    assert said("undo/") == "Undone: Round 2 struck."
    bet = {"payer": 1, "seat": 2, "amount": 1, "note": "A bet"}
    assert said("adjust/", bet) == "Adjustment of 1 chip from Ana to Ben: “A bet”."
    assert said("chips/top-up/", {"seat": 3, "chips": 5}, "chips/") == "Cal topped up with 5 chips."
    assert said("players/sit-out/", {"seat": 4}, "players/") == "Dee sat out from round 3."
    assert said("end/") == ""
    assert said("reopen/", on="") == "The game was reopened."
    keeper.get(game.do("delete/", on="more/").headers["Location"])
    keeper.fill_in("/games/?deleted=on", action=game.url + "restore/")
    assert game.page().all(".said") == ["The game was restored."]
    assert game.page().all(".said") == [""]


def test_someone_who_comes_back_sits_where_they_are_put(chips):
    chips.play(out(1)).seats("leave", seat=4)
    chips.seats("join", name="Dee", when="now", after=1)
    assert order(chips) == ["Ana", "Dee", "Ben", "Cal"]
    assert "Ben deals" in chips.page("players/").one("#seat-2 .grow")
    chips.do("undo/")
    assert "Dee left" in chips.page("players/").one("#seat-4 .grow")


def test_someone_sitting_out_can_leave(chips):
    chips.seats("sit-out", seat=2)
    assert "Leave" in buttons(chips, 2)
    chips.seats("leave", seat=2)
    assert "Leave" not in buttons(chips, 2)


def test_someone_who_waits_is_listed_once(chips):
    chips.seats("join", name="Eli", when="later")
    assert order(chips) == ["Ana", "Ben", "Cal", "Dee", "Eli"]


def test_a_finished_games_players_have_no_buttons(chips):
    chips.play(out(1)).do("end/")
    assert (len(order(chips)), chips.page("players/").all("main button")) == (4, [])


def test_reseating_comes_back_to_the_open_row_and_says_what_happened(chips):
    url = chips.seats("reseat", down=2).headers["Location"]
    page = chips.keeper.get(url.removesuffix("#seat-2"))
    assert page.one(".sitters li:has([open]) .grow b") == "Ben"
    assert page.one(".notice") == "Seats from round 1: Ana, Cal, Ben and Dee. Ana deals."


def test_a_player_is_renamed_in_their_row(chips):
    refused = chips.attempt("players/rename/", {"seat": 2, "name": "ana"}, on="players/")
    assert (refused.status, refused.attribute("[open] [type=text]", "value")) == (422, "ana")
    chips.seats("rename", seat=2, name="Benny")
    assert chips.page("players/").one(".notice") == "Ben is now called Benny."
    assert Player.objects.filter(name="Benny").exists()


def test_play_on_offers_a_target_that_is_high_enough(keeper):
    game = keeper.start(target=10).play(ANA_16)
    page = game.page("rules/change/")
    assert (page.one("h1"), page.attribute("[name=target]", "value")) == ("Play on", "30")
    refused = game.attempt("rules/change/", {"target": 15, "play_on": "on"})
    assert refused.one(".field .error") == "The leader has 16 already. To play on, try 30."
    game.do("rules/change/", {"target": 30, "play_on": "on"})
    game.play(BEN_4)


def test_play_on_offers_another_deal_for_everyone(keeper):
    game = keeper.start(preset="chips", rounds=2).play(out(1), out(1))
    assert game.page("rules/change/").attribute("[name=rounds]", "value") == "6"
    assert game.attempt("rules/change/", {"rounds": 2, "play_on": "on"}).status == 422


@pytest.mark.parametrize("number", [1, 2, 3])
def test_one_rounds_corrected_ante_is_one_note_on_that_round(chips, number):
    chips.play(out(1), out(1), out(1)).do("end/")
    chips.do(f"rounds/{number}/", out(1, ante=2, dealt=[1, 2, 3, 4]))
    text = chips.page("summary/").text
    assert f"Round {number} had an ante of 2." in text
    assert "From round" not in text


def test_the_result_has_the_best_hand_and_a_way_to_finish_the_evening(keeper):
    page = keeper.start(target=10).play(BEN_4, ANA_16).page()
    assert "Best round Ana +16" in page.one(".best")
    assert {"Finish the evening", "Play on"} <= set(page.all(".afterwards a"))
