from itertools import combinations

from hypothesis import example, given
from hypothesis import strategies as st

from scoring.rules.settling import Payment, debts_of, fewest_payments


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


NAMES = dict(enumerate(["ana", "ben", "cal", "dee", "eli", "fay"], 1))
PLAYERS = st.sampled_from(list(NAMES))


def cleared_by(debts):
    balances = dict.fromkeys(NAMES, 0)
    for payer, receiver, amount in debts:
        balances[payer] -= amount
        balances[receiver] += amount
    return balances


def debts_among(players):
    pairs = list(combinations(sorted(players), 2))
    if not pairs:
        return st.just([])
    owed = st.dictionaries(st.sampled_from(pairs), st.integers(-9, 9).filter(bool), max_size=6)
    return owed.map(
        lambda owed: [
            Payment(one, other, n) if n > 0 else Payment(other, one, -n)
            for (one, other), n in owed.items()
        ]
    )


@given(debts_among(NAMES), debts_among(NAMES), st.sets(PLAYERS), st.none() | PLAYERS)
def test_the_debts_clear_the_tab_and_tonight_s_name_only_those_here(stood, since, here, treasurer):
    balances = cleared_by(stood + since)
    tonight, staying = debts_of(balances, NAMES, here, stood, treasurer)
    pairs = [frozenset(debt[:2]) for debt in tonight + staying]
    assert cleared_by(tonight + staying) == balances
    assert [pair <= here for pair in pairs] == [True] * len(tonight) + [False] * len(staying)
    assert all(debt.amount > 0 for debt in tonight + staying)
    assert len(set(pairs)) == len(pairs)
    assert all(len(pair) == 2 and treasurer in (None, *pair) for pair in pairs)


@given(debts_among(NAMES), st.sets(PLAYERS), st.data())
def test_those_at_home_keep_their_debts_and_the_rest_pay_in_the_fewest(stood, here, data):
    tonight, staying = debts_of(
        cleared_by(stood + data.draw(debts_among(here))), NAMES, here, stood
    )
    amounts = [amount for amount in cleared_by(tonight).values() if amount]
    assert sorted(staying) == sorted(debt for debt in stood if not set(debt[:2]) <= here)
    assert len(tonight) == len(amounts) - most_groups(amounts)


def leaves_the_others(paid, listed, stood, here):
    others = [debt for debt in listed if debt != paid]
    less = (
        debt._replace(amount=debt.amount - paid.amount * (debt[:2] == paid[:2])) for debt in stood
    )
    after = debts_of(cleared_by(others), NAMES, here, [debt for debt in less if debt.amount > 0])
    return sorted(after.tonight + after.staying) == sorted(others)


@given(debts_among(NAMES), debts_among(NAMES), st.sets(PLAYERS))
def test_paying_one_debt_leaves_the_others_as_they_were_listed(stood, since, here):
    tonight, staying = debts_of(cleared_by(stood + since), NAMES, here, stood)
    # A debt through someone away may be cut by a correction, and come back after a payment.
    in_between = {debt.payer for debt in stood} & {debt.receiver for debt in stood}
    for paid in tonight + staying * (in_between <= here):
        assert leaves_the_others(paid, tonight + staying, stood, here)


def test_a_correction_that_cuts_a_debt_through_someone_away_leaves_a_steady_list():
    # Cal owed Ana 6, who owed Ben 3. Then 2 of Ben's went to Fay. All four are at home.
    stood, here = [Payment(3, 1, 6), Payment(1, 2, 3)], {4, 5}
    _, staying = debts_of({1: 3, 2: 1, 3: -6, 6: 2}, NAMES, here, stood)
    assert sorted(staying) == [(3, 1, 3), (3, 2, 1), (3, 6, 2)]
    assert all(leaves_the_others(paid, staying, stood, here) for paid in staying)
