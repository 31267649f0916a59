"""A spreadsheet as its preview shows it: the grid, what would come in, and what can't be read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

from scoring.exports.spreadsheets import cells, columns, games, matching
from scoring.exports.spreadsheets.choices import CellAt, Choices, key_of
from scoring.exports.spreadsheets.grids import ROWS_SAMPLED, Grid
from scoring.models import Table
from scoring.reading.past import today_at
from scoring.rules import limits
from scoring.rules.faults import Fault
from scoring.words import spreadsheets as words
from scoring.words.amounts import grouped, money
from scoring.words.text import comma_joined, isolated

ROWS_SHOWN, GRIDS_SHOWN, COLUMNS_SHOWN = 5, 12, 120
PROBLEMS_SHOWN, BOXES_SHOWN, NAMES_SHOWN, CHANGES_SHOWN = 50, 150, 120, 100


class Box(NamedTuple):
    """A cell that can be typed again."""

    field: str
    label: str
    value: str


class RowCounts(NamedTuple):
    """The last three add up to the first."""

    read: int
    of_games: int
    left_out: int
    without_results: int


@dataclass
class Preview:
    grids: list[Grid]
    choices: Choices
    into: Table | None

    def __post_init__(self) -> None:
        self.here = matching.TableResults(self.into)
        self.blocks = columns.blocks_of(self.grids, self.choices, self.here.players.keys())
        self.reading, self.outcome = self._read("")
        self.asks_order = len(self.reading.orders) > 1 and not self.choices.order
        if self.asks_order and self.here.games:
            # The question was answered when these rows came in before.
            day_first = self.outcome.here_already
            # Two readings of a large sheet are too much to hold at once.
            del self.reading, self.outcome
            month_first = self._read("month")[1].here_already
            self.asks_order = day_first == month_first
            self.reading, self.outcome = self._read("month" if month_first > day_first else "")
            if month_first > day_first:
                self.reading.orders.reverse()

    def _read(self, order: str) -> tuple[games.Reading, matching.Matches]:
        sign = self.into.tabs.values_list("sign", flat=True).first() if self.into else ""
        reading = games.read(self.blocks, self.choices, today_at(self.into), order, sign or "")
        return reading, matching.match(reading, self.here, self.choices)

    @cached_property
    def refusal(self) -> str:
        """Why nothing can be imported as it stands."""
        outcome = self.outcome
        if self.has_no_shape:
            if any(block.has_names_side_by_side for block in self.blocks):
                return words.say_refusal("names_side_by_side")
            has_rows = any(block.rows for block in self.blocks)
            return words.say_refusal("no_roles" if has_rows else "no_games")
        if not self.reading.games:
            return words.say_refusal("no_games")
        if len(self.reading.games) > limits.GAMES_IN_A_FILE:
            return words.say_refusal("too_many_games", most=grouped(limits.GAMES_IN_A_FILE))
        if (
            self.new_players
            and len(self.here.names) + len(self.new_players) > limits.PLAYERS_IN_A_TABLE
        ):
            return Fault.of("table_full", most=limits.PLAYERS_IN_A_TABLE).message
        a_day = Counter(game.day for game in outcome.added.values())
        a_day.update(one.day for one in self.here.games if one.day in a_day and not one.is_deleted)
        if max(a_day.values(), default=0) > limits.GAMES_IN_A_SESSION:
            return Fault.of("past_day_full", most=limits.GAMES_IN_A_SESSION).message
        return ""

    @property
    def has_no_shape(self) -> bool:
        return not any(block.has_results for block in self.blocks)

    @property
    def has_questions(self) -> bool:
        unanswered = (
            name for name in self.outcome.doubts if key_of(name) not in self.choices.names
        )
        return self.asks_order or any(unanswered)

    @property
    def has_news(self) -> bool:
        return bool(self.outcome.added or self.outcome.changed) and not self.refusal

    @property
    def headline(self) -> str:
        return words.headline(
            len(self.outcome.added), len(self.outcome.changed), self.rows.left_out
        )

    @cached_property
    def rows(self) -> RowCounts:
        read = sum(max(self.grids[sheet].rows) for sheet in {block.sheet for block in self.blocks})
        of_games, left_out = len(self.reading.rows_of_games), len(self.reading.rows_left_out)
        return RowCounts(read, of_games, left_out, read - of_games - left_out)

    @property
    def order(self) -> str:
        return "" if self.asks_order else self.choices.order or self.reading.orders[0]

    @property
    def doubtful(self) -> cells.Readings | None:
        return cells.date_in(self.reading.doubtful)

    @cached_property
    def new_players(self) -> list[str]:
        outcome = self.outcome
        added = (outcome.names[one.name] for game in outcome.added.values() for one in game.scores)
        changed = (name for _, game in outcome.changed.values() for name in game.totals)
        names = dict.fromkeys(chain(added, changed))
        return [name for name in names if name not in self.here.names]

    @property
    def regulars(self) -> list[str]:
        return sorted(self.here.names, key=str.casefold)

    def names(self) -> list[dict[str, object]]:
        """Those that are not simply a player's here come first."""
        names = self.outcome.names
        in_order = sorted(names, key=lambda name: names[name] == name and name in self.here.names)
        return [
            {
                "name": name,
                "field": f"who-{key_of(name)}",
                "typed": self.choices.names.get(key_of(name), ""),
                "is": names[name],
                "is_new": names[name] not in self.here.names,
                "may_be": self.outcome.doubts.get(name, ""),
            }
            for name in in_order[:NAMES_SHOWN]
        ]

    def changes(self) -> list[dict[str, object]]:
        both = {**self.outcome.changed, **self.outcome.declined}
        return [
            {
                "row": row,
                "old": old,
                "was": _in_a_line(old.totals),
                "new": new,
                "is_new": row in self.outcome.declined,
            }
            for row, (old, new) in islice(
                sorted(both.items(), key=lambda one: one[1][1].day), CHANGES_SHOWN
            )
        ]

    @cached_property
    def tables(self) -> list[dict[str, Any]]:
        """The first rows under each row of headings that has a column which no earlier one had."""
        shown: list[dict[str, Any]] = []
        keys: set[str] = set()
        for block in sorted(self.blocks, key=lambda block: not block.has_results):
            used = list(block.roles)[:COLUMNS_SHOWN]
            if (
                keys >= set(map(block.key, used))
                or len(shown) == GRIDS_SHOWN
                or len(keys) > COLUMNS_SHOWN
            ):
                continue
            heads = []
            for column in used:
                key = block.key(column)
                field = "" if key in keys else f"role-{key}"
                keys.add(key)
                label = self._place(CellAt(block.sheet, block.heading_row, column), with_row=False)
                heads.append((field, label, block.roles[column], block.headings.get(column, "")))
            rows = islice(block.rows.items(), ROWS_SHOWN)
            body = [(number, [row.get(column, "") for column in used]) for number, row in rows]
            shown.append(
                {
                    "sheet": self._sheet_name(block.sheet),
                    "row": block.heading_row,
                    "heads": heads,
                    "rows": body,
                }
            )
        return shown

    def unused(self) -> list[str]:
        """The columns of figures that are not read, since one of them may be a player's."""
        found = {}
        for block in (block for block in self.blocks if block.has_results):
            for column in block.with_role("none"):
                filled = (row[column] for row in block.rows.values() if column in row)
                if any(map(str.isdecimal, "".join(islice(filled, ROWS_SAMPLED)))):
                    at = CellAt(block.sheet, block.heading_row, column)
                    found[block.key(column)] = self._place(at, with_row=False)
        return list(found.values())[:PROBLEMS_SHOWN]

    def sheets_unused(self) -> list[str]:
        read = {block.sheet for block in self.blocks if block.has_results}
        others = {block.sheet for block in self.blocks} - read if read else set()
        return [
            words.say_left_out("sheet", sheet=isolated(self.grids[n].name)) for n in sorted(others)
        ]

    def odd_rows(self) -> list[str]:
        odd = self.reading.odd_games[:PROBLEMS_SHOWN]
        return [words.place(self._sheet_name(game.sheet), game.rows[0], None) for game in odd]

    @cached_property
    def problems(self) -> list[tuple[str, list[Box]]]:
        """Each cell has one box, at its first problem."""
        shown, boxed = [], set[CellAt]()
        for sentence, where in islice(self._problems(), PROBLEMS_SHOWN):
            new = [at for at in where if at not in boxed][: max(0, BOXES_SHOWN - len(boxed))]
            boxed.update(new)
            shown.append((sentence, [self._box(at) for at in new]))
        return shown

    @property
    def problems_unshown(self) -> int:
        return sum(1 for _ in self._problems()) - len(self.problems)

    def mended(self) -> list[Box]:
        """Cells that were typed again and are now readable. They stay in the form."""
        boxed = {box.field for _, boxes in self.problems for box in boxes}
        mends = self.choices.mends.items()
        return [
            self._box(at) for at, text in mends if at.field not in boxed and text != self._cell(at)
        ]

    def _problems(self) -> Iterator[tuple[str, list[CellAt]]]:
        """Several games may be left out for one cell, such as a date that is carried down."""
        told = set()
        for game in self.reading.games:
            for problem in game.problems:
                is_one_cell = len(problem.cells) == 1
                place = words.place(self._sheet_name(game.sheet), game.rows[0], None)
                place = self._place(problem.cells[0]) if is_one_cell else place
                if (place, problem.code) not in told:
                    told.add((place, problem.code))
                    yield (
                        words.say_left_out(problem.code, place=place, **problem.values),
                        problem.cells,
                    )

    def _box(self, at: CellAt) -> Box:
        label, block = self._place(at), self._block_at(at)
        # Where a row is a player's, its number alone does not say whose.
        for column in block.with_role("name")[:1] if block else []:
            if column != at.column and (name := self._cell(at._replace(column=column))):
                label = f"{isolated(name)} · {label}"
        return Box(at.field, label, self.choices.mends.get(at, self._cell(at)))

    def _cell(self, at: CellAt) -> str:
        return cell_at(self.grids, at)

    def _block_at(self, at: CellAt) -> columns.Block | None:
        above = (b for b in self.blocks[::-1] if b.sheet == at.sheet and b.heading_row <= at.row)
        return next(above, None)

    def _place(self, at: CellAt, *, with_row: bool = True) -> str:
        block = self._block_at(at)
        heading = block.headings.get(at.column, "") if block else ""
        return words.place(
            self._sheet_name(at.sheet), at.row if with_row else None, at.column, heading
        )

    def _sheet_name(self, sheet: int) -> str:
        is_one_of_several = sum(bool(grid.rows) for grid in self.grids) > 1
        return self.grids[sheet].name if is_one_of_several and sheet < len(self.grids) else ""


def cell_at(grids: list[Grid], at: CellAt) -> str:
    rows = grids[at.sheet].rows if at.sheet < len(grids) else {}
    return rows.get(at.row, {}).get(at.column, "")


def _in_a_line(totals: dict[str, int]) -> str:
    ranked = sorted(totals.items(), key=lambda pair: -pair[1])
    return comma_joined(
        f"{isolated(name)}\N{NO-BREAK SPACE}{money(n, '', whole=True)}" for name, n in ranked
    )
