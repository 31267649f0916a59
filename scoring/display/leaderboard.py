"""The leaderboard: one ranking of a period, who is top, and the race that led there."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from scoring.display import charts
from scoring.models import Player, Table
from scoring.reading.history import Period
from scoring.reading.seasons import Season, seasons_of
from scoring.reading.tallies import Tallies, latest_days, tallies_of
from scoring.rules import ranking
from scoring.rules.ranking import GAMES, MONEY, SHARE, Measure, Ranked, Tally
from scoring.words import amounts, dates
from scoring.words import seasons as words
from scoring.words.language import gettext, ngettext
from scoring.words.text import comma_joined, isolated

# A year of weekly evenings. A table that plays more often sees the latest.
CHART_EVENINGS = 53
CHART_LINES = 6


class LeaderboardRow(NamedTuple):
    player: Player
    rank: int | None
    played: str
    figure: str


@dataclass
class Leaderboard:
    table: Table
    period: Period
    # The name of the measure to rank by, if not by the one that decides.
    asked: str = ""
    is_finished_season: bool = False

    @cached_property
    def players(self) -> dict[int, Player]:
        return {player.pk: player for player in self.table.players.order_by("sort_key")}

    @cached_property
    def tallies(self) -> Tallies:
        """In the order of the alphabet, which is the order of a tie."""
        found = tallies_of(self.table, self.period)
        return {player: found[player] for player in self.players if player in found}

    @cached_property
    def measures(self) -> list[Measure]:
        return ranking.measures_in(self.tallies, self.table.season_decider)

    @cached_property
    def measure(self) -> Measure:
        """Plain "money" is the currency of most games."""
        named = [one for one in self.measures if self.asked in (one.name, one.kind)]
        return [*named, *self.measures, ranking.WINS][0]

    @cached_property
    def ranked(self) -> list[Ranked]:
        return ranking.ranking(self.tallies, self.measure, self.table.season_least_games)

    @cached_property
    def rows(self) -> list[LeaderboardRow]:
        whole = all(one.score % 100 == 0 for one in self.ranked)
        figure = partial(words.figure, measure=self.measure, whole=whole)
        return [
            LeaderboardRow(self.players[who], rank, self._played(who), figure(score))
            for who, rank, score in self.ranked
        ]

    @cached_property
    def leaders(self) -> list[Player]:
        """Nobody, until someone has won something."""
        return [self.players[one.player] for one in self.ranked if one.rank == 1 and one.score > 0]

    def choices(self) -> list[tuple[str, str, bool]]:
        """Each measure's name, its label, and whether it is the one shown."""
        has_currencies = sum(one.kind == MONEY for one in self.measures) > 1
        return [
            (
                one.name,
                isolated(one.sign) if has_currencies and one.sign else words.measure_name(one),
                one == self.measure,
            )
            for one in self.measures
        ]

    def heading(self) -> str:
        return words.measure_name(self.measure)

    def headline(self) -> str:
        is_final = self.is_finished_season and self.measure == self.measures[0]
        return words.who_is_top([player.name for player in self.leaders], is_final=is_final)

    def lead(self) -> str:
        """What the top has, and by how much it is ahead."""
        top = self.ranked[0].score
        said = [words.score(top, self.measure)]
        if len(self.leaders) > 1:
            # Translators: as in "9 games won each".
            return gettext("%(score)s each") % {"score": said[0]}
        if following := [one for one in self.ranked if one.rank == 2]:
            names = [self.players[one.player].name for one in following]
            said.append(words.margin(top, following[0].score, names, self.measure))
        return comma_joined(said)

    def too_few(self) -> str:
        if all(one.rank for one in self.ranked):
            return ""
        least = self.table.season_least_games
        return ngettext(
            "A player gets a place after %(count)s game.",
            "A player gets a place after %(count)s games.",
            least,
        ) % {"count": amounts.grouped(least)}

    def chart(self) -> charts.Chart | None:
        """The top players' scores after each evening. All time is no race."""
        days = latest_days(self.table, self.period, CHART_EVENINGS) if self.period else {}
        if len(days) < 2:
            return None
        # A share is drawn in per cent.
        scale = 100 if self.measure == SHARE else 1
        series = []
        for who, _, _ in self.ranked[:CHART_LINES]:
            tally, player = self.tallies[who].copy(), self.players[who]
            scores = [ranking.score_of(tally, self.measure)]
            for added in reversed(days.values()):
                tally.subtract(added.get(who, Tally()))
                scores.insert(0, ranking.score_of(tally, self.measure))
            values = [round(score * scale) for score in scores]
            series.append(charts.Series(isolated(player.name), values, "", player.look))
        marks = {1: dates.day_and_month(min(days)), len(days): dates.day_and_month(max(days))}
        return charts.chart(series, marks, gettext("The race, evening by evening"), self._level)

    def _level(self, value: int) -> str:
        if self.measure.kind == MONEY and value:
            return amounts.money(value, "", whole=True)
        return amounts.number(value)

    def _played(self, player: int) -> str:
        """Only beside games won, since the amounts count unfinished games too."""
        if self.measure not in (SHARE, ranking.WINS):
            return ""
        games = self.tallies[player][GAMES]
        # Translators: how many games a player has played.
        said = ngettext("%(count)s played", "%(count)s played", games)
        return said % {"count": amounts.grouped(games)}


def past_champions(table: Table) -> list[tuple[Season, Leaderboard]]:
    """Each finished season that someone won, the latest first."""
    boards = ((one, Leaderboard(table, one.period, "", True)) for one in seasons_of(table)[1:])
    return [(season, board) for season, board in boards if board.leaders]
