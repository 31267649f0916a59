"""The records of a period: the best round, the longest run of wins and the biggest night."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from scoring.models import Table
from scoring.reading.history import Period
from scoring.reading.resumed import parts_of, resumed_in
from scoring.reading.tallies import OF_ITS_GAME, PLAYED_FOR, amounts_of, dealt_in
from scoring.rules.ranking import WINS, Measure


class Holder(NamedTuple):
    """Who set a record, and in which game. For a run or a night, that is the last of several."""

    player: int
    game: str
    evening: str
    at: datetime


class ClubRecord(NamedTuple):
    kind: str  # "round", "run" or "night"
    measure: Measure
    amount: int
    holders: list[Holder]


class _Played(NamedTuple):
    """One player's part in one game on one evening."""

    holder: Holder
    ended_at: datetime
    currency: str
    amounts: dict[Measure, int]
    games: int
    wins: int
    best: int | None


Attempt = tuple[Measure, int, Holder]


def records_of(table: Table, period: Period) -> list[ClubRecord]:
    played = sorted(_played(table, period), key=lambda one: (one.holder.at, one.ended_at))
    rounds = ((Measure(one.currency), one.best or 0, one.holder) for one in played)
    return [*_best("round", rounds), *_best("run", _runs(played)), *_best("night", _nights(played))]


def _played(table: Table, period: Period) -> Iterator[_Played]:
    split = resumed_in(table, period)
    games = period.games_of(table).exclude(pk__in=[game.pk for game in split])
    where = ("game__public_id", "game__session__public_id", "game__session__started_at")
    columns = ("player", *where, "game__played_at", "games", "wins", "best", "total", *OF_ITS_GAME)
    for row in dealt_in(games).order_by("game", "number").values_list(*columns).iterator():
        ended_at, games_played, wins, best, total, currency = row[4:10]
        amounts = amounts_of(total, *row[9:])
        yield _Played(Holder(*row[:4]), ended_at, currency, amounts, games_played, wins, best)
    for game, evening, player, figures in parts_of(split, period):
        holder = Holder(player, game.public_id, evening.public_id, evening.started_at)
        amounts = amounts_of(figures.total, *(getattr(game, name) for name in PLAYED_FOR))
        yield _Played(
            holder,
            game.played_at,
            game.currency,
            amounts,
            figures.games,
            figures.wins,
            figures.best,
        )


def _runs(played: list[_Played]) -> Iterator[Attempt]:
    """Only a finished game that they played in can end a player's run."""
    runs: Counter[int] = Counter()
    for one in played:
        if one.games:
            run = runs[one.holder.player] = runs[one.holder.player] + 1 if one.wins else 0
            if run > 1:
                yield WINS, run, one.holder


def _nights(played: list[_Played]) -> Iterator[Attempt]:
    won: dict[tuple[int, str], Counter[Measure]] = defaultdict(Counter)
    last: dict[tuple[int, str], Holder] = {}
    for one in played:
        night = one.holder.player, one.holder.evening
        won[night].update(one.amounts)
        last[night] = one.holder
    for night, amounts in won.items():
        yield from ((measure, amount, last[night]) for measure, amount in amounts.items())


def _best(kind: str, attempts: Iterable[Attempt]) -> list[ClubRecord]:
    """For each measure. All who equal a record hold it, and nothing won is no record."""
    best: dict[Measure, ClubRecord] = {}
    for measure, amount, holder in attempts:
        record = best.get(measure)
        if amount > (record.amount if record else 0):
            best[measure] = ClubRecord(kind, measure, amount, [holder])
        elif record and amount == record.amount:
            record.holders.append(holder)
    return sorted(best.values(), key=lambda record: record.measure.name, reverse=True)
