"""The parts of export.json that an import reads. Totals are written too, but never read."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct, field

from scoring.reading.evening_records import Record
from scoring.rules import limits
from scoring.rules.ranking import Decider
from scoring.words import badges

FORMAT = 1

Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
Moment = Annotated[datetime, Meta(tz=True)]


class Envelope(Struct):
    """What is looked at before the rest. A `Raw` is a part of the file that is not yet decoded."""

    format: Raw = Raw()
    sessions: Raw = Raw()


class Player(Struct):
    name: str
    colour: Annotated[int, Meta(ge=0, lt=badges.COLOURS)]
    badge: Annotated[str, Meta(max_length=badges.LONGEST)]
    retired: bool = False


class SeasonRules(Struct):
    month: Annotated[int, Meta(ge=1, le=12)]
    decider: Decider
    least_games: Annotated[int, Meta(ge=1, le=limits.GAMES_IN_A_FILE)]


class Table(Struct):
    name: str = ""
    time_zone: str = ""
    treasurer: str | None = None
    players: list[Player] = []
    season: SeasonRules | None = None


class Payment(Struct):
    id: Id
    payer: str
    receiver: str
    amount: Annotated[int, Meta(gt=0, lt=2**63 - 1)]
    in_money: bool
    sign: str
    taken_back: bool
    at: Moment | None = None
    batch: Id | None = None
    kind: Literal["payment", "debt", "write_off"] = "payment"
    on_the_night: bool | None = None


class Session(Struct):
    id: Id
    started_at: Moment
    played_at: Moment
    title: str = ""
    note: str = ""
    payments: list[Payment] = []
    covers: list[Id] = []
    closed_at: Moment | None = None
    record: Record[str] | None = None


class Game(Struct):
    id: Id
    session: Id
    seats: Raw  # Seats
    log: Raw  # Headings, and each entry's own fields
    deleted: bool = False
    deleted_from_tab: bool = False
    past: bool = False
    earlier_sessions: Annotated[list[Id], Meta(max_length=limits.ROUNDS)] = []


class Heading(Struct):
    """What every logged entry has, beside its own fields."""

    kind: str
    at: Moment
    # A correction's round, by which a fault in it is named.
    number: int | None = None


Seats = Annotated[list[str], Meta(max_length=limits.PLAYERS_IN_A_GAME)]
# Undo is never refused, so a log can be twice as long as the limit on entries.
Headings = Annotated[list[Heading], Meta(min_length=1, max_length=2 * limits.ENTRIES)]


class File(Struct):
    sessions: list[Session]
    table: Table = field(default_factory=Table)
    # A table's file has games. A game's file is itself the game.
    games: list[Game] | None = None
