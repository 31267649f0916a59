"""Whatever state a sheet is in, every row is accounted for and no game loses a player."""

import csv
import io
import random
from dataclasses import dataclass, field
from datetime import date, timedelta

import pytest

from scoring.exports.spreadsheets import grids
from scoring.exports.spreadsheets.choices import Choices
from scoring.exports.spreadsheets.preview import Preview

NAMES = ["Ana", "Ben", "Cal", "Zoë", "D'Arcy", "Mary Lou", "田中"]
ABSENCES = ["", "", "", "-", "abs", "x", "n/a"]
UNREADABLE = ["1O2", "#REF!", "#VALUE!", "ten", "?", "12*", "3 or 4"]
NO_DATES = ["May 2024", "31/02/2024", "tbc"]
SPELLINGS = ["%Y-%m-%d", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"]


@dataclass
class Sheet:
    """Its secretary, who knows what each row is without reading it back."""

    chance: random.Random
    rows: list = field(default_factory=list)
    # The numbers of rows.
    of_games: set = field(default_factory=set)
    left_out: set = field(default_factory=set)
    others: set = field(default_factory=set)
    games: list = field(default_factory=list)

    def __post_init__(self):
        self.kind = self.chance.choice(["points", "chips", "money"])
        self.spelling = self.chance.choice(SPELLINGS)
        self.dates_once, self.margin = self.maybe(0.5), [""] * self.chance.randrange(2)
        self.day = date(2019, 1, 17)
        if self.maybe(0.5):
            self.write(self.others, "Thursday club")
            self.perhaps_a_blank(0.5)

    def maybe(self, odds):
        return self.chance.random() < odds

    def write(self, kind, *cells):
        self.rows.append([*self.margin, *cells])
        kind.add(len(self.rows))

    def perhaps_a_blank(self, odds=0.15):
        if self.maybe(odds):
            self.write(self.others)

    def next_day(self):
        self.day += timedelta(self.chance.randint(1, 40))

    def totals(self, names):
        """In hundredths."""
        playing = self.chance.sample(names, self.chance.randint(2, len(names)))
        if self.kind == "points":
            return {name: self.chance.randint(1, 120) * 100 for name in playing}
        each = 25 if self.kind == "money" else 100
        won = {name: self.chance.randint(1, 90) * each for name in playing[1:]}
        return {playing[0]: -sum(won.values()), **won}

    def written(self, hundredths):
        if self.kind == "money":
            return f"{'-' * (hundredths < 0)}${abs(hundredths) / 100:.2f}"
        return str(hundredths // 100)

    def content(self):
        text, separator = io.StringIO(), self.chance.choice(",;\t")
        csv.writer(text, delimiter=separator).writerows(self.rows)
        return text.getvalue().encode()


def with_a_row_a_game(sheet):
    chance = sheet.chance
    for part in range(chance.randint(1, 3)):
        names = chance.sample(NAMES, chance.randint(2, 5))
        corner = "" if part and sheet.maybe(0.5) else "Date"
        sheet.write(sheet.others, corner, *names, "Notes")
        can_carry = False
        for number in range(chance.randint(4, 9)):
            is_same_evening = can_carry and sheet.maybe(0.4)
            if not is_same_evening:
                sheet.next_day()
            day = "" if is_same_evening and sheet.dates_once else f"{sheet.day:{sheet.spelling}}"
            # Everyone plays the first game, so each column has a total that can be read.
            totals = sheet.totals(names)
            while not number and len(totals) < len(names):
                totals = sheet.totals(names)
            cells = {name: sheet.written(total) for name, total in totals.items()}
            slip = chance.choice(["total", "date", "alone", *[""] * 9]) if number > 2 else ""
            if slip == "total":
                cells[chance.choice([*cells])] = chance.choice(UNREADABLE)
            elif slip == "date":
                day = chance.choice(NO_DATES)
            elif slip == "alone":
                cells = dict([cells.popitem()])
            else:
                sheet.games.append((sheet.day, totals))
            can_carry = slip != "date"
            row = [cells.get(name) or chance.choice(ABSENCES) for name in names]
            note = chance.choice(["", "", "at Ben's", "late, again"])
            sheet.write(sheet.left_out if slip else sheet.of_games, day, *row, note)
            sheet.perhaps_a_blank()
        sheet.write(sheet.others, "Total", *(str(chance.randrange(999)) for _ in names))


def with_a_row_a_player(sheet):
    chance = sheet.chance
    is_numbered, has_stakes = sheet.maybe(0.5), sheet.kind != "points" and sheet.maybe(0.5)
    figures = ["In", "Out"] if has_stakes else ["Total"]
    sheet.write(sheet.others, "Date", *["Game"] * is_numbered, "Name", *figures)
    for number in range(1, chance.randint(5, 12)):
        is_same_evening = number > 1 and is_numbered and sheet.maybe(0.5)
        if not is_same_evening:
            sheet.next_day()
        totals = sheet.totals(NAMES)
        slip = chance.choice(["total", "no total", "no name", *[""] * 8]) if number > 2 else ""
        spoilt = chance.choice([*totals]) if slip else None
        for place, (name, total) in enumerate(totals.items()):
            is_carried = sheet.dates_once and (place or is_same_evening)
            day = "" if is_carried else f"{sheet.day:{sheet.spelling}}"
            game = "" if sheet.dates_once and place else str(number)
            amounts = [60_000, 60_000 + total] if has_stakes else [total]
            cells = [name, *map(sheet.written, amounts)]
            if name == spoilt and slip == "total":
                cells[-1] = chance.choice(UNREADABLE)
            elif name == spoilt:
                cells = [name] if slip == "no total" else ["", *cells[1:]]
            kind = sheet.left_out if slip else sheet.of_games
            sheet.write(kind, day, *[game] * is_numbered, *cells)
            sheet.perhaps_a_blank(0.03)
        if not slip:
            sheet.games.append((sheet.day, totals))
        sheet.perhaps_a_blank()
    sheet.write(sheet.others, "", *[""] * is_numbered, "Total", "0")


def coming_in(preview):
    return [
        (game.day, {name: n * (game.stakes.chip_cents or 100) for name, n in game.totals.items()})
        for _, game in preview.outcome.games_to_add()
    ]


def preview_of(sheet):
    return Preview(grids.from_file(sheet.content()), Choices(order="day"), None)


@pytest.mark.parametrize("keep", [with_a_row_a_game, with_a_row_a_player])
def test_every_row_is_a_games_or_left_out_or_a_heading_or_blank(keep):
    for seed in range(150):
        sheet = Sheet(random.Random(seed))
        keep(sheet)
        preview, shown = preview_of(sheet), (seed, sheet.rows)
        assert coming_in(preview) == sheet.games, shown
        assert {row for _, row in preview.reading.rows_left_out} == sheet.left_out, shown
        counts = len(sheet.of_games), len(sheet.left_out), len(sheet.others)
        assert preview.rows == (len(sheet.rows), *counts), shown
        assert bool(preview.problems) == bool(sheet.left_out), shown


def test_a_players_row_with_a_mistyped_date_never_leaves_its_game_a_player_short():
    for seed in range(150):
        sheet = Sheet(random.Random(seed))
        with_a_row_a_player(sheet)
        row = sheet.rows[sheet.chance.choice(sorted(sheet.of_games)) - 1]
        # A real day would be carried down to the rows below, as the start of another evening.
        slips = NO_DATES if sheet.dates_once else [*NO_DATES, "2009-01-17", "2919-01-17"]
        row[len(sheet.margin)] = sheet.chance.choice(slips)
        preview = preview_of(sheet)
        assert all(game in sheet.games for game in coming_in(preview)), (seed, sheet.rows)
        assert preview.rows.of_games + preview.rows.left_out == len(sheet.of_games | sheet.left_out)
        assert len(coming_in(preview)) < len(sheet.games)
