"""From entries to sheets. The entries have passed `refusals`, so nothing is checked here."""

from collections.abc import Iterable

from scoring.rules import entries
from scoring.rules.entries.rounds import redealt
from scoring.rules.sheet import Changes, Sheet, scored

__all__ = ["Changes", "advance", "redealt", "replay", "scored", "taking_back"]


def replay(log: Iterable[entries.Entry]) -> list[Sheet]:
    """The sheet after each entry. The last is the game as it stands."""
    sheets: list[Sheet] = []
    sheet = None
    for number, entry in enumerate(log, 1):
        sheet = advance(sheet, entry, number)
        sheets.append(sheet)
    return sheets


def advance(sheet: Sheet | None, entry: entries.Entry, number: int) -> Sheet:
    if sheet is None:
        assert isinstance(entry, entries.Opened)
        return entry.first_sheet()
    return entry.applied(sheet, number)


def taking_back(sheet: Sheet) -> list[entries.Entry]:
    """The entries that undo the last round and keep the corrections of others made since.

    There are none if anything else has happened since, such as a change of seats.
    """
    undos: list[entries.Entry] = [entries.Undone()]
    again: list[entries.Entry] = []
    while isinstance(sheet.entry, entries.Corrected | entries.Struck) and sheet.before:
        undos.append(entries.Undone())
        if sheet.entry.number != sheet.rounds_dealt:
            again.insert(0, sheet.entry)
        sheet = sheet.before
    return undos + again if isinstance(sheet.entry, entries.Recorded) else []
