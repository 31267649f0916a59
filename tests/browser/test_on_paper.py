"""The summaries as Chromium prints them."""

import random
import re
from unicodedata import normalize

import pytest
from playwright.sync_api import expect

from scoring.rules.deal import Deal
from scoring.rules.facts import as_asked
from scoring.rules.ruleset import PRESETS
from tests.support.cards import as_fields, play_a_round
from tests.support.rounds import out

PAPERS = ("A4", "Letter")
NAMES = [
    "Stephanie",
    "Margaret",
    "Christopher",
    "Ben",
    "Alexandria",
    "Dee",
    "Bartholomew",
    "Maximilian",
    "Gwendolyn",
    "Konstantin",
    "Wilhelmina",
    "Montgomery",
]
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorffsson"


def play(keeper, names, preset, rounds, **rules):
    chance, deal = (
        random.Random(rounds),
        Deal(1, tuple(range(1, len(names) + 1)), 1, PRESETS[preset]),
    )
    game = keeper.start(", ".join(names), preset, **rules)
    facts = (as_asked(play_a_round(deal, chance), deal.rules) for _ in range(rounds))
    return game.play(*map(as_fields, facts))


@pytest.mark.parametrize("games", [3, 5])
def test_games_of_six_with_a_title_and_a_note_fit_one_page(new_phone, keeper, games):
    for rounds, preset in enumerate(("points", "chips", "foster", "points", "chips")[:games], 3):
        # Money and plain chips are settled apart, so there are two lists of payments.
        stakes = {"chip_value": "$0.25"} if preset == "chips" else {}
        game = play(keeper, NAMES[:6], preset, rounds, **stakes)
    keeper.fill_in(game.session + "summary/", {"title": "Ben's birthday", "note": "Cake! " * 33})
    phone = new_phone(game, color_scheme="dark")
    phone.open(game.session + "summary/")
    for paper in PAPERS:
        (page,) = phone.printed(paper)
        assert page.index("Totals") < page.index("To pay") < page.index(f"Game {games}")
        assert not {"Print", "Menu", "Send", "Finish"} & set(page.split())
        assert phone.smallest_print >= 8


def test_five_games_of_six_for_money_with_debts_brought_forward_fit_one_page(new_phone, keeper):
    away = ["Ivy", "Jo", "Kit", "Lou", "Max", "Ned"]
    earlier = play(keeper, [*NAMES[:5], *away], "chips", 2, chip_value="25p")
    keeper.fill_in(earlier.session + "finish/")
    for rounds in range(3, 8):
        game = play(keeper, NAMES[:6], "chips", rounds, chip_value="25p")
    keeper.fill_in(game.session + "finish/")
    phone = new_phone(game)
    phone.open(game.session + "summary/")
    for paper in PAPERS:
        (page,) = phone.printed(paper)
        assert page.index("Stays on the tab") < page.index("Balance before") < page.index("Game 5")
        assert phone.smallest_print >= 8


def test_26_rounds_of_8_players_fit_one_page_with_no_buttons(new_phone, keeper):
    names = [
        f"{name}-Marguerite" for name in ["Ana", "Ben", "Cal", "Dee", "Eli", "Fay", "Gus", "Hal"]
    ]
    game = play(keeper, names, "points", 26, target=999)
    phone = new_phone(game, color_scheme="dark")
    phone.open(game.url + "summary/")
    for paper in PAPERS:
        (page,) = phone.printed(paper)
        assert f"Total {' '.join(map(str, game.totals.values()))}" in page
        assert not {"Print", "Menu", "Download"} & set(page.split())
        assert phone.smallest_print >= 8
    phone.page.emulate_media(media="print")
    expect(phone.page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")


@pytest.mark.parametrize("names", [NAMES[:5], [LONG_NAME, *NAMES[:11]]], ids=["five", "twelve"])
def test_no_name_is_split_on_paper(new_phone, keeper, names):
    game = play(keeper, names, "chips", 2, stack=20, chip_value="$0.25")
    game.seats("leave", seat=2)
    phone = new_phone(game)
    for url in (game.url + "summary/", game.session + "summary/?sheets"):
        phone.open(url)
        # NFKC parts the letters of a ligature.
        words = set(re.findall(r"\w+", normalize("NFKC", " ".join(phone.printed()))))
        pieces = {name[:length] for name in names for length in range(4, len(name))}
        assert (words & set(names), words & pieces) == (set(names), set())
        assert phone.smallest_print >= 8


def test_a_long_name_leaves_the_totals_on_the_screen(new_phone, keeper):
    play(keeper, [LONG_NAME, "Ben"], "points", 1).do("end/")
    game = play(keeper, [LONG_NAME, "Ben"], "chips", 1, chip_value="$0.25")
    phone = new_phone(game, viewport={"width": 320, "height": 640})
    phone.open(game.session + "summary/")
    for figure in phone.page.locator(".totals td:last-child, .lines .sum, .dues b").all():
        box = figure.bounding_box()
        assert box["x"] + box["width"] <= 320


def test_a_long_sheet_repeats_its_headings(new_phone, keeper):
    game = keeper.start(preset="chips").play(*[out(1)] * 70)
    phone = new_phone(game)
    phone.open(game.session + "summary/?sheets")
    for paper in PAPERS:
        sheets = phone.printed(paper)[1:]
        assert [page.count("Round Ana Ben Cal Dee") for page in sheets] == [1, 1]


def test_the_rules_are_on_paper_and_not_on_the_screen(phone, game):
    game.play(out(1))
    for url in (game.url, game.session):
        phone.open(url + "summary/")
        assert "Everyone puts an ante" not in phone.page.locator("main").inner_text()
        assert "Everyone puts an ante" in phone.printed()[0]
