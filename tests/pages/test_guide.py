"""How to play shows the very cards, and its worked hand is scored by the rules in force."""

import pytest

from tests.support.visitors import ClientVisitor


def guide(query=""):
    page = ClientVisitor().get("/how-to-play/" + query)
    assert page.status == 200
    return page


def pictures(page):
    """Each step's cards that lie face up."""
    faces = (figure.css(".face:not(.down)") for figure in page.dom.css("figure"))
    return [" ".join("".join(face.text().split()) for face in laid) for laid in faces]


@pytest.mark.parametrize(
    ("rules", "scores"),
    [
        # Ana: out 1, 9 cards, her king 1, Ben's kings 4, the Comet 1. Dee: her king and the Comet.
        ("points", ["+16", "+1", "0", "+2"]),
        # Three antes, 1 for Ben's kings and 2 for Cal's Comet.
        ("chips", ["+6", "−2", "−3", "−1"]),
        # Ben and Cal each pay the ante, 3 for cards played and 6 for their own, and get 2 back.
        ("foster", ["+8", "−8", "−8", "+8"]),
    ],
)
def test_the_worked_hand_is_scored_by_each_preset(rules, scores):
    assert guide(f"?rules={rules}").all(".whose b") == scores


def test_a_game_s_guide_uses_its_own_values_for_keeper_and_watcher(keeper):
    game = keeper.start("Eli, Fay, Gus, Hal, Ida", target=50)
    game.do("rules/change/", {"going_out": 5, "comet_played": 7, "hand_size": 2})
    watcher = ClientVisitor()
    link = watcher.get(game.links[0]).attribute("#board header a", "href")
    for page in game.page("rules/"), watcher.get(link):
        assert page.all(".whose b")[0] == "+20"
        assert "stands in for any card: +7" in page.text
        assert "Deal 2 cards each. Set the other 41 aside unseen" in page.text
        assert "once it is 50 or more" in page.text
    assert page.attribute("a.back", "href") == game.links[0]
    assert game.url.encode() not in page.content


@pytest.mark.parametrize("players", range(2, 13))
def test_what_comes_out_leaves_an_even_deal_and_stops_the_run(players):
    out, hand, run, *others = (laid.split() for laid in pictures(guide(f"?players={players}")))
    assert (out[0], len(out)) == ("8♦", 1 + 51 % players)
    assert run[-1] in out
    assert not set(out) & {*hand, *run[:-1], *(card for laid in others for card in laid)}


def test_each_way_has_its_own_lead_and_its_own_comet():
    points, chips = guide(), guide("?rules=chips&players=6")
    assert "plays first, with their lowest card" in points.text
    assert "“Without”" in points.text
    assert "stands in for the 3♣, so the run goes on with the 4♣" in points.text
    assert "plays first, with any card" in chips.text
    assert "Without" not in chips.text
    assert "Follow it with the 10♦" in chips.text
    assert (pictures(chips)[0], len(chips.dom.css(".down"))) == ("8♦", 3)


@pytest.mark.parametrize("query", ["?players=1", "?players=13", "?players=x&rules=%00", "?rules="])
def test_a_mangled_address_shows_the_usual_game(query):
    assert guide(query).one("main") == guide().one("main")


@pytest.mark.parametrize("way", ["points", "chips", "foster"])
def test_new_game_starts_the_way_that_was_being_read(keeper, points, way):
    for reader in keeper, ClientVisitor():
        page = reader.get(f"/how-to-play/?rules={way}")
        (link,) = {node.attributes["href"] for node in page.dom.css("[href^='/games/new/']")}
        assert page.all("main .main") == ["New game"]
        assert reader.get(link).attribute("[name=preset][checked]", "value") == way


def test_other_ways_opens_at_the_games_own(chips):
    page = chips.keeper.get(chips.page("rules/").attribute("main [href^='/how-to']", "href"))
    assert page.all(".ways [aria-current]") == ["For chips", "4"]


def test_a_small_hand_is_not_contradicted(keeper):
    small, usual = keeper.start(hand_size=2).page("rules/"), guide()
    assert len(pictures(small)[1].split()) == 2
    assert ["every card that scores is dealt" in one.text for one in (small, usual)] == [
        False,
        True,
    ]
    assert ["dealt more cards than you" in one.text for one in (small, usual)] == [True, False]


def test_only_those_who_may_choose_a_lead_are_advised_on_it():
    assert "When you start a run" in guide("?rules=chips").text
    assert "When you start a run" not in guide("?rules=points").text
