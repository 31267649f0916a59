"""Ranking players over many games, by what their table says decides a season."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

Decider = Literal["wins", "share", "points", "money"]


@dataclass(frozen=True)
class Measure:
    """Something that is counted for each player. Each currency is a measure of its own."""

    kind: str
    currency: str = ""
    # One of the ways in which that currency's sign was typed.
    sign: str = field(default="", compare=False)

    @property
    def name(self) -> str:
        return self.kind + self.currency


GAMES, WINS, SHARE = Measure("games"), Measure("wins"), Measure("share")
POINTS, CHIPS = Measure("points"), Measure("chips")
MONEY, GAMES_FOR_MONEY = "money", "games for money"

# What one player has. It lacks a measure that they never played for.
Tally = Counter[Measure]


class Ranked(NamedTuple):
    player: int
    # None for someone who has played too few games for their share to count.
    rank: int | None
    score: Fraction


def score_of(tally: Tally, measure: Measure) -> Fraction:
    if measure == SHARE:
        return Fraction(tally[WINS], tally[GAMES] or 1)
    return Fraction(tally[measure])


def ranking(tallies: Mapping[int, Tally], measure: Measure, least_games: int = 1) -> list[Ranked]:
    """The best first. Equal scores share a rank, and keep the order in which they were given."""
    counted = WINS if measure == SHARE else measure
    scores = {who: score_of(tally, measure) for who, tally in tallies.items() if counted in tally}
    too_few = {who for who in scores if measure == SHARE and tallies[who][GAMES] < least_games}
    ranks: dict[Fraction, int] = {}
    return [
        Ranked(who, None if who in too_few else ranks.setdefault(scores[who], place), scores[who])
        for place, who in enumerate(sorted(scores, key=lambda p: (p in too_few, -scores[p])), 1)
    ]


def measures_in(tallies: Mapping[int, Tally], decider: str) -> list[Measure]:
    """Those that there is something to rank by. The first one decides the season."""
    everyone = Tally()
    for tally in tallies.values():
        everyone.update(tally)
    money = sorted(
        (measure for measure in everyone if measure.kind == MONEY),
        key=lambda one: (-everyone[Measure(GAMES_FOR_MONEY, one.currency)], one.currency),
    )
    chips, points = [CHIPS] * (CHIPS in everyone), [POINTS] * (POINTS in everyone)
    if decider == MONEY:
        # The currency of most games decides, and chips do if there was no money.
        deciding = [*money, *chips][:1]
    else:
        deciding = points if decider == POINTS.kind else []
    won = SHARE if decider == SHARE.kind else WINS
    # Games for chips are often never ended, so nobody may have won one.
    won_if_any = [won] * (everyone[GAMES] > 0)
    return list(dict.fromkeys([*deciding, *won_if_any, *points, *money, *chips]))
