"""A table's results as an import compares them, and the imports that can be undone."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet

from scoring.models import Import, ImportedRow, Seat, Table


@dataclass(slots=True, eq=False)
class Stored:
    pk: int
    day: date
    # In hundredths, by name: as a sheet would have them, and as money if its chips had a value.
    totals: dict[str, int]
    in_money: dict[str, int] | None
    # The id of the spreadsheet's row that last said what it is, if one did.
    said: str
    is_deleted: bool

    @property
    def is_from_a_sheet(self) -> bool:
        return bool(self.said)


def stored_results(table: Table) -> list[Stored]:
    """Its finished games, and those from a sheet that were deleted. None is replayed."""
    games = table.games.filter(Q(deleted=False) | Q(past=True), finished=True)
    totals: dict[int, dict[str, int]] = defaultdict(dict)
    names = dict(table.players.values_list("pk", "name"))
    seats = Seat.objects.filter(game__in=games).exclude(rank=None).exclude(games=0, total=0)
    for game, player, total in seats.values_list("game", "player", "total").iterator():
        totals[game][names[player]] = total
    rows = ImportedRow.objects.filter(game__table=table).order_by("pk")
    said = dict(rows.values_list("game", "row"))
    found = []
    columns = ("pk", "portable_id", "session__started_at", "past", "chip_cents", "deleted")
    for pk, portable_id, began, is_past, cents, deleted in games.order_by("pk").values_list(
        *columns
    ):
        own = totals.pop(pk, {})
        in_money = {name: total * cents for name, total in own.items()} if cents else None
        written = in_money if is_past and in_money else {name: n * 100 for name, n in own.items()}
        row = said.get(pk, portable_id if is_past and portable_id.startswith("row-") else "")
        found.append(Stored(pk, table.local(began).date(), written, in_money, row, deleted))
    return found


def imports_of(table: Table) -> QuerySet[Import]:
    """The latest first."""
    return table.imports.filter(undone=False).order_by("-pk")
