"""What the user has said in the preview. Whatever they have not said is guessed."""

import re
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from django.http import QueryDict

from scoring.exports.spreadsheets.cells import heading_key
from scoring.rules import limits
from scoring.words.numbers import whole_number
from scoring.words.spreadsheets import CURRENCIES
from scoring.words.text import spelling, split_names, tidy

LONGEST = 1_000
_CELL = re.compile(r"cell-([0-9]{1,4})-([0-9]{1,7})-([0-9]{1,5})")


class CellAt(NamedTuple):
    """Sheets and columns count from 0, and rows from 1."""

    sheet: int
    row: int
    column: int

    @property
    def field(self) -> str:
        return f"cell-{self.sheet}-{self.row}-{self.column}"


def key_of(text: str) -> str:
    """Stands for a heading or a name in the name of a form's field."""
    return sha256(text.encode(errors="replace")).hexdigest()[:10]


@dataclass(frozen=True)
class Choices:
    # One sheet of a workbook, or None for all that have results.
    sheet: int | None = None
    # The number of the first row of headings, or 0 if there is none.
    headings: int | None = None
    # By the key of a column's heading.
    roles: dict[str, str] = field(default_factory=dict)
    # "day" or "month", whichever comes first in a date.
    order: str = ""
    # "points", "chips", "money", or "both" of the first two.
    currency: str = ""
    sign: str = ""
    # More words that mean "did not play", as `cells.heading_key` gives them.
    absences: frozenset[str] = frozenset()
    # Cells that were typed again.
    mends: dict[CellAt, str] = field(default_factory=dict)
    # By the key of a name in the sheet: what that player is called at the table.
    names: dict[str, str] = field(default_factory=dict)
    # The ids of rows that are new games, though they look like corrections.
    as_new: frozenset[str] = frozenset()
    # From the released field: the names of columns that are not a player's.
    not_players: frozenset[str] = frozenset()

    @classmethod
    def posted(cls, data: QueryDict) -> "Choices":
        """Anything that the preview's form could not have sent is passed over."""
        fields = {name: tidy(str(value)) for name, value in data.items() if len(value) < LONGEST}
        mends = {
            CellAt(*map(int, found.groups())): fields[name]
            for name in fields
            if (found := _CELL.fullmatch(name))
        }
        sheet, headings = (whole_number(fields.get(name, "")) for name in ("sheet", "headings"))
        return cls(
            sheet,
            headings,
            _with_prefix("role-", fields),
            fields.get("order", "") if fields.get("order") in ("day", "month") else "",
            fields.get("currency", "") if fields.get("currency") in CURRENCIES else "",
            fields.get("sign", "")[: limits.CURRENCY_SIGN],
            frozenset(map(heading_key, split_names(fields.get("absences", "")))),
            mends,
            {
                key: " ".join(split_names(name))
                for key, name in _with_prefix("who-", fields).items()
            },
            frozenset(data.getlist("as_new")),
            frozenset(map(spelling, data.getlist("not_player"))),
        )


def _with_prefix(prefix: str, fields: dict[str, str]) -> dict[str, str]:
    own = (name for name in fields if name.startswith(prefix) and fields[name])
    return {name.removeprefix(prefix): fields[name] for name in own}
