"""What one game or one session comes to by itself.

Pages read the tab. Both ask `rules.settling` who pays whom.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Q

from scoring.models import Game, Seat, Session, SessionPayment
from scoring.reading.book import Book, books_of
from scoring.reading.units import Unit, is_one_unit, unit_of
from scoring.rules.faults import Names
from scoring.rules.settling import Balances, Payment, debts_of
from scoring.words.text import isolated, name_key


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
        return _payments(balances, self.names)

    def payments_by(self, player: int) -> int:
        """How many they have made, which tells a debt from an equal one run up since."""
        in_games = (
            book.sitters[paid.payer].player_id
            for book in self.books
            for paid, _ in book.sheet.payments().values()
        )
        return [*in_games, *(paid.payer_id for paid in self.paid)].count(player)

    def _by_player(self, amounts: str) -> Counter[int]:
        summed: Counter[int] = Counter()
        for book in self.books:
            for seat, chips in getattr(book.sheet, amounts).items():
                summed[book.sitters[seat].player_id] += chips * (book.sheet.stakes.chip_cents or 1)
        return summed


def by_unit(books: Iterable[Book]) -> dict[Unit, Kitty]:
    kitties: dict[Unit, Kitty] = {}
    for book in books:
        _kitty_in(kitties, unit_of(book.sheet.stakes)).books.append(book)
    return kitties


def _kitty_in(kitties: dict[Unit, Kitty], unit: Unit) -> Kitty:
    unit = next((other for other in kitties if is_one_unit(other, unit)), unit)
    return kitties.setdefault(unit, Kitty(unit))


def kitties_of(session: Session) -> list[Kitty]:
    # A deleted game still counts once payments cover it, or they would all be asked back.
    settled_here = Q(settles_in=session) | Q(session=session, settles_in=None, deleted=False)
    games = Game.objects.filter(settled_here, currency="chips", past=False).order_by("pk")
    kitties = by_unit(books_of(games))
    payments = (
        session.payments.filter(taken_back=False)
        .exclude(kind="debt")
        .select_related("payer", "receiver")
    )
    for paid in payments.order_by("pk"):
        _kitty_in(kitties, Unit(paid.in_money, paid.sign)).paid.append(paid)
    return list(kitties.values())


def has_other_games(book: Book, seats: Iterable[int]) -> bool:
    """Whether any of these won or lost chips in another game of the session."""
    others = Seat.objects.filter(
        player__in=[book.sitters[seat].player_id for seat in seats],
        game__session=book.game.session_id,
        game__currency="chips",
        game__deleted=False,
    )
    return others.exclude(game=book.game).exclude(total=0).exists()


def settled_elsewhere(session: Session) -> list[Session]:
    """Earlier sessions whose payments cover a game that was then resumed in this one."""
    covering = session.games.filter(deleted=False).values("settles_in")
    return list(Session.objects.filter(pk__in=covering).exclude(pk=session.pk))


def _payments(balances: Balances, names: Names) -> list[Payment]:
    return debts_of(
        balances, {who: name_key(names[who]) for who in balances}, balances.keys()
    ).tonight
