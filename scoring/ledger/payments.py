"""Writing payments. Each is filed under an evening, and belongs to no game."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils import timezone

from scoring.ledger import evening_records, tab, tables, versions
from scoring.ledger.games import append
from scoring.models import Game, Session, SessionPayment, Table
from scoring.moved import moved_to
from scoring.reading.book import book_of
from scoring.reading.history import is_over
from scoring.reading.tab import Account, account_of, handed, is_one_unit, latest_evening
from scoring.reading.units import Unit
from scoring.rules.entries import NotPaid
from scoring.rules.faults import Fault
from scoring.rules.settling import Payment


def pay_if(
    is_allowed: Callable[[Account], bool],
    session: Session,
    unit: Unit,
    payment: Payment,
    token: str,
    kind: str = "payment",
) -> None:
    """Store a payment once. `is_allowed` is asked under the lock, with the account as it is now."""
    with tables.locked(session.table):
        if _is_stored(session, unit, payment, token):
            return
        account = _account(session, unit)
        if not is_allowed(account):
            raise _changed()
        _store(account, {token: payment}, kind=kind)


def pay_as_listed(
    session: Session, unit: Unit, payment: Payment, pair_paid: int, token: str
) -> None:
    """One that Settle up asks for. `pair_paid` is how many its payer had made to its receiver."""

    def is_still_owed(account: Account) -> bool:
        is_current = not unit.in_money or session == latest_evening(session.table)
        is_unpaid = pair_paid == account.payments_between(payment.payer, payment.receiver)
        return is_current and is_unpaid and payment in account.owed

    pay_if(is_still_owed, session, unit, payment, token)


def add_debt(table: Table, sign: str, debtor: str, creditor: str, cents: int, token: str) -> None:
    """A debt from before the app. Either name may be new."""
    with tables.locked(table):
        now, players = timezone.now(), tables.players_named(table, [debtor, creditor])
        if players[debtor] == players[creditor]:
            raise tables.Refused(Fault.of("merge_needs_two"))
        # A table that has not played yet needs an evening to file it under.
        evening = latest_evening(table) or table.sessions.create(
            started_at=now, played_at=now, closed_at=now, record={}
        )
        unit, owed = Unit(True, sign), Payment(players[creditor].pk, players[debtor].pk, cents)
        if not _is_stored(evening, unit, owed, token):
            _file(evening, unit, {token: owed}, kind="debt")


def record(
    session: Session, unit: Unit, payment: Payment, state: str, token: str, kind: str = "payment"
) -> None:
    """Any amount between any two. `state` is the account's `payments_state` as drawn."""

    def is_as_drawn(account: Account) -> bool:
        are_here = {payment.payer, payment.receiver} <= account.players.keys()
        return are_here and state == account.payments_state

    pay_if(is_as_drawn, session, unit, payment, token, kind)


def pay_tonight(session: Session, unit: Unit, state: str, token: str) -> None:
    """All that is owed among those who are here."""
    pay_together(session, unit, state, token, lambda account: account.debts.tonight)


def clear_before(session: Session, unit: Unit, state: str, token: str) -> None:
    """All that is owed from the evenings before this one."""
    pay_together(session, unit, state, token, lambda account: account.owed_from_before)


def take_back(session: Session, token: str) -> None:
    """One payment, or all that were marked in one step."""
    if not token:
        return
    with tables.locked(session.table):
        rows = session.payments.filter(Q(token=token) | Q(batch=token), taken_back=False)
        in_money = list(rows.filter(in_money=True))
        if rows.update(taken_back=True):
            tab.uncover(session.table, Game.objects.filter(settles_in=session))
        for row in in_money:
            back = handed([Payment(row.receiver_id, row.payer_id, row.amount)])
            tab.add(session.table, row.sign, back, row.at, whole=True)
        evening_records.follow_the_tab(session.table)


def take_back_entry(table: Table, game_id: str, number: int) -> None:
    """A game's `paid` entry, which stands even if the game has been deleted."""
    with tables.locked(table):
        book = book_of(get_object_or_404(table.games, public_id=game_id))
        if book.sheet.payment(number):
            append(book, NotPaid(number))


def cover(games: list[Game], session: Session | None) -> None:
    """Say which session's payments were the first toward these games, if any were."""
    rows = Game.objects.filter(pk__in=[game.pk for game in games])
    versions.change_games(rows, settles_in=session)


def pay_together(
    session: Session, unit: Unit, state: str, token: str, which: Callable[[Account], list[Payment]]
) -> None:
    with tables.locked(session.table):
        if session.payments.filter(batch=token).exists():
            return
        account = _account(session, unit)
        if state != account.state or not which(account):
            raise _changed()
        payments = {f"{token[:56]}-{n}": payment for n, payment in enumerate(which(account), 1)}
        if session.payments.filter(token__in=payments).exists():
            raise _changed()
        _store(account, payments, batch=token)


def _store(
    account: Account, payments: dict[str, Payment], batch: str = "", kind: str = "payment"
) -> None:
    session, unit = account.evening, account.unit
    _file(session, unit, payments, batch, kind)
    games = session.table.games if unit.in_money else session.games
    uncovered = games.filter(currency="chips", deleted=False, past=False, settles_in=None)
    if unit.in_money:
        uncovered = uncovered.filter(chip_cents__gt=0)
        signs = set(uncovered.values_list("sign", flat=True))
        uncovered = uncovered.filter(
            sign__in=[s for s in signs if is_one_unit(Unit(True, s), unit)]
        )
    else:
        uncovered = uncovered.filter(chip_cents=0)
    versions.change_games(uncovered, settles_in=session)


def _file(
    session: Session,
    unit: Unit,
    payments: dict[str, Payment],
    batch: str = "",
    kind: str = "payment",
) -> None:
    now = timezone.now()
    if any(payment.amount > SessionPayment.MOST for payment in payments.values()):
        raise tables.Refused(Fault.of("payment_too_large"))
    session.refresh_from_db(fields=["played_at", "closed_at", "reopened_at"])
    SessionPayment.objects.bulk_create(
        SessionPayment(
            session=session,
            token=token,
            batch=batch,
            kind=kind,
            at=now,
            on_the_night=not is_over(session),
            payer_id=payment.payer,
            receiver_id=payment.receiver,
            amount=payment.amount,
            **unit._asdict(),
        )
        for token, payment in payments.items()
    )
    if unit.in_money:
        whole = all(payment.amount % 100 == 0 for payment in payments.values())
        tab.add(session.table, unit.sign, handed(payments.values()), now, whole=whole)
        if is_over(session):
            evening_records.follow_the_tab(session.table)


def _is_stored(session: Session, unit: Unit, payment: Payment, token: str) -> bool:
    """Whether this form was sent before. Its token with other content is refused."""
    spent = session.payments.filter(token=token).first()
    if not spent:
        return False
    stored = Payment(spent.payer_id, spent.receiver_id, spent.amount)
    if stored != payment or not is_one_unit(Unit(spent.in_money, spent.sign), unit):
        raise _changed()
    return True


def _account(session: Session, unit: Unit) -> Account:
    account = account_of(session, unit)
    if not account:
        raise _changed()
    return account


def _changed() -> tables.Refused:
    return tables.Refused(Fault.of("payments_changed"))


if TYPE_CHECKING:
    from scoring.released.ledger import clear, mark_paid  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.ledger", "mark_paid", "clear")
