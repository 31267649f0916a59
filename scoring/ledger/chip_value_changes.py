"""When a game is given a chip value or another currency, what was paid toward it goes along."""

from collections import Counter

from scoring.ledger import tab
from scoring.models import SessionPayment, new_id
from scoring.reading.book import Book
from scoring.reading.tab import Made, account_of, all_payments, handed
from scoring.reading.units import Unit, is_one_unit, unit_of
from scoring.rules.settling import Payment


def move_payments(book: Book) -> None:
    """After the book's latest entry. Only what is now paid twice over moves."""
    if len(book.sheets) < 2:
        return
    game, was, now = book.game, book.sheets[-2].stakes, book.sheet.stakes
    old, new = unit_of(was), unit_of(now)
    account = None if is_one_unit(old, new) else account_of(game.session, old)
    if account is None:
        return
    each = was.chip_cents or 1
    overpaid = Counter(account.balances)
    won = Counter({book.sitters[seat].player_id: n * each for seat, n in book.sheet.totals.items()})
    made = all_payments(game.table) if old.in_money else account.made[::-1]
    for one in made:
        payer, receiver, amount = one.payment
        if one.kind == "debt" or one.at < book.log[0].at or not is_one_unit(one.unit, old):
            continue
        part = min(amount, overpaid[payer], -overpaid[receiver], -won[payer], won[receiver])
        if old.in_money and new.in_money:
            worth = part
        else:
            part, worth = part - part % each, part // each * (now.chip_cents or 1)
        if part > 0 and worth <= SessionPayment.MOST:
            _move(book, one, part, new, worth)
            overpaid.update(handed([Payment(receiver, payer, part)]))
            won.update(handed([Payment(payer, receiver, part)]))
    tab.refresh(game.table)


def _move(book: Book, made: Made, part: int, unit: Unit, worth: int) -> None:
    row, (payer, receiver, amount) = made.row, made.payment
    filed = {"session_id": row.session_id if row and unit.in_money else book.game.session_id}
    moved = {"amount": worth, **unit._asdict(), **filed}
    if row and part == amount:
        SessionPayment.objects.filter(pk=row.pk).update(**moved)
        return
    alike = {"at": made.at, "kind": made.kind, "on_the_night": not row or row.on_the_night}
    SessionPayment.objects.create(
        token=new_id(), payer_id=payer, receiver_id=receiver, **alike, **moved
    )
    if row:
        SessionPayment.objects.filter(pk=row.pk).update(amount=amount - part)
    else:
        # A game's own `paid` entry can't be changed, so it is handed back.
        back = {"payer_id": receiver, "receiver_id": payer, "amount": part, **made.unit._asdict()}
        SessionPayment.objects.create(token=new_id(), **filed, **alike, **back)
