"""Writing the payments that settle several games of a session at once."""

from scoring.ledger import tables
from scoring.models import Game, Session, new_id
from scoring.reading.debts import Unit, kitties_of
from scoring.rules.settling import Payment


def mark_paid(session: Session, unit: Unit, payment: Payment, token: str) -> None:
    with tables.locked(session.table):
        row = {
            "payer_id": payment.payer,
            "receiver_id": payment.receiver,
            "amount": payment.amount,
            **unit._asdict(),
        }
        spent = session.payments.filter(token=token).values(*row).first()
        if spent == row:
            return
        kitty = next((kitty for kitty in kitties_of(session) if kitty.unit == unit), None)
        if spent or kitty is None or payment not in kitty.owed:
            raise tables.Refused(
                "The payments have changed. Nothing was marked: here they are now."
            )
        session.payments.create(token=token, **row)
        covered = Game.objects.filter(pk__in=[book.game.pk for book in kitty.books])
        covered.update(settles_in=session, version=new_id())


def take_back(session: Session, token: str) -> None:
    with tables.locked(session.table):
        session.payments.filter(token=token).update(taken_back=True)
        if not session.payments.filter(taken_back=False).exists():
            Game.objects.filter(settles_in=session).update(settles_in=None, version=new_id())
