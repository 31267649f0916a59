"""What a picture for the group chat says. `picture_layout` sets any `Picture` out."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from scoring.display.leaderboard import Leaderboard
from scoring.display.standings import money_of
from scoring.display.summaries import GameSummary, SessionSummary
from scoring.words import dates
from scoring.words.badges import Look
from scoring.words.highlights import Highlight
from scoring.words.language import gettext
from scoring.words.text import isolated

HIGHLIGHTS_SHOWN, LEADERS_SHOWN = 2, 12


class PictureRow(NamedTuple):
    look: Look
    name: str
    note: str
    figure: str


@dataclass(frozen=True, slots=True)
class Picture:
    dateline: str
    headline: str
    about: str
    # What the rows' figures count, where `about` does not say.
    heading: str
    rows: list[PictureRow]
    highlights: list[str]
    file_name: str

    def as_text(self) -> str:
        rows = (f"{row.name}: {row.figure}" for row in self.rows)
        return "\n".join(
            filter(None, [self.dateline, self.headline, self.about, self.heading, *rows])
        )


def of_game(summary: GameSummary) -> Picture:
    sheet, day = summary.sheet, summary.day()
    rows = []
    for one in summary.standings():
        money = sheet.stakes.chip_cents and money_of(sheet.totals[int(one.seat)], sheet.stakes)
        rows.append(PictureRow(one.look, one.name, money or "", one.total))
    return Picture(
        _dateline(summary.game.table.title, day),
        summary.headline_so_far(),
        summary.outcome()["margin"] or summary.about(),
        "",
        rows,
        _told(summary.highlights()),
        _file_name(day),
    )


def of_evening(summary: SessionSummary) -> Picture:
    """A row's figure is the total that decides the night, and its note has the others."""
    evening, night = summary.session, summary.night
    day = evening.table.local(evening.started_at)
    columns = [column for column in night.deciding if column.games]
    rows = []
    for place in night.places:
        who = place.player.pk
        others = [
            column.say(column.totals[who])
            for column in columns[1:]
            if who in column.totals and (column is not night.wins or column.totals[who])
        ]
        figure = columns[0].cell(place.player)
        rows.append(PictureRow(place.player.look, place.name, " · ".join(others), figure))
    return Picture(
        _dateline(evening.table.title, day),
        night.headline if rows else gettext("No games"),
        isolated(evening.title),
        columns[0].heading if columns else "",
        rows,
        _told(summary.highlights()),
        _file_name(day),
    )


def of_leaderboard(board: Leaderboard, period_name: str) -> Picture:
    rows = [
        PictureRow(one.player.look, isolated(one.player.name), one.played, one.figure)
        for one in board.rows[:LEADERS_SHOWN]
        if one.rank
    ]
    return Picture(
        f"{isolated(board.table.title)} · {period_name}",
        board.headline() if board.leaders else gettext("Leaderboard"),
        board.lead() if board.leaders else "",
        board.heading(),
        rows,
        [],
        "commit-leaderboard.png",
    )


def _dateline(table: str, day: datetime) -> str:
    return f"{isolated(table)} · {dates.full_day(day)}"


def _told(highlights: list[Highlight]) -> list[str]:
    # Translators: a line on a picture, as in "Best round: Ana +19, round 3".
    line = gettext("%(label)s: %(who)s, %(detail)s")
    return [line % one._asdict() for one in highlights[:HIGHLIGHTS_SHOWN]]


def _file_name(day: datetime) -> str:
    return f"commit-{day.date().isoformat()}.png"
