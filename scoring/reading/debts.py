"""Who still owes whom, after one game or across a session."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q

from scoring.models import Game, Session, SessionPayment
from scoring.reading.book import Book, books_of
from scoring.rules.settling import Payment, fewest_payments
from scoring.rules.sheet import Sheet
from scoring.words.text import isolated


class Unit(NamedTuple):
    """Chips, or cents of one currency. Amounts in different units are never added."""

    in_money: bool
    sign: str = ""

    @property
    def name(self) -> str:
        return (self.sign or "money") if self.in_money else "chips"


@dataclass
class Kitty:
    """The games that are settled together, and the session's payments toward them."""

    unit: Unit
    books: list[Book] = field(default_factory=list)
    paid: list[SessionPayment] = field(default_factory=list)

    @property
    def names(self) -> dict[int, str]:
        """By player."""
        names = {s.player_id: s.name for book in self.books for s in book.sitters.values()}
        names |= {p.pk: p.name for paid in self.paid for p in (paid.payer, paid.receiver)}
        return {player: isolated(name) for player, name in names.items()}

    @property
    def nets(self) -> dict[int, int]:
        """What each player won, paid over or not."""
        return dict(self._by_player("totals"))

    @property
    def owed(self) -> list[Payment]:
        balances = self._by_player("balances")
        for paid in self.paid:
            balances[paid.payer_id] += paid.amount
            balances[paid.receiver_id] -= paid.amount
        return fewest_payments(balances)

    def _by_player(self, amounts: str) -> Counter[int]:
        summed: Counter[int] = Counter()
        for book in self.books:
            for seat, chips in getattr(book.sheet, amounts).items():
                summed[book.sitters[seat].player_id] += chips * (book.sheet.stakes.chip_cents or 1)
        return summed


def unit_of(sheet: Sheet) -> Unit:
    return Unit(True, sheet.stakes.sign) if sheet.stakes.chip_cents else Unit(False)


def game_payments(book: Book) -> list[Payment]:
    """By seat and in chips. None are asked for once the session's payments cover the game."""
    if not book.sheet.rules.for_chips or book.game.settles_in_id:
        return []
    return fewest_payments(book.sheet.balances)


def by_unit(books: Iterable[Book]) -> dict[Unit, Kitty]:
    kitties: dict[Unit, Kitty] = {}
    for book in books:
        unit = unit_of(book.sheet)
        kitties.setdefault(unit, Kitty(unit)).books.append(book)
    return kitties


def kitties_of(session: Session) -> list[Kitty]:
    settled_here = Q(settles_in=session) | Q(session=session, settles_in=None)
    games = Game.objects.filter(settled_here, currency="chips", deleted=False).order_by("pk")
    kitties = by_unit(books_of(games))
    payments = session.payments.filter(taken_back=False).select_related("payer", "receiver")
    for paid in payments.order_by("pk"):
        unit = Unit(paid.in_money, paid.sign)
        kitties.setdefault(unit, Kitty(unit)).paid.append(paid)
    return list(kitties.values())


def settled_elsewhere(session: Session) -> list[Session]:
    """Earlier sessions whose payments cover a game that was then resumed in this one."""
    covering = session.games.filter(deleted=False).values("settles_in")
    return list(Session.objects.filter(pk__in=covering).exclude(pk=session.pk))
