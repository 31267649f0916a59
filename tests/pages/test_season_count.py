"""A seeded club's seasons and records, against a count that is made apart from the product's."""

import random
from collections import Counter, defaultdict
from datetime import UTC, datetime
from fractions import Fraction

import pytest

from scoring.ledger import games, tables
from scoring.rules import entries
from scoring.rules.facts import Facts
from scoring.rules.ruleset import PRESETS
from tests.support.slow import slow

MEMBERS = ["Ana", "Ben", "Cal", "Dee", "Eli"]


def play_a_club(clock, seed):
    """Games for chips, some left unfinished and some resumed. Each round's winner takes the antes.

    Gives the table, each score as (day, name, chips, cents), and each result as (day, name, won).
    """
    chance, table = random.Random(seed), tables.create(season_month=9, season_least_games=4)
    scores, results, waiting = [], [], []
    clock.now = datetime(2025, 6, 5, 19, tzinfo=UTC)
    for _ in range(10):
        clock.skip(days=21)
        tonight, waiting = waiting, []
        for _ in range(2):
            names, cents = chance.sample(MEMBERS, chance.randint(2, 4)), chance.choice((0, 10, 25))
            seats, stakes = tuple(range(1, len(names) + 1)), entries.Stakes(0, cents, "£")
            opening = entries.Opened("chips", PRESETS["chips"], seats, 1, stakes)
            tonight.append((games.start(table, opening, names), names, cents, Counter()))
        for game, names, cents, totals in tonight:
            with games.writing(game) as book:
                for winner in chance.choices(names, k=chance.randint(1, 3)):
                    clock.skip(minutes=3)
                    games.append(
                        book, entries.Recorded(Facts(names.index(winner) + 1, comet="none"))
                    )
                    for name in names:
                        chips = len(names) - 1 if name == winner else -1
                        scores.append((clock.now.date(), name, chips, chips * cents))
                        totals[name] += chips
                if chance.random() < 0.4:
                    waiting.append((book.game, names, cents, totals))
                    continue
                games.append(book, entries.Ended())
                most = max(totals.values())
                results += [(clock.now.date(), name, totals[name] == most) for name in names]
    return table, scores, results


def ranked(counted):
    places = {name: 1 + sum(n > counted[name] for n in counted.values()) for name in counted}
    return sorted((places[name], name) for name in counted)


def holders(attempts):
    most = max(amount for _, amount in attempts)
    return most, sorted(name for name, amount in attempts if amount == most)


@pytest.mark.parametrize("seed", [0, *slow(1, 2)])
def test_each_seasons_rankings_and_records_match_a_separate_count(clock, keeper, seed):
    table, all_scores, all_results = play_a_club(clock, seed)
    keeper.get(f"/keep/?key={table.keeper_secret}")
    assert table.games.filter(earlier_sessions__isnull=False).exists()

    def shown(season, by):
        page = keeper.get(f"/leaderboard/?season={season}&by={by}")
        rows = zip(page.all(".places .rank"), page.all(".places bdi"), page.all("td"), strict=True)
        return [(int(rank), name, figure) for rank, name, figure in rows if rank != "–"]

    def record(season, name):
        page = keeper.get(f"/leaderboard/records/?season={season}")
        (card,) = (one for one in page.dom.css(".record") if name in one.text())
        amount = "".join(filter(str.isdigit, card.css_first("h2 b").text()))
        return int(amount), sorted(one.text() for one in card.css("bdi"))

    for season in (2024, 2025, "all"):
        scores, results = (
            [row for row in rows if season in ("all", row[0].year - (row[0].month < 9))]
            for rows in (all_scores, all_results)
        )
        chips, cents, wins, played, nights = (defaultdict(int) for _ in range(5))
        runs, run = [], Counter()
        for day, name, won, money in scores:
            chips[name] += won
            nights[name, day] += won
            wins[name] += 0
            if money:
                cents[name] += money
        for _, name, won in results:
            wins[name] += won
            played[name] += 1
            run[name] = run[name] + 1 if won else 0
            runs.append((name, run[name]))

        tables.describe(table, season_decider="wins")
        assert shown(season, "wins") == [(n, who, str(wins[who])) for n, who in ranked(wins)]
        for by, counted, unit in (("chips", chips, 1), ("money", cents, 100)):
            rows = shown(season, by)
            assert [row[:2] for row in rows] == ranked(counted)
            figures = {who: figure.replace("−", "-").replace("£", "") for _, who, figure in rows}
            assert {who: Fraction(figure) * unit for who, figure in figures.items()} == counted
        tables.describe(table, season_decider="share")
        shares = {name: Fraction(wins[name], count) for name, count in played.items() if count >= 4}
        assert [row[:2] for row in shown(season, "")] == ranked(shares)

        assert record(season, "Best round")[0] == max(won for _, _, won, _ in scores)
        night = holders([(name, won) for (name, _), won in nights.items()])
        assert record(season, "Best evening for chips") == night
        if holders(runs)[0] > 1:
            assert record(season, "Longest run") == holders(runs)
