"""Settling balances in the fewest payments."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

EXACT_UP_TO = 12

Balances = Mapping[int, int]


class Payment(NamedTuple):
    payer: int
    receiver: int
    amount: int


def fewest_payments(balances: Balances) -> list[Payment]:
    """Payments that clear balances summing to zero. The same balances give the same payments."""
    unsettled = {who: balances[who] for who in sorted(balances) if balances[who]}
    groups = list(_take_opposites(unsettled))
    groups += _most_groups(unsettled) if len(unsettled) <= EXACT_UP_TO else [unsettled]
    return sorted(payment for group in groups for payment in _pay_in_turn(group))


def _take_opposites(unsettled: dict[int, int]) -> Iterator[Balances]:
    """A debt and an equal credit are a group of their own in some best answer."""
    for payer in [who for who, balance in unsettled.items() if balance < 0]:
        receiver = next((who for who in unsettled if unsettled[who] == -unsettled[payer]), None)
        if receiver is not None:
            yield {payer: unsettled.pop(payer), receiver: unsettled.pop(receiver)}


def _most_groups(balances: Balances) -> list[Balances]:
    """Split into as many zero-sum groups as possible: each group saves one payment."""
    people = list(balances)
    bits = [1 << place for place in range(len(people))]
    sums = [0]
    for who in people:
        sums += [total + balances[who] for total in sums]
    most = [0] * len(sums)
    for subset in range(1, len(sums)):
        most[subset] = (sums[subset] == 0) + max(most[subset ^ b] for b in bits if subset & b)

    groups: list[dict[int, int]] = []
    subset = len(sums) - 1
    while subset:
        if sums[subset] == 0:
            groups.append({})
        _, bit = max((most[subset ^ b], b) for b in bits if subset & b)
        who = people[bits.index(bit)]
        groups[-1][who] = balances[who]
        subset ^= bit
    return list(groups)


def _pay_in_turn(group: Balances) -> Iterator[Payment]:
    credits = {who: group[who] for who in sorted(group) if group[who] > 0}
    for payer in sorted(group):
        debt = -group[payer]
        for receiver in credits:
            if (amount := min(debt, credits[receiver])) > 0:
                yield Payment(payer, receiver, amount)
                debt -= amount
                credits[receiver] -= amount
