"""The rows that the tab is read from. All of them can be worked out again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from operator import itemgetter
from typing import Any

import msgspec
from django.db.models import Min, QuerySet, Sum

from scoring.ledger import evening_records, versions
from scoring.models import Game, Seat, SessionPayment, Tab, Table
from scoring.reading.book import Book
from scoring.reading.history import SESSION_GAP, is_over
from scoring.reading.tab import Balance, PaidEntry, balances_in, entries_paid, handed, is_one_unit
from scoring.reading.units import NETS_COUNT, Unit, unit_of
from scoring.rules.entries import Recorded
from scoring.rules.settling import Payment
from scoring.rules.sheet import Sheet, added
from scoring.words.currencies import currency_key


def game_columns(sheets: Sequence[Sheet], times: Sequence[datetime]) -> dict[str, Any]:
    """From the sheet after each of a game's entries, and the time of each."""
    stakes = sheets[-1].stakes
    return {
        "chip_cents": stakes.chip_cents,
        "sign": stakes.sign,
        "carried": _carried(sheets, times) if stakes.chip_cents else {},
        "paid": _as_json(list(_paid_entries(sheets, times))) or None,
    }


def follow(book: Book) -> None:
    """Bring the tab up to the book's latest entry, at a cost that the history does not raise."""
    game, sheet = book.game, book.sheet
    before = book.sheets[-2] if len(book.sheets) > 1 else None
    if before and (game.deleted or _has_other_terms(before, sheet)):
        refresh(game.table)
    elif cents := sheet.stakes.chip_cents:
        won = added(sheet.totals, before.totals if before else {}, -1)
        change = {book.sitters[seat].player_id: chips * cents for seat, chips in won.items()}
        add(game.table, sheet.stakes.sign, change, book.log[-1].at, whole=cents % 100 == 0)
        # A round that is played now is tonight's. Anything else may be an earlier evening's.
        is_tonights = isinstance(book.log[-1].entry, Recorded) and not is_over(game.session)
        if any(change.values()) and not is_tonights:
            evening_records.follow_the_tab(game.table)


def add(table: Table, sign: str, change: Mapping[int, int], at: datetime, *, whole: bool) -> None:
    tab, _ = table.tabs.get_or_create(currency=currency_key(sign), defaults={"sign": sign})
    balances = balances_in(tab)
    _move(balances, change, at)
    Tab.objects.filter(pk=tab.pk).update(balances=_as_json(balances), whole=tab.whole and whole)


def refresh(table: Table) -> None:
    """From scratch, for whatever changes more than a round or a payment does."""
    table.tabs.all().delete()
    Tab.objects.bulk_create(Tab(table=table, **columns) for columns in _fresh(table))
    evening_records.follow_the_tab(table)


def is_right(table: Table) -> bool:
    def cents(tabs: Iterable[Tab]) -> set[tuple[str, int, int]]:
        return {(t.currency, who, b.cents) for t in tabs for who, b in balances_in(t).items()}

    return cents(table.tabs.all()) == cents(Tab(**columns) for columns in _fresh(table))


def after_merge(table: Table) -> None:
    """Payments between the two are gone, so some games may have nothing left to cover them."""
    uncover(table, table.games.filter(deleted=False))
    refresh(table)


def uncover(table: Table, games: QuerySet[Game]) -> None:
    """Where no payment of its session stands, a game goes to a later one's, or to none."""
    standing = SessionPayment.objects.filter(taken_back=False).exclude(kind="debt")
    covered = games.exclude(settles_in=None)
    for session, cents, sign in set(covered.values_list("settles_in", "chip_cents", "sign")):
        unit = Unit(bool(cents), sign)
        own = table.sessions.filter(pk=session).values("played_at")
        since = table.sessions.filter(played_at__gte=own[:1])
        rows = standing.filter(session__in=since).order_by("at")
        paid_in = rows.values_list("session", "in_money", "sign", "at")
        theirs = [
            (pk, at) for pk, money, typed, at in paid_in if is_one_unit(Unit(money, typed), unit)
        ]
        if any(pk == session for pk, _ in theirs):
            continue
        alike = covered.filter(settles_in=session, chip_cents=cents, sign=sign)
        if theirs and unit.in_money:
            latest, at = theirs[-1]
            versions.change_games(alike.filter(played_at__lte=at), settles_in=latest)
        versions.change_games(alike, settles_in=None)


def tab_columns(
    games: QuerySet[Game], seats: QuerySet[Seat], payments: QuerySet[SessionPayment]
) -> list[dict[str, Any]]:
    """Each currency's row, from one table's. The upgrade passes its own models' rows."""
    tabs: dict[str, dict[str, Any]] = {}
    evenings: dict[tuple[datetime, str], Counter[int]] = defaultdict(Counter)
    changes = sorted(_changes(games, seats, payments), key=itemgetter(0))
    for evening, sign, step, change in changes:
        currency = currency_key(sign)
        tab = tabs.setdefault(currency, {"currency": currency, "sign": sign, "whole": True})
        tab["whole"] &= step % 100 == 0
        evenings[evening, currency].update(change)
    balances: dict[str, dict[int, Balance]] = defaultdict(dict)
    for (evening, currency), change in evenings.items():
        _move(balances[currency], change, evening)
    return [tab | {"balances": _as_json(balances[currency])} for currency, tab in tabs.items()]


def _fresh(table: Table) -> list[dict[str, Any]]:
    payments = SessionPayment.objects.filter(session__table=table)
    return tab_columns(table.games.all(), Seat.objects.all(), payments)


def _changes(
    games: QuerySet[Game], seats: QuerySet[Seat], payments: QuerySet[SessionPayment]
) -> Iterator[tuple[datetime, str, int, Mapping[int, int]]]:
    """Each has its evening, its sign, the cents that it comes in steps of, and cents by player."""
    played = seats.filter(game__in=games.filter(NETS_COUNT, chip_cents__gt=0))
    by = ("game__session__started_at", "game__sign", "game__chip_cents", "player")
    # In order, so that a currency is written as it was first typed.
    summed = played.values_list(*by).annotate(Sum("total"), first=Min("game")).order_by("first")
    for evening, sign, cents, player, chips, _ in summed:
        # Multiplied here, where no sum is too large.
        yield evening, sign, cents, {player: int(chips) * cents}
    rows = payments.filter(in_money=True, taken_back=False)
    for evening, sign, payer, receiver, amount in rows.values_list(
        "session__started_at", "sign", "payer", "receiver", "amount"
    ):
        yield evening, sign, amount, handed([Payment(payer, receiver, amount)])
    for made in entries_paid(games):
        if made.unit.in_money:
            yield made.at, made.unit.sign, made.payment.amount, handed([made.payment])


def _move(balances: dict[int, Balance], change: Mapping[int, int], at: datetime) -> None:
    for player, cents in change.items():
        old = balances.pop(player, Balance(0, at))
        if now := old.cents + cents:
            balances[player] = Balance(now, old.since if old.cents * now > 0 else at)


def _has_other_terms(before: Sheet, sheet: Sheet) -> bool:
    """Whether more than the totals has changed."""
    return before.stakes != sheet.stakes or before.marked_paid is not sheet.marked_paid


def _carried(sheets: Sequence[Sheet], times: Sequence[datetime]) -> dict[str, int]:
    """The totals by seat when the game was last taken up again, on a later evening."""
    played = [0, *(round_.entry_number - 1 for round_ in sheets[-1].rounds)]
    resumed = [later for at, later in pairwise(played) if times[later] - times[at] > SESSION_GAP]
    totals = sheets[resumed[-1] - 1].totals if resumed else {}
    return {str(seat): total for seat, total in totals.items() if total}


def _paid_entries(sheets: Sequence[Sheet], times: Sequence[datetime]) -> Iterator[PaidEntry]:
    standing = sheets[-1].payments()
    if not standing:
        return
    # A payment's number is how many there were once it was marked.
    marked_at = {
        len(sheet.marked_paid): times[sheet.entry_number - 1] for sheet in sheets[-1].steps()[::-1]
    }
    for number, (paid, stakes) in standing.items():
        amount, at = paid.chips * (stakes.chip_cents or 1), marked_at[number].astimezone(UTC)
        yield PaidEntry(number, paid.payer, paid.receiver, amount, unit_of(stakes), at)


def _as_json(value: object) -> Any:
    """As a JSON column gives it back, so that an unchanged one compares equal."""
    return msgspec.json.decode(msgspec.json.encode(value))
