"""A club's years from a workbook and its evenings here, against a count made apart from ours."""

import random
from collections import Counter
from datetime import date, timedelta

import pytest
from django.db import connection

from scoring import links
from scoring.ledger import audit
from scoring.models import Game, Table
from tests.support.rounds import out
from tests.support.spreadsheets import bring_in, xlsx
from tests.support.visitors import ClientVisitor

MEMBERS = ["Ana", "Ben", "Cal", "Dee", "Émile", "Zack"]


def past_games():
    """Two every Thursday from April 2024, each a day and its totals."""
    chance = random.Random(7)
    for number in range(200):
        players = chance.sample(MEMBERS, 4)
        totals = [chance.randint(100, 120), *chance.sample(range(100), 3)]
        day = date(2024, 4, 4) + timedelta(weeks=number // 2)
        yield day, dict(zip(players, totals, strict=True))


def play_an_evening(keeper, winner, loser):
    """One round for points: 1 for going out, 7 cards left, and 1 for the Comet unplayed."""
    game = keeper.start(f"{winner}, {loser}", target=9)
    game.play(out(1, comet="held-2", **{"cards_left-2": 7}))
    return {winner: 9, loser: 0}


def counted(games):
    played, won, points = Counter(), Counter(), Counter()
    for _, totals in games:
        played.update(totals.keys())
        points.update(totals)
        won[max(totals, key=totals.get)] += 1
    ranked = sorted(played, key=lambda name: (-won[name], MEMBERS.index(name)))
    return [(name, f"{played[name]} played", won[name], points[name]) for name in ranked]


def shown(visitor, query):
    page, by_points = (visitor.get(f"/leaderboard/?{query}&by={by}") for by in ("wins", "points"))
    points = dict(zip(by_points.all("tbody bdi"), map(int, by_points.all("td")), strict=True))
    rows = zip(page.all("tbody bdi"), page.all("tbody small"), page.all("td"), strict=True)
    return [(name, played, int(won), points[name]) for name, played, won in rows]


def assert_planned_for(games):
    """PostgreSQL plans by its counts of rows, which an import must bring up to date."""
    if connection.vendor == "postgresql":
        assert f" rows={games} " in Game.objects.all().explain()


@pytest.mark.slow
def test_the_leaderboard_matches_a_separate_count_before_and_after_a_move(clock, keeper):
    games = list(past_games())
    rows = [[day, *map(totals.get, MEMBERS)] for day, totals in games]
    bring_in(keeper, xlsx(Results=[["Date", *MEMBERS], *rows]))
    assert_planned_for(200)
    for winner, loser in [("Ana", "Ben"), ("Zack", "Ana"), ("Émile", "Dee")]:
        games.append((clock.now.date(), play_an_evening(keeper, winner, loser)))
        clock.skip(days=7)

    member, moved = ClientVisitor(), ClientVisitor()
    member.get(links.members_link("", Table.objects.get()))
    moved.upload(keeper.get(keeper.table + "export.json").content)
    assert_planned_for(2 * 203)
    in_2025 = counted(game for game in games if game[0].year == 2025)
    for visitor in (keeper, member, moved):
        assert shown(visitor, "season=all") == counted(games)
        assert shown(visitor, "since=2025-01-01&until=2025-12-31") == in_2025
        assert visitor.get("/leaderboard/champions/").all(".leader b")[0].startswith(in_2025[0][0])
    assert [audit.faults_of(table) for table in Table.objects.all()] == [[], []]
