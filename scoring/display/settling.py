"""Payments as sentences, each with the form that marks it paid."""

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse

from scoring.models import Session
from scoring.reading.book import Book
from scoring.reading.debts import Kitty, Unit, game_payments, kitties_of, unit_of
from scoring.rules import entries
from scoring.rules.faults import plural
from scoring.rules.sheet import Sheet
from scoring.words.amounts import money, signed


class Owed(NamedTuple):
    sentence: str
    action: str
    fields: dict[str, object]


class Settled(NamedTuple):
    sentence: str
    token: str = ""  # of a session's payment, which is taken back there and not by Undo


@dataclass(frozen=True)
class Settlement:
    heading: str
    nets: str
    owed: list[Owed]
    paid: list[Settled]

    @property
    def as_text(self) -> str:
        return "\n".join(["Commit, settling up:", *(owed.sentence for owed in self.owed)])


def game_settlement(book: Book) -> Settlement:
    names, action = book.names, reverse("paid", args=[book.game.public_id])
    gone = {seat for seat, absence in book.sheet.seating.absent if absence == "left"}
    owed = [
        Owed(
            f"{names[due.payer]} pays {names[due.receiver]} {_worth(book.sheet, due.amount)}",
            action,
            {**due._asdict(), "seen": book.log[-1].id},
        )
        # Those of anyone who has left come first: they are waiting to go home.
        for due in sorted(game_payments(book), key=lambda due: not gone & {due.payer, due.receiver})
    ]
    kitty = Kitty(unit_of(book.sheet), [book])
    return Settlement(f"In {kitty.unit.name}", _nets(kitty), owed, _paid_in(book))


def session_settlements(session: Session) -> list[Settlement]:
    return [_kitty_settlement(kitty, session) for kitty in kitties_of(session)]


def in_unit(amount: int, unit: Unit) -> str:
    return money(amount, unit.sign) if unit.in_money else plural(amount, "chip")


def net_in(amount: int, unit: Unit) -> str:
    return money(amount, unit.sign, plus=True) if unit.in_money else signed(amount)


def _kitty_settlement(kitty: Kitty, session: Session) -> Settlement:
    if len(kitty.books) == 1 and not kitty.books[0].game.settles_in_id and not kitty.paid:
        # One game's payments are its own entries, with its log and its Undo.
        return game_settlement(kitty.books[0])
    names, unit, action = kitty.names, kitty.unit, reverse("settle", args=[session.public_id])
    owed = [
        Owed(
            f"{names[due.payer]} pays {names[due.receiver]} {in_unit(due.amount, unit)}",
            action,
            {**due._asdict(), **unit._asdict()},
        )
        for due in kitty.owed
    ]
    paid = [settled for book in kitty.books for settled in _paid_in(book)] + [
        Settled(
            f"{names[p.payer_id]} paid {names[p.receiver_id]} {in_unit(p.amount, unit)}", p.token
        )
        for p in kitty.paid
    ]
    return Settlement(f"In {unit.name}", _nets(kitty), owed, paid)


def _paid_in(book: Book) -> list[Settled]:
    """Each at the chip value that it was paid at."""
    names = book.names
    return [
        Settled(f"{names[paid.payer]} paid {names[paid.receiver]} {_worth(step, paid.chips)}")
        for step in book.sheet.steps()
        if isinstance(paid := step.entry, entries.Paid)
    ]


def _worth(sheet: Sheet, chips: int) -> str:
    return in_unit(chips * (sheet.stakes.chip_cents or 1), unit_of(sheet))


def _nets(kitty: Kitty) -> str:
    names = kitty.names
    return ", ".join(
        f"{names[who]}\xa0{net_in(net, kitty.unit)}" for who, net in kitty.nets.items()
    )
