"""Payments as sentences, each with the form that marks it paid or not paid."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse

from scoring.models import Session
from scoring.reading.book import Book
from scoring.reading.debts import Kitty, Unit, game_payments, kitties_of, unit_of
from scoring.rules.entries import Stakes
from scoring.rules.faults import plural
from scoring.rules.settling import Payment
from scoring.words.amounts import money, signed


class Row(NamedTuple):
    sentence: str
    action: str
    fields: dict[str, object]


@dataclass(frozen=True)
class Settlement:
    kitty: Kitty
    owed: list[Row]
    paid: list[Row]

    @property
    def heading(self) -> str:
        return f"In {self.kitty.unit.name}"

    @property
    def nets(self) -> list[tuple[str, str]]:
        names, unit = self.kitty.names, self.kitty.unit
        return [(names[who], net_in(net, unit)) for who, net in self.kitty.nets.items()]

    @property
    def as_text(self) -> str:
        return "\n".join(["Commit, settling up:", *(owed.sentence for owed in self.owed)])


def leavers(book: Book) -> dict[int, str]:
    """The names of those who have left, by player."""
    seats = (seat for seat, absence in book.sheet.seating.absent if absence == "left")
    return {book.sitters[seat].player_id: book.names[seat] for seat in seats}


def game_settlement(book: Book, gone: Collection[int]) -> Settlement:
    """`gone` are the players who are waiting to go home."""
    names, stakes = book.names, book.sheet.stakes
    seats = [seat for seat, sitter in book.sitters.items() if sitter.player_id in gone]
    owed = [
        Row(
            f"{names[due.payer]} pays {names[due.receiver]} {_worth(due.amount, stakes)}",
            reverse("paid", args=[book.game.public_id]),
            {**due._asdict(), "seen": book.log[-1].id},
        )
        for due in _theirs_first(game_payments(book), seats)
    ]
    return Settlement(Kitty(unit_of(stakes), [book]), owed, _paid_in(book))


def session_settlements(session: Session, gone: Collection[int] = ()) -> list[Settlement]:
    return [_kitty_settlement(kitty, session, gone) for kitty in kitties_of(session)]


def in_unit(amount: int, unit: Unit) -> str:
    return money(amount, unit.sign) if unit.in_money else plural(amount, "chip")


def net_in(amount: int, unit: Unit) -> str:
    return money(amount, unit.sign, plus=True) if unit.in_money else signed(amount)


def _kitty_settlement(kitty: Kitty, session: Session, gone: Collection[int]) -> Settlement:
    if len(kitty.books) == 1 and not kitty.books[0].game.settles_in_id and not kitty.paid:
        # One game's payments are its own entries, with its log and its Undo.
        return game_settlement(kitty.books[0], gone)
    names, unit = kitty.names, kitty.unit
    owed = [
        Row(
            f"{names[due.payer]} pays {names[due.receiver]} {in_unit(due.amount, unit)}",
            reverse("settle", args=[session.public_id]),
            {**due._asdict(), **unit._asdict(), "paid_before": kitty.payments_by(due.payer)},
        )
        for due in _theirs_first(kitty.owed, gone)
    ]
    paid = [row for book in kitty.books for row in _paid_in(book)] + [
        Row(
            f"{names[p.payer_id]} paid {names[p.receiver_id]} {in_unit(p.amount, unit)}",
            reverse("session_not_paid", args=[session.public_id]),
            {"payment": p.token},
        )
        for p in kitty.paid
    ]
    return Settlement(kitty, owed, paid)


def _theirs_first(payments: list[Payment], gone: Collection[int]) -> list[Payment]:
    return sorted(payments, key=lambda due: due.payer not in gone and due.receiver not in gone)


def _paid_in(book: Book) -> list[Row]:
    names = book.names
    return [
        Row(
            f"{names[paid.payer]} paid {names[paid.receiver]} {_worth(paid.chips, stakes)}",
            reverse("not_paid", args=[book.game.public_id]),
            {"payment": number, "seen": book.log[-1].id},
        )
        for number, (paid, stakes) in book.sheet.payments().items()
    ]


def _worth(chips: int, stakes: Stakes) -> str:
    return in_unit(chips * (stakes.chip_cents or 1), unit_of(stakes))
