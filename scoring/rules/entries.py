"""The things that a keeper can do to a game. They name seats, never players.

Field names and the keys of KINDS are the stored and the exported format.
"""

from dataclasses import dataclass, field

from scoring.rules.facts import Facts
from scoring.rules.ruleset import Preset, Rules


@dataclass(frozen=True, slots=True)
class Stakes:
    """What chips stand for. Zero means that the table does not say."""

    stack: int = 0
    chip_cents: int = 0
    sign: str = ""


@dataclass(frozen=True, slots=True)
class Opened:
    preset: Preset
    rules: Rules
    seats: tuple[int, ...]
    dealer: int
    stakes: Stakes = field(default_factory=Stakes)


@dataclass(frozen=True, slots=True)
class Recorded:
    facts: Facts


@dataclass(frozen=True, slots=True)
class Corrected:
    """Also brings a struck round back."""

    number: int
    facts: Facts
    seats: tuple[int, ...]
    ante: int


@dataclass(frozen=True, slots=True)
class Struck:
    number: int


@dataclass(frozen=True, slots=True)
class Joined:
    """A newcomer or someone coming back. One who waits is dealt in after the hand in play."""

    seat: int
    waits: bool = False
    score: int = 0
    after: int | None = None


@dataclass(frozen=True, slots=True)
class SatOut:
    seat: int


@dataclass(frozen=True, slots=True)
class Left:
    seat: int


@dataclass(frozen=True, slots=True)
class Reseated:
    order: tuple[int, ...]
    dealer: int


@dataclass(frozen=True, slots=True)
class RulesChanged:
    rules: Rules


@dataclass(frozen=True, slots=True)
class StakesChanged:
    stakes: Stakes


@dataclass(frozen=True, slots=True)
class ToppedUp:
    seat: int
    chips: int


@dataclass(frozen=True, slots=True)
class Paid:
    payer: int
    receiver: int
    chips: int


@dataclass(frozen=True, slots=True)
class NotPaid:
    """Takes back a payment that was marked by mistake, whatever has been played since."""

    payment: int  # 1 for the game's first


@dataclass(frozen=True, slots=True)
class Adjusted:
    """Points to a seat (from it, if negative), or chips to it from the payer."""

    seat: int
    amount: int
    note: str
    payer: int | None = None


@dataclass(frozen=True, slots=True)
class Ended:
    pass


@dataclass(frozen=True, slots=True)
class Reopened:
    pass


@dataclass(frozen=True, slots=True)
class Undone:
    """Takes back the latest entry still in force."""


Entry = (
    Opened
    | Recorded
    | Corrected
    | Struck
    | Joined
    | SatOut
    | Left
    | Reseated
    | RulesChanged
    | StakesChanged
    | ToppedUp
    | Paid
    | NotPaid
    | Adjusted
    | Ended
    | Reopened
    | Undone
)

KINDS: dict[str, type[Entry]] = {
    "opened": Opened,
    "recorded": Recorded,
    "corrected": Corrected,
    "struck": Struck,
    "joined": Joined,
    "sat_out": SatOut,
    "left": Left,
    "reseated": Reseated,
    "rules_changed": RulesChanged,
    "stakes_changed": StakesChanged,
    "topped_up": ToppedUp,
    "paid": Paid,
    "not_paid": NotPaid,
    "adjusted": Adjusted,
    "ended": Ended,
    "reopened": Reopened,
    "undone": Undone,
}
KIND_OF = {entry_type: kind for kind, entry_type in KINDS.items()}
