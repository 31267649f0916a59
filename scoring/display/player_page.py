"""A player's page: their season, their form, whom they beat, and their latest games."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from scoring.display.leaderboard import Leaderboard
from scoring.models import Player, Seat
from scoring.reading import statistics
from scoring.reading.history import Period
from scoring.reading.tallies import TOOK_NO_PART
from scoring.rules.figures import Figures
from scoring.rules.ranking import GAMES, MONEY, SHARE, WINS, Measure, Tally
from scoring.words import amounts
from scoring.words import seasons as words
from scoring.words.language import gettext

FORM_GAMES, GAMES_LISTED = 6, 3


class Fact(NamedTuple):
    name: str
    figure: str
    out_of: str = ""


class Rival(NamedTuple):
    player: Player
    ahead: int
    games: int


@dataclass
class PlayerPage:
    player: Player
    period: Period

    @cached_property
    def board(self) -> Leaderboard:
        return Leaderboard(self.player.table, self.period)

    def facts(self) -> list[Fact]:
        """Their place, and what they have of all that they played for."""
        tally, found = self.board.tallies.get(self.player.pk, Tally()), []
        ranks = {one.player: one.rank for one in self.board.ranked if one.rank}
        if rank := ranks.get(self.player.pk):
            found.append(Fact(gettext("Place"), str(rank), _out_of(len(ranks))))
        if tally[GAMES]:
            found.append(Fact(gettext("Games won"), str(tally[WINS]), _out_of(tally[GAMES])))
        return found + [
            Fact(words.measure_name(one), words.figure(tally[one], one, whole=one.kind == MONEY))
            for one in self.board.measures
            if one in tally and one not in (WINS, SHARE)
        ]

    def round_facts(self) -> list[Fact]:
        """What no round asked for is left out, and so is all of it for past games."""
        played = statistics.figures_at(self.player.table, self.period, self.player)
        total, found = sum(played.values(), Figures()), []
        if total.rounds:
            found.append(Fact(gettext("Rounds won"), str(total.rounds_won), _out_of(total.rounds)))
        for (_, currency), figures in sorted(played.items(), reverse=True):
            if figures.best is not None:
                name = words.record_name("round", Measure(currency))
                found.append(Fact(name, amounts.signed(figures.best)))
        asked = [
            (gettext("Comets played"), total.comets_played, total.comet_play_rounds),
            (gettext("Caught with the Comet"), total.comets_caught, total.comet_hold_rounds),
            (gettext("Caught with a king"), total.hands_with_kings, total.king_hold_rounds),
        ]
        return found + [Fact(name, str(count)) for name, count, rounds in asked if rounds]

    @cached_property
    def latest(self) -> list[Seat]:
        """Their seats in their latest games, the newest first."""
        seat = self.player.seats.filter(game=OuterRef("pk"), rank__isnull=False)
        games = self.period.games_played_at(self.player.table).filter(
            Exists(seat.exclude(TOOK_NO_PART)), deleted=False
        )
        newest = list(games.order_by("-played_at", "-pk").values_list("pk", flat=True)[:FORM_GAMES])
        seats = self.player.seats.filter(game__in=newest).select_related("game__session")
        return sorted(seats, key=lambda one: newest.index(one.game_id))

    def form(self) -> list[Seat]:
        return [seat for seat in reversed(self.latest) if seat.games]

    def games(self) -> list[Seat]:
        return self.latest[:GAMES_LISTED]

    @cached_property
    def rivals(self) -> list[Rival]:
        """Those whom they finished ahead of most often come first."""
        ahead: Counter[int] = Counter()
        games: Counter[int] = Counter()
        for rivalry in statistics.rivalries_of(self.player, self.period):
            ahead[rivalry.opponent_id] += rivalry.ahead
            games[rivalry.opponent_id] += rivalry.games
        players = self.board.players.items()
        rivals = [Rival(player, ahead[pk], games[pk]) for pk, player in players if games[pk]]
        return sorted(rivals, key=lambda rival: (-rival.ahead, rival.games))


def _out_of(count: int) -> str:
    # Translators: follows a number of games or rounds won, or a place, as in "3 of 12".
    return gettext("of %(count)s") % {"count": amounts.grouped(count)}
