from collections import Counter

import pytest

from scoring.rules.ranking import (
    CHIPS,
    GAMES,
    GAMES_FOR_MONEY,
    MONEY,
    POINTS,
    SHARE,
    WINS,
    Measure,
    measures_in,
    ranking,
)

POUNDS, EUROS = Measure(MONEY, "£"), Measure(MONEY, "€")


def won(*records):
    return {who: Counter({WINS: wins, GAMES: games}) for who, (wins, games) in enumerate(records)}


def places(ranked):
    return [(one.player, one.rank) for one in ranked]


def test_a_tie_is_shared_and_the_next_place_is_left_out():
    tallies = won((1, 9), (4, 9), (4, 5), (0, 2))
    assert places(ranking(tallies, WINS)) == [(1, 1), (2, 1), (0, 3), (3, 4)]


def test_a_share_counts_from_the_least_number_of_games():
    tallies = won((2, 2), (1, 3), (2, 6), (2, 4))
    assert places(ranking(tallies, SHARE, 3)) == [(3, 1), (1, 2), (2, 2), (0, None)]


def test_someone_who_never_played_for_it_is_not_ranked_at_zero():
    tallies = {0: Counter({CHIPS: -2}), 1: Counter({POINTS: 5}), 2: Counter({CHIPS: 0})}
    assert places(ranking(tallies, CHIPS)) == [(2, 1), (0, 2)]


FOR_BOTH = {
    POUNDS: 5,
    Measure(GAMES_FOR_MONEY, "£"): 1,
    EUROS: 1,
    Measure(GAMES_FOR_MONEY, "€"): 2,
}


@pytest.mark.parametrize(
    ("decider", "played", "deciding"),
    [
        ("wins", {POINTS: 1, CHIPS: 1}, WINS),
        ("share", {POINTS: 1}, SHARE),
        ("points", {POINTS: 1, CHIPS: 1}, POINTS),
        ("points", {CHIPS: 1}, WINS),
        ("money", {CHIPS: 1, **FOR_BOTH}, EUROS),
        ("money", {POINTS: 1, CHIPS: 1}, CHIPS),
        ("money", {POINTS: 1}, WINS),
        ("wins", {GAMES: 0, CHIPS: 1}, CHIPS),
    ],
)
def test_what_decides_a_season(decider, played, deciding):
    assert measures_in({0: Counter({GAMES: 1, WINS: 0} | played)}, decider)[0] == deciding
