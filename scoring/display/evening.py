"""Who won an evening, from the rounds that were played on it.

Money decides where there was any, since that is what people take home. An evening all for chips
goes by net chips, and any other by games won. The other totals break ties.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

from scoring.models import Player, Session
from scoring.reading.history import is_over
from scoring.reading.sittings import Sitting
from scoring.rules.result import result_of
from scoring.words import amounts
from scoring.words import evening as words
from scoring.words.currencies import currency_key
from scoring.words.language import gettext
from scoring.words.text import alphabetical, isolated

COLUMNS_ON_A_PHONE = 3


@dataclass
class Column:
    """One total, by player. `write` words it under the heading, and `say` on its own."""

    heading: str
    write: Callable[[int], str]
    say: Callable[[int], str]
    totals: Counter[int] = field(default_factory=Counter)
    games: int = 0

    def add(self, game: dict[int, int]) -> None:
        self.totals.update(game)
        self.games += 1

    def cell(self, player: Player) -> str:
        return self.write(self.totals[player.pk]) if player.pk in self.totals else "–"


class NightRow(NamedTuple):
    rank: int
    player: Player
    name: str
    cells: list[str]


@dataclass
class Night:
    players: list[Player]
    # In order of weight: the first decides.
    deciding: list[Column]
    went_out: Column
    wins: Column
    over: bool

    @cached_property
    def columns(self) -> list[Column]:
        """As they are shown, with the one that decides at the end of the row."""
        shown = [self.went_out, *reversed(self.deciding)]
        return [column for column in shown if column.games]

    @property
    def is_crowded(self) -> bool:
        """Whether a phone should do without the first column, which is who went out."""
        return len(self.columns) > COLUMNS_ON_A_PHONE and bool(self.went_out.games)

    @cached_property
    def places(self) -> list[NightRow]:
        """Best first, with ranks that run 1, 1, 3."""
        merits = {p: [-column.totals[p.pk] for column in self.deciding] for p in self.players}
        ordered = sorted(merits, key=lambda player: (merits[player], alphabetical(player.name)))
        places: list[NightRow] = []
        for number, player in enumerate(ordered, 1):
            level = places and merits[places[-1].player] == merits[player]
            rank = places[-1].rank if level else number
            cells = [column.cell(player) for column in self.columns]
            places.append(NightRow(rank, player, isolated(player.name), cells))
        return places

    @property
    def winners(self) -> list[Player]:
        """Nobody, where everyone is level."""
        first = [place.player for place in self.places if place.rank == 1]
        return first if len(first) < len(self.players) else []

    @property
    def headline(self) -> str:
        return words.headline([isolated(player.name) for player in self.winners], over=self.over)

    def as_lines(self) -> list[str]:
        return [
            words.standing(place.rank, place.name, self._figures(place.player.pk))
            for place in self.places
        ]

    def _figures(self, player: int) -> list[str]:
        told = [c for c in self.deciding if c is not self.wins or c.totals[player]]
        return [column.say(column.totals[player]) for column in told if player in column.totals]


def night_of(evening: Session, sittings: list[Sitting]) -> Night:
    wins = Column(gettext("Games won"), amounts.number, words.games_won)
    went_out = Column(gettext("Rounds won"), amounts.number, amounts.rounds)
    points = Column(gettext("Points"), amounts.number, words.points)
    chips = Column(gettext("Chips"), amounts.signed, words.net_chips)
    for_money: dict[str, list[Sitting]] = defaultdict(list)
    played: set[int] = set()
    for sitting in sittings:
        sheet, result = sitting.book.sheet, result_of(sitting.book.sheet)
        players = {seat: sitting.book.sitters[seat].player_id for seat in sitting.won}
        played.update(players.values())
        if result:
            wins.add({who: int(seat in result.winners) for seat, who in players.items()})
        if winners := Counter(one.facts.winner for one in sitting.rounds):
            went_out.add({who: winners[seat] for seat, who in players.items()})
        if sheet.stakes.chip_cents:
            for_money[currency_key(sheet.stakes.sign)].append(sitting)
        else:
            (chips if sheet.rules.for_chips else points).add(_by_player(sitting))
    most_played = sorted(for_money.values(), key=len, reverse=True)
    money = [_money(alike, only=len(for_money) == 1) for alike in most_played]
    others = [wins, chips, points] if points.games else [chips, wins]
    over = is_over(evening) or wins.games == len(sittings)
    return Night(
        list(Player.objects.filter(pk__in=played)), [*money, *others], went_out, wins, over
    )


def _money(sittings: list[Sitting], *, only: bool) -> Column:
    """In one currency."""
    stakes = [sitting.book.sheet.stakes for sitting in sittings]
    sign, whole = stakes[0].sign, all(one.chip_cents % 100 == 0 for one in stakes)
    write = partial(amounts.money, sign=sign, plus=True, whole=whole)
    column = Column(words.money_heading(sign, only=only), write, write)
    for sitting, one in zip(sittings, stakes, strict=True):
        column.add(_by_player(sitting, one.chip_cents))
    return column


def _by_player(sitting: Sitting, each: int = 1) -> dict[int, int]:
    return {sitting.book.sitters[seat].player_id: n * each for seat, n in sitting.won.items()}
