"""The tab: what a table's players owe each other, over all its evenings. No game is replayed.

    a player's balance = their nets in the table's games + what they paid - what they were paid

There is an account for each currency. Chips with no value have one in each session.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from django.db.models import Q, QuerySet

from scoring.models import Game, Player, Seat, Session, SessionPayment, Tab, Table
from scoring.moved import moved_to
from scoring.reading.book import Book
from scoring.reading.evening_records import Record, record_of
from scoring.reading.sittings import Sitting, games_played_on, sittings_of
from scoring.reading.units import NETS_COUNT, PAYMENTS_COUNT, Unit, unit_of
from scoring.reading.units import is_one_unit as is_one_unit
from scoring.rules.settling import EXACT_UP_TO, Balances, Debts, Payment, debts_of, netted
from scoring.words.currencies import currency_key
from scoring.words.text import name_key

CHIPS = Unit(False)


class Balance(NamedTuple):
    """What `Tab.balances` holds for a player."""

    cents: int
    # When they began to owe, or to be owed.
    since: datetime


class PaidEntry(NamedTuple):
    """What `Game.paid` holds for a `paid` entry, at the chip value of its time."""

    number: int
    payer_seat: int
    receiver_seat: int
    amount: int
    unit: Unit
    at: datetime


@dataclass(frozen=True)
class Made:
    """A payment that stands. It is a row of a session, or else an entry of a game."""

    payment: Payment
    unit: Unit
    at: datetime
    row: SessionPayment | None = None
    game: Game | None = None
    number: int = 0

    @property
    def kind(self) -> str:
        return self.row.kind if self.row else "payment"


class Won(NamedTuple):
    """What one game came to on one evening: cents, or else chips, by player."""

    unit: Unit
    by_player: dict[int, int]


@dataclass
class Account:
    """One unit's balances by player, and the part that one evening had in them."""

    unit: Unit
    evening: Session
    players: dict[int, Player]
    balances: dict[int, int]
    tonight: Counter[int]
    made: list[Made]
    # Whether no amount in it needs decimals.
    whole: bool = True
    since: dict[int, datetime] = field(default_factory=dict)
    # Who can pay or be paid tonight. None is everyone.
    here: set[int] | None = None
    stood_before: list[Payment] = field(default_factory=list)
    treasurer: int | None = None

    @cached_property
    def debts(self) -> Debts:
        return self._debts(self.balances)

    @cached_property
    def owed(self) -> list[Payment]:
        return [*self.debts.tonight, *self.debts.staying]

    @property
    def is_fewest(self) -> bool:
        return len(self.balances) <= EXACT_UP_TO

    @cached_property
    def paid(self) -> Counter[int]:
        return handed(made.payment for made in self.made)

    @cached_property
    def before(self) -> Counter[int]:
        before = Counter(self.balances)
        before.subtract(self.tonight)
        before.subtract(self.paid)
        return before

    @cached_property
    def owed_from_before(self) -> list[Payment]:
        """What clears the earlier evenings, less what was paid toward them tonight."""
        left = self.before.copy()
        for payer, receiver, amount in (made.payment for made in self.made):
            toward = max(0, min(amount, -left[payer], left[receiver]))
            left[payer] += toward
            left[receiver] -= toward
        tonight, staying = self._debts(left)
        return [*tonight, *staying]

    @property
    def owed_since(self) -> datetime | None:
        """When the oldest debt began, if that was before the evening."""
        debts = (at for who, at in self.since.items() if self.balances[who] < 0)
        return min((at for at in debts if at < self.evening.started_at), default=None)

    def began(self, debt: Payment) -> datetime | None:
        """Since when its payer has owed and its receiver been owed, of those two who are."""
        sides = ((debt.payer, -1), (debt.receiver, 1))
        dates = (self.since.get(who) for who, way in sides if self.balances.get(who, 0) * way > 0)
        return max(filter(None, dates), default=None)

    @property
    def state(self) -> str:
        """Changes with any balance or payment, so that a form can tell that it is stale."""
        return _digest(sorted(self.balances.items()), self.payments_state)

    @property
    def payments_state(self) -> str:
        later = self.evening.table.sessions.filter(played_at__gt=self.evening.played_at)
        rows = SessionPayment.objects.filter(session__in=later, in_money=True, taken_back=False)
        since = rows.values_list("pk", flat=True).order_by("-pk")[:1] if self.unit.in_money else []
        return _digest(*(made.payment for made in self.made), *since)

    def payments_by(self, player: int) -> int:
        return sum(made.payment.payer == player for made in self.made)

    def payments_between(self, payer: int, receiver: int) -> int:
        return sum(made.payment[:2] == (payer, receiver) for made in self.made)

    def _debts(self, balances: Balances) -> Debts:
        stood = Counter({debt[:2]: debt.amount for debt in self.stood_before})
        for made in self.made:
            payer, receiver, amount = made.payment
            if made.kind == "debt":
                stood[receiver, payer] += amount
            else:
                stood[payer, receiver] = max(0, stood[payer, receiver] - amount)
        debts = netted(Payment(*pair, amount) for pair, amount in stood.items())
        named = {*balances, *(who for debt in debts for who in debt[:2])}
        names = {who: name_key(self.players[who].name) for who in named}
        here = self.players.keys() if self.here is None else self.here
        return debts_of(balances, names, here, debts, self.treasurer)


def has_tab(table: Table) -> bool:
    """Whether it has played for money."""
    return table.tabs.exists()


def latest_evening(table: Table) -> Session | None:
    return table.sessions.filter(past=False).order_by("-played_at", "-pk").first()


def money_accounts(table: Table, evening: Session | None = None) -> list[Account]:
    """The whole tab, with the part in it of this evening or else of the latest."""
    tabs = list(table.tabs.order_by("currency"))
    evening = evening or (latest_evening(table) if tabs else None)
    if not tabs or not evening:
        return []
    players, made = table.players.in_bulk(), payments_of(evening)
    won, record = won_on(evening), record_of(evening)
    here = who_is_here(won, record.is_here | record.is_here_later)
    accounts = []
    for tab in tabs:
        unit, held = Unit(True, tab.sign), balances_in(tab)
        account = Account(
            unit,
            evening,
            players,
            {who: balance.cents for who, balance in held.items()},
            summed(won, unit),
            [payment for payment in made if is_one_unit(payment.unit, unit)],
            tab.whole,
            {who: balance.since for who, balance in held.items()},
            here,
            _stood_before(record, unit),
            table.treasurer_id,
        )
        accounts.append(account)
    return accounts


def chips_account(session: Session) -> Account | None:
    """Its games whose chips have no value."""
    sessions = _settled_together(session)
    games = Game.objects.filter(session__in=sessions, currency="chips", past=False)
    seats = Seat.objects.filter(game__in=games.filter(NETS_COUNT, chip_cents=0)).exclude(rank=None)
    nets: Counter[int] = Counter()
    for player, total in seats.values_list("player", "total"):
        nets[player] += total
    rows = SessionPayment.objects.filter(session__in=sessions, in_money=False)
    made = _in_order(_made_in(rows), (m for m in entries_paid(games) if not m.unit.in_money))
    if not nets and not made:
        return None
    balances = _nonzero(nets, handed(payment.payment for payment in made))
    return Account(CHIPS, session, session.table.players.in_bulk(), balances, nets, made)


def accounts_on_the_night(evening: Session, sittings: list[Sitting]) -> list[Account]:
    """As they stood when the evening closed. Nothing that is played or paid later is in them."""
    # The first release kept a deleted game on the tab if payments covered it.
    kept = games_played_on(evening).filter(NETS_COUNT, deleted=True)
    counted = [*sittings, *sittings_of(evening, kept)]
    won = [_won_in(sitting) for sitting in counted if not sitting.book.game.past]
    record, players = record_of(evening), evening.table.players.in_bulk()
    made = [
        one
        for one in payments_of(evening)
        if (one.row.on_the_night if one.row else one.at <= evening.open_until)
    ]
    for_chips = [one.unit for one in won if any(one.by_player.values())]
    signs = dict(evening.table.tabs.values_list("currency", "sign"))
    carried_over = [
        Unit(True, signs.get(currency, currency)) for currency in record.brought_forward
    ]
    units: list[Unit] = []
    for unit in (*for_chips, *(one.unit for one in made), *carried_over):
        units += [] if any(is_one_unit(unit, other) for other in units) else [unit]
    accounts = []
    for unit in sorted(units, key=lambda unit: (not unit.in_money, currency_key(unit.sign))):
        tonight, own = summed(won, unit), [one for one in made if is_one_unit(one.unit, unit)]
        brought = record.brought_forward.get(currency_key(unit.sign), {}) if unit.in_money else {}
        balances = _nonzero(brought, tonight, handed(one.payment for one in own))
        amounts = [*brought.values(), *tonight.values(), *(one.payment.amount for one in own)]
        account = Account(unit, evening, players, balances, tonight, own)
        if unit.in_money:
            account.whole = all(amount % 100 == 0 for amount in amounts)
            account.here, account.treasurer = who_is_here(won, record.is_here), record.treasurer
            account.stood_before = _stood_before(record, unit)
        accounts += [account] if any(amounts) else []
    return accounts


def won_on(evening: Session) -> list[Won]:
    """For each of its games. Only those that were played on several evenings are replayed."""
    games = games_played_on(evening).filter(deleted=False, past=False)
    resumed = games.filter(earlier_sessions__isnull=False).distinct()
    won = [_won_in(sitting) for sitting in sittings_of(evening, resumed)]
    for game in games.filter(earlier_sessions=None).prefetch_related("seats"):
        each = (game.chip_cents or 1) * (game.currency == "chips")
        seats = [seat for seat in game.seats.all() if seat.rank is not None]
        unit = Unit(bool(game.chip_cents), game.sign if game.chip_cents else "")
        won.append(Won(unit, {seat.player_id: seat.total * each for seat in seats}))
    return won


def summed(won: Iterable[Won], unit: Unit) -> Counter[int]:
    total: Counter[int] = Counter()
    for game in won:
        if is_one_unit(game.unit, unit):
            total.update(game.by_player)
    return total


def who_is_here(won: Iterable[Won], said: dict[int, bool]) -> set[int]:
    """Those who played, unless a keeper has said otherwise."""
    played = dict.fromkeys((who for game in won for who in game.by_player), True)
    return {who for who, is_here in (played | said).items() if is_here}


def accounts_at(session: Session, evening: Session | None = None) -> list[Account]:
    """All that can be settled from this session: the tab, and its own chips."""
    chips = chips_account(session)
    return [*money_accounts(session.table, evening), *([chips] if chips else [])]


def account_of(session: Session, unit: Unit) -> Account | None:
    if not unit.in_money:
        return chips_account(session)
    accounts = money_accounts(session.table, session)
    return next((account for account in accounts if is_one_unit(account.unit, unit)), None)


def is_square(session: Session, player: int) -> bool:
    """Whether they neither owe nor are owed, on the tab or in this session's chips."""
    return all(player not in account.balances for account in accounts_at(session))


def payments_of(session: Session) -> list[Made]:
    """Those of this evening, oldest first. A resumed game's earlier ones are not."""
    paid = entries_paid(games_played_on(session))
    in_games = (
        made
        for made in paid
        if made.at >= session.started_at
        and (made.at <= session.open_until or (made.game and made.game.session_id == session.pk))
    )
    return _in_order(_made_in(session.payments.all()), in_games)


def paid_since_the_last_evening(evening: Session) -> list[Made]:
    """Made after the evening before it had closed, and so part of what this one brings forward."""
    earlier = evening.table.sessions.filter(past=False, started_at__lt=evening.started_at)
    last = earlier.order_by("-started_at").first()
    return list(_made_in(last.payments.filter(in_money=True, on_the_night=False))) if last else []


def all_payments(table: Table) -> list[Made]:
    """In money, newest first."""
    rows = SessionPayment.objects.filter(session__table=table, in_money=True)
    in_games = (made for made in entries_paid(table.games.all()) if made.unit.in_money)
    return _in_order(_made_in(rows), in_games)[::-1]


def payments_page(table: Table, number: int, size: int) -> tuple[list[Made], bool]:
    """A page of `all_payments`, and whether more follow. Older evenings are not read."""
    wanted = number * size + 1
    found = [made for made in entries_paid(table.games.all()) if made.unit.in_money]
    rows: list[Made] = []
    evenings = table.sessions.order_by("-played_at", "-pk").values_list("pk", flat=True)
    for start in count(0, size):
        some = list(evenings[start : start + size])
        rows += _made_in(SessionPayment.objects.filter(session__in=some, in_money=True))
        if len(rows) >= wanted or not some:
            break
    in_order = sorted([*found, *rows], key=lambda made: (made.at, made.row.pk if made.row else 0))
    newest = in_order[::-1]
    return newest[wanted - 1 - size : wanted - 1], len(newest) >= wanted


def player_numbered(table: Table, number: str) -> Player | None:
    is_a_key = number.isascii() and number.isdigit() and len(number) < 16
    return table.players.filter(pk=number).first() if is_a_key else None


def is_paid_for(game: Game) -> bool:
    """Whether a payment stands that was made toward its nets."""
    return game.currency == "chips" and bool(game.settles_in_id or game.paid)


def entries_paid(games: QuerySet[Game]) -> Iterator[Made]:
    """The `paid` entries that stand in these games."""
    games = games.filter(PAYMENTS_COUNT, paid__isnull=False).order_by("pk")
    for game in games.prefetch_related("seats"):
        players = {seat.number: seat.player_id for seat in game.seats.all()}
        for paid in msgspec.convert(game.paid, list[PaidEntry]):
            payment = Payment(players[paid.payer_seat], players[paid.receiver_seat], paid.amount)
            yield Made(payment, paid.unit, paid.at, game=game, number=paid.number)


def balances_in(tab: Tab) -> dict[int, Balance]:
    return msgspec.convert(tab.balances, dict[int, Balance], str_keys=True)


def handed(payments: Iterable[Payment]) -> Counter[int]:
    """What these payments do to the balances."""
    total: Counter[int] = Counter()
    for payer, receiver, amount in payments:
        total[payer] += amount
        total[receiver] -= amount
    return total


def _digest(*values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:16]


def _made_in(rows: QuerySet[SessionPayment]) -> Iterator[Made]:
    for row in rows.filter(taken_back=False).select_related("session").order_by("pk"):
        payment = Payment(row.payer_id, row.receiver_id, row.amount)
        yield Made(payment, Unit(row.in_money, row.sign), row.at, row)


def _in_order(rows: Iterable[Made], entries: Iterable[Made]) -> list[Made]:
    return sorted([*entries, *rows], key=lambda made: made.at)


def _won_in(sitting: Sitting) -> Won:
    sheet, sitters = sitting.book.sheet, sitting.book.sitters
    each = (sheet.stakes.chip_cents or 1) * sheet.rules.for_chips
    won = {sitters[seat].player_id: chips * each for seat, chips in sitting.won.items()}
    return Won(unit_of(sheet.stakes), won)


def _stood_before(record: Record[int], unit: Unit) -> list[Payment]:
    return netted(Payment(*debt) for debt in record.debts_before.get(currency_key(unit.sign), []))


def _nonzero(*parts: Mapping[int, int]) -> dict[int, int]:
    total: Counter[int] = Counter()
    for part in parts:
        total.update(part)
    return {who: amount for who, amount in total.items() if amount}


def _settled_together(session: Session) -> set[int]:
    """A game that was paid for and then resumed ties its two evenings, or both would be wrong."""
    sessions = {session.pk}
    while True:
        touching = Q(session__in=sessions) | Q(settles_in__in=sessions)
        games = Game.objects.filter(touching, NETS_COUNT, chip_cents=0).exclude(settles_in=None)
        tied = {pk for pair in games.values_list("session", "settles_in") for pk in pair}
        if tied <= sessions:
            return sessions
        sessions |= tied


def game_payments(book: Book) -> list[Payment]:
    """By seat and in chips. None are asked for once the session's payments cover the game."""
    if not book.sheet.rules.for_chips or book.game.settles_in_id or book.game.past:
        return []
    keys = {seat: name_key(name) for seat, name in book.names.items()}
    return debts_of(book.sheet.balances, keys, book.sheet.balances.keys()).tonight


if TYPE_CHECKING:
    from scoring.released.reading import money_nets  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.reading", "money_nets")
