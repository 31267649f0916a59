"""Whether an entry may follow a sheet. Each kind of entry has its own checks."""

from typing import TYPE_CHECKING

from scoring.moved import moved_to
from scoring.rules import entries, limits
from scoring.rules.entries.rounds import line_up_faults
from scoring.rules.faults import Fault, Names
from scoring.rules.sheet import Sheet

__all__ = ["faults_of", "line_up_faults", "refusal"]


def faults_of(sheet: Sheet | None, entry: entries.Entry, number: int, names: Names) -> list[Fault]:
    """All that is wrong with any entry of a log. There is no sheet before the opening."""
    if sheet is None:
        if isinstance(entry, entries.Opened) and set(entry.seats) <= set(names):
            return list(entry.first_faults())
        return [Fault.of("no_opening")]
    if number > limits.ENTRIES and not isinstance(entry, entries.Undone):
        return [Fault.of("too_many_entries", most=limits.ENTRIES)]
    return list(entry.faults(sheet, names))


def refusal(sheet: Sheet | None, entry: entries.Entry, number: int, names: Names) -> str | None:
    """The first thing wrong with an entry, as a sentence."""
    return next((fault.message for fault in faults_of(sheet, entry, number, names)), None)


if TYPE_CHECKING:
    from scoring.released.rules import GAME_OVER, entry_faults, opening_faults  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.rules", "GAME_OVER", "opening_faults", "entry_faults")
