"""What the picture for the group chat says, and who may see it."""

import re
from xml.etree import ElementTree

import pytest

from scoring.display.picture_layout import COLOURS
from scoring.models import Player, Table
from tests.support.rounds import out
from tests.support.server import ROOT
from tests.support.visitors import ClientVisitor

SVG = "{http://www.w3.org/2000/svg}"


def drawing(visitor, url):
    answer = visitor.get(url + "picture.svg")
    assert answer.headers["Content-Type"].startswith("image/svg+xml")
    return ElementTree.fromstring(answer.content)


def words(visitor, url):
    return [text.text for text in drawing(visitor, url).iter(SVG + "text")]


@pytest.fixture
def game(clock, keeper):
    """Each of three pots of 3 is 2 more than Ana's ante, and costs the others 1."""
    game = keeper.start("Ana, Ben, Cal", "chips", chip_value="20p").play(*[out(1)] * 3)
    game.do("end/")
    return game


def test_a_games_picture_has_the_table_the_day_the_winner_and_the_totals(keeper, game):
    assert words(keeper, game.url) == [
        *(
            "Our table · Friday 6 March 2026",
            "Ana wins",
            "+6 chips in 3 rounds, 9 more than anyone else",
        ),
        *("Ana", "+£1.20", "+6", "A"),
        *("Ben", "−£0.60", "−3", "B"),
        *("Cal", "−£0.60", "−3", "C"),
        "On a roll: Ana, won 3 rounds in a row",
    ]


def test_an_evenings_picture_goes_by_money_and_notes_the_games_won(keeper, game):
    assert words(keeper, game.session)[1:-1] == [
        *("Ana wins the evening", "Money"),
        *("Ana", "1 game won", "+£1.20", "A"),
        *("Ben", "−£0.60", "B"),
        *("Cal", "−£0.60", "C"),
    ]


def test_an_evening_whose_games_were_deleted_has_a_picture_that_says_so(keeper, game):
    evening = game.session
    game.do("delete/", on="more/")
    assert words(keeper, evening)[1:] == ["No games"]


@pytest.mark.parametrize(("language", "month"), [("de", "März"), ("es", "marzo"), ("fr", "mars")])
def test_the_picture_is_in_its_readers_language(game, language, month):
    reader = ClientVisitor(language)
    reader.get(game.links[1])
    found = " ".join(words(reader, game.session))
    assert month in found
    assert "+1,20\xa0£" in found
    assert not re.search(r"evening|Money|\bwon\b|roll", found)


def test_a_name_is_only_ever_text(keeper, game):
    Player.objects.filter(name="Ben").update(name="<a>&lt\x08\uffff]]>")
    Table.objects.update(name="</text><g/>")
    for url in (game.url, game.session):
        kinds = {node.tag.removeprefix(SVG) for node in drawing(keeper, url).iter()}
        assert kinds == {"svg", "radialGradient", "stop", "rect", "path", "circle", "text"}
        assert "<a>&lt]]>" in words(keeper, url)
        assert not keeper.get(url + "send/").dom.css("main a, main g")


def test_a_long_name_is_whole_and_each_line_fences_its_right_to_left_text(keeper):
    arabic, family = "محمد عبد الرحمن بن خالد آل سعود الكبير", "👩\u200d👩\u200d👧"
    lines = words(keeper, keeper.start(f"{arabic}, {family * 8}", "chips").play(out(1)).url)
    fenced = [line for line in lines if re.search("[\u0600-\u06ff]{2}", line)]
    assert all(re.fullmatch("\u2068[^\u2068\u2069]+\u2069[ -~]*", line) for line in fenced)
    assert re.sub("[\u2068\u2069]", "", " ".join(fenced)).count(arabic) == 2
    families = [line.count(family) for line in lines if family in line]
    assert len(families) > 1
    assert sum(families) == 8


def test_a_member_may_send_and_a_stranger_may_not(game):
    member = ClientVisitor()
    member.get(f"/members/?key={Table.objects.get().member_secret}")
    urls = [url + end for url in (game.url, game.session) for end in ("send/", "picture.svg")]
    assert [member.get(url).status for url in urls] == [200] * 4
    assert [ClientVisitor().get(url).status for url in urls] == [404] * 4


def test_a_player_has_the_same_colour_as_on_the_pages():
    styles = (ROOT / "static/css/site.css").read_text()
    assert tuple(re.findall(r"--c\d+: (#\w+)", styles)[: len(COLOURS)]) == COLOURS
