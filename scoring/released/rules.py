"""Names of `scoring.rules` that the product no longer needs. Their sentences are English only."""

from collections.abc import Iterator

from scoring.rules import entries
from scoring.rules.faults import Fault, Names
from scoring.rules.refusals import faults_of
from scoring.rules.sheet import Sheet


def outside(field: str, what: str, value: int, least: int, most: int) -> Iterator[Fault]:
    if not least <= value <= most:
        yield Fault(field, f"{what} must be from {least:,} to {most:,}.")


UPLOAD_ADVICE = "A file can be at most 20 MB. A longer history is exported in parts: import each."


GAME_OVER = "This game is over. It takes corrections, but no new round."


def opening_faults(entry: entries.Opened) -> Iterator[Fault]:
    return entry.first_faults()


def entry_faults(sheet: Sheet, entry: entries.Entry, number: int, names: Names) -> Iterator[Fault]:
    """Why `entry` cannot be the game's entry of this number, if it cannot."""
    yield from faults_of(sheet, entry, number, names)


KIND_OF = {shape: kind for kind, shape in entries.KINDS.items()}
