from itertools import combinations

from hypothesis import example, given
from hypothesis import strategies as st

from scoring.rules.settling import fewest_payments


def summing_to_zero(most, size=9):
    some = st.lists(st.integers(-size, size), min_size=1, max_size=most - 1)
    return some.map(lambda amounts: dict(enumerate([*amounts, -sum(amounts)], 1)))


def most_groups(amounts):
    """By brute force: every zero-sum group that the first balance could be in."""
    if not amounts:
        return 0
    first, *rest = amounts
    return 1 + max(
        most_groups([amount for place, amount in enumerate(rest) if place not in group])
        for size in range(1, len(rest) + 1)
        for group in combinations(range(len(rest)), size)
        if first + sum(rest[place] for place in group) == 0
    )


def test_three_payments_where_largest_to_largest_takes_four():
    assert fewest_payments({1: 4, 2: 3, 3: -3, 4: -2, 5: -2}) == [(3, 2, 3), (4, 1, 2), (5, 1, 2)]


def test_twelve_balances_with_no_opposites_settle_as_four_threes():
    amounts = [3, 30, 300, 3000, -1, -10, -100, -1000, -2, -20, -200, -2000]
    assert len(fewest_payments(dict(enumerate(amounts)))) == 12 - 4


@given(summing_to_zero(24, 500))
def test_the_payments_clear_every_balance(balances):
    left = dict(balances)
    for payer, receiver, amount in fewest_payments(balances):
        assert amount > 0
        left[payer] += amount
        left[receiver] -= amount
    assert set(left.values()) == {0}


@given(summing_to_zero(12, 20))
def test_no_search_finds_fewer_payments(balances):
    amounts = [amount for amount in balances.values() if amount]
    assert len(fewest_payments(balances)) == len(amounts) - most_groups(amounts)


@given(summing_to_zero(12))
def test_the_same_balances_in_another_order_give_the_same_payments(balances):
    assert fewest_payments(balances) == fewest_payments(dict(reversed(balances.items())))


@given(summing_to_zero(12))
@example(dict(enumerate([3, -1, -2, 0, -2, 2], 1)))
@example(dict(enumerate([1, -1] * 6, 1)))
def test_making_one_payment_leaves_the_others_as_they_were_listed(balances):
    listed = fewest_payments(balances)
    for paid in listed:
        left = dict(balances)
        left[paid.payer] += paid.amount
        left[paid.receiver] -= paid.amount
        assert fewest_payments(left) == [other for other in listed if other != paid]
