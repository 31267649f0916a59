"""Names of `scoring.ledger` that the product no longer needs."""

from scoring import models
from scoring.ledger.payments import pay_if, pay_together
from scoring.models import Session, SessionPayment
from scoring.reading import stored
from scoring.reading.book import Logged
from scoring.reading.tab import Account, is_one_unit
from scoring.reading.units import Unit
from scoring.released.debts import kitties_of
from scoring.rules.settling import Payment


def entry_row(game: models.Game, number: int, logged: Logged) -> models.Entry:
    """An unsaved row, which nothing has judged."""
    return models.Entry(
        game=game,
        number=number,
        public_id=logged.id,
        kind=logged.entry.kind,
        body=stored.encoded(logged.entry),
        at=logged.at,
        token=logged.token,
        fingerprint=logged.fingerprint,
    )


def mark_paid(session: Session, unit: Unit, payment: Payment, paid_before: int, token: str) -> None:
    """`paid_before` is how many payments the payer had made, to anyone."""

    def is_still_owed(account: Account) -> bool:
        is_listed = payment in account.owed and paid_before == account.payments_by(payment.payer)
        return not _has_paid_since(account, payment.payer) and (
            is_listed or _settles_the_session(account, payment, paid_before)
        )

    pay_if(is_still_owed, session, unit, payment, token)


def clear(session: Session, unit: Unit, state: str, token: str) -> None:
    """All that is owed. `state` is the account's, as drawn."""
    pay_together(session, unit, state, token, lambda account: account.owed)


def _has_paid_since(account: Account, payer: int) -> bool:
    """On a later evening, which a form that was drawn for this one knows nothing of."""
    evening = account.evening
    later = evening.table.sessions.filter(played_at__gt=evening.played_at)
    rows = SessionPayment.objects.filter(payer=payer, session__in=later, taken_back=False)
    return account.unit.in_money and any(
        is_one_unit(Unit(True, sign), account.unit)
        for sign in rows.filter(in_money=True).values_list("sign", flat=True)
    )


def _settles_the_session(account: Account, payment: Payment, paid_before: int) -> bool:
    """Programs may still pay a session's own games, as `debts` adds them up."""
    return any(
        is_one_unit(kitty.unit, account.unit)
        and payment in kitty.owed
        and paid_before == kitty.payments_by(payment.payer)
        for kitty in kitties_of(account.evening)
    )
