"""What an evening keeps of how things stood, so that nothing later changes its summary."""

from collections.abc import Callable
from typing import Generic, TypeVar

import msgspec

from scoring.models import Session

# A player is a number here, and a name in export.json.
Who = TypeVar("Who", int, str)
Other = TypeVar("Other", int, str)


class Record(msgspec.Struct, Generic[Who], omit_defaults=True):
    # By currency: the balances in cents when it began, and who owed them to whom.
    brought_forward: dict[str, dict[Who, int]] = {}
    debts_before: dict[str, list[tuple[Who, Who, int]]] = {}
    # Who has gone home (false) or come only to pay (true), as said on the night and after it.
    is_here: dict[Who, bool] = {}
    is_here_later: dict[Who, bool] = {}
    treasurer: Who | None = None

    def calling(self, named: Callable[[Who], Other]) -> "Record[Other]":
        """With every player called something else. Two who get the same name become one."""
        record = Record[Other](
            is_here={named(who): is_here for who, is_here in self.is_here.items()},
            is_here_later={named(who): is_here for who, is_here in self.is_here_later.items()},
            treasurer=None if self.treasurer is None else named(self.treasurer),
        )
        for currency, balances in self.brought_forward.items():
            summed = record.brought_forward[currency] = {}
            for who, cents in balances.items():
                summed[named(who)] = summed.get(named(who), 0) + cents
        for currency, debts in self.debts_before.items():
            renamed = [(named(payer), named(receiver), cents) for payer, receiver, cents in debts]
            record.debts_before[currency] = [debt for debt in renamed if debt[0] != debt[1]]
        return record


def record_of(evening: Session) -> Record[int]:
    return msgspec.convert(evening.record or {}, Record[int], str_keys=True)
