"""The parts of export.json that an import reads. Totals are written too, but never read."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from scoring.rules import limits

FORMAT = 1

Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
Moment = Annotated[datetime, Meta(tz=True)]


class Table(Struct):
    name: str = ""
    time_zone: str = ""


class Payment(Struct):
    id: Id
    payer: str
    receiver: str
    amount: Annotated[int, Meta(gt=0, lt=2**63 - 1)]
    in_money: bool
    sign: str
    taken_back: bool


class Session(Struct):
    id: Id
    started_at: Moment
    played_at: Moment
    title: str = ""
    note: str = ""
    payments: list[Payment] = []
    covers: list[Id] = []


class Game(Struct):
    id: Id
    session: Id
    seats: Annotated[list[str], Meta(max_length=limits.PLAYERS_IN_A_GAME)]
    # Undo is never refused, so a log can be twice as long as the limit on entries.
    log: Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=2 * limits.ENTRIES)]
    deleted: bool = False


class Heading(Struct):
    """What every logged entry has, beside its own fields."""

    kind: str
    at: Moment


class File(Struct):
    sessions: list[Session]
    table: Table = field(default_factory=Table)
    # A table's file has games. A game's file is itself the game.
    games: list[dict[str, Any]] | None = None
