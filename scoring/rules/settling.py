"""Settling balances in the fewest payments."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cache
from hashlib import sha256
from typing import NamedTuple
from zlib import crc32

EXACT_UP_TO = 12
# Four times any checksum, so that the checksums of two payments never outweigh their products.
PRODUCT_WEIGHT = 2**34

Balances = Mapping[int, int]


class Payment(NamedTuple):
    payer: int
    receiver: int
    amount: int


def fewest_payments(balances: Balances) -> list[Payment]:
    """Payments that clear balances summing to zero. The same balances give the same payments."""
    unsettled = {who: balances[who] for who in sorted(balances) if balances[who]}
    payments = list(_take_opposites(unsettled)) if len(unsettled) > EXACT_UP_TO else []
    payments += _search(unsettled) if len(unsettled) <= EXACT_UP_TO else _pay_in_turn(unsettled)
    return sorted(payments)


def fewest_by_name(balances: Balances, names: Mapping[int, str]) -> list[Payment]:
    """The same payments for the same people, in any seats and whoever else is there."""
    who_is = {_number_for(names[who]): who for who in balances}
    plan = fewest_payments({number: balances[who] for number, who in who_is.items()})
    return [Payment(who_is[payer], who_is[receiver], amount) for payer, receiver, amount in plan]


class Debts(NamedTuple):
    # Between those who are here, and those that name someone who is not.
    tonight: list[Payment]
    staying: list[Payment]


def debts_of(
    balances: Balances,
    names: Mapping[int, str],
    here: Set[int],
    stood_before: Iterable[Payment] = (),
    treasurer: int | None = None,
) -> Debts:
    """Payments that clear the balances, with as few as can be among those who are here.

    Debts that stood before and name someone who is away stay as they were, as far as that
    player's balance still bears them out.
    """
    left = Counter({who: balance for who, balance in balances.items() if balance})
    if treasurer is not None:
        others = [(who, left[who]) for who in left if who != treasurer]
        plan = [
            Payment(treasurer, who, n) if n > 0 else Payment(who, treasurer, -n)
            for who, n in others
        ]
    else:
        plan = _borne_out([debt for debt in stood_before if not _among(debt, here)], left, here)
        for debt in plan:
            _take(left, debt)
        # Those who went home settle with each other first, so that the rest can pay more tonight.
        away = sorted((who for who in left if who not in here), key=names.__getitem__)
        for payer, receiver, amount in _pay_in_turn(dict(enumerate(left[who] for who in away))):
            plan.append(_take(left, Payment(away[payer], away[receiver], amount)))
        plan = netted([*plan, *fewest_by_name(left, names)])
    return Debts(
        [debt for debt in plan if _among(debt, here)],
        [debt for debt in plan if not _among(debt, here)],
    )


def netted(payments: Iterable[Payment]) -> list[Payment]:
    """One payment for each pair."""
    owed: Counter[tuple[int, int]] = Counter()
    for payer, receiver, amount in payments:
        owed[payer, receiver] += amount
        owed[receiver, payer] -= amount
    return [Payment(*pair, amount) for pair, amount in owed.items() if amount > 0]


def _among(debt: Payment, here: Set[int]) -> bool:
    return debt.payer in here and debt.receiver in here


def _borne_out(debts: list[Payment], balances: Balances, here: Set[int]) -> list[Payment]:
    """Someone away whose balance is no longer the sum of their debts only pays, or is only paid.

    So does anyone away who loses a debt by that, and it is worked out again until nobody does.
    """
    capped: set[int] = set()
    while True:
        left, kept = Counter(balances), []
        for payer, receiver, amount in debts:
            if payer in capped:
                amount = min(amount, -left[payer])
            if receiver in capped:
                amount = min(amount, left[receiver])
            if amount > 0:
                kept.append(_take(left, Payment(payer, receiver, amount)))
        changed = {who for debt in debts if debt not in kept for who in debt[:2]}
        changed.update(who for who in left if left[who])
        if changed <= capped | here:
            return kept
        capped |= changed - here


def _take(balances: Counter[int], payment: Payment) -> Payment:
    balances[payment.payer] += payment.amount
    balances[payment.receiver] -= payment.amount
    return payment


def _number_for(name: str) -> int:
    """Its first letters give the order, and a digest parts names that begin alike."""
    letters = name.encode()
    return int.from_bytes(letters[:12].ljust(12, b"\0") + sha256(letters).digest()[:8])


def _take_opposites(unsettled: dict[int, int]) -> Iterator[Payment]:
    """A debt and an equal credit are a group of their own in some best answer."""
    for payer in [who for who, balance in unsettled.items() if balance < 0]:
        receiver = next((who for who in unsettled if unsettled[who] == -unsettled[payer]), None)
        if receiver is not None:
            del unsettled[payer]
            yield Payment(payer, receiver, unsettled.pop(receiver))


def _search(balances: Balances) -> list[Payment]:
    """Try every split into groups that sum to zero, since each group saves one payment."""
    groups = {
        group: list(_pay_in_turn({who: balances[who] for who in group}))
        for group in _smallest_groups(balances)
    }

    @cache
    def best(people: frozenset[int]) -> list[Payment]:
        first = min(people, default=None)
        plans = (
            payments + best(people - group)
            for group, payments in groups.items()
            if first in group and group <= people
        )
        return min(plans, key=lambda plan: (len(plan), sum(map(_cost, plan))), default=[])

    return best(frozenset(balances))


def _smallest_groups(balances: Balances) -> list[frozenset[int]]:
    """Those that sum to zero, and hold no smaller group that does."""
    subsets: list[tuple[frozenset[int], int]] = [(frozenset(), 0)]
    for who, balance in balances.items():
        subsets += [(people | {who}, total + balance) for people, total in subsets]
    groups: list[frozenset[int]] = []
    for people in sorted((people for people, total in subsets[1:] if total == 0), key=len):
        if not any(group <= people for group in groups):
            groups.append(people)
    return groups


def _cost(payment: Payment) -> int:
    """Chooses among equally short plans, so that making one payment leaves the rest as listed.

    A plan costs the sum of its payments, so what is left of the cheapest plan is the cheapest
    plan for what is left. That holds only if the search can find the cheapest, and no other
    plan costs the same.
    """
    payer, receiver, amount = payment
    # The search only tries paying in turn, lowest payer to lowest receiver. Such pairs have the
    # greatest sum of products (the rearrangement inequality), so a product counts as a saving.
    in_turn = payer * receiver * PRODUCT_WEIGHT
    # Two plans can have equal products. A checksum of each pair parts them, the same on any day.
    tie_break = crc32(b"%d %d" % (payer, receiver))
    return amount * (tie_break - in_turn)


def _pay_in_turn(group: Balances) -> Iterator[Payment]:
    credits = {who: group[who] for who in sorted(group) if group[who] > 0}
    for payer in sorted(group):
        debt = -group[payer]
        for receiver in credits:
            if (amount := min(debt, credits[receiver])) > 0:
                yield Payment(payer, receiver, amount)
                debt -= amount
                credits[receiver] -= amount
