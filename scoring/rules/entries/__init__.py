"""The things that a keeper can do to a game. They name seats, never players.

Each class holds a kind's fields, its checks and its effect. Field names and the keys of KINDS
are the stored and the exported format.
"""

from typing import TYPE_CHECKING, get_args

from scoring.moved import moved_to
from scoring.rules.entries.chips import NotPaid, Paid, StakesChanged, ToppedUp
from scoring.rules.entries.game import Adjusted, Ended, Opened, Reopened, RulesChanged, Undone
from scoring.rules.entries.rounds import Corrected, Recorded, Struck
from scoring.rules.entries.seats import Joined, Left, Reseated, SatOut
from scoring.rules.stakes import Stakes

__all__ = [
    "KINDS",
    "Adjusted",
    "Corrected",
    "Ended",
    "Entry",
    "Joined",
    "Left",
    "NotPaid",
    "Opened",
    "Paid",
    "Recorded",
    "Reopened",
    "Reseated",
    "RulesChanged",
    "SatOut",
    "Stakes",
    "StakesChanged",
    "Struck",
    "ToppedUp",
    "Undone",
]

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

KINDS: dict[str, type[Entry]] = {shape.kind: shape for shape in get_args(Entry)}

if TYPE_CHECKING:
    from scoring.released.rules import KIND_OF  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.rules", "KIND_OF")
