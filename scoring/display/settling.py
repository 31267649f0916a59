"""The tab laid out: what to pay tonight, what stays, and how each balance adds up."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.http import urlencode

from scoring.models import Player, Session, Table
from scoring.reading import tab
from scoring.reading.history import is_over
from scoring.reading.sittings import Sitting
from scoring.reading.tab import Account, Made
from scoring.reading.units import Unit
from scoring.rules.settling import Payment
from scoring.words import amounts
from scoring.words import tab as words
from scoring.words.amounts import money, signed
from scoring.words.currencies import currency_key
from scoring.words.evening import to_pay
from scoring.words.language import gettext
from scoring.words.text import isolated, name_key


@dataclass(frozen=True)
class PaymentRow:
    """A payment to make, or one that was made, with the form that marks it or takes it back."""

    payer: Player
    receiver: Player
    amount: str
    action: str
    fields: dict[str, object]
    made: Made | None = None
    # For a debt that names someone who is not here.
    stays: bool = False
    since: datetime | None = None
    more_url: str = ""

    @property
    def sentence(self) -> str:
        if self.made:
            return words.made(self.made.kind, *self._names, self.amount)
        return (words.owes if self.stays else words.pays)(*self._names, self.amount)

    @property
    def who(self) -> str:
        return (words.who_owes if self.stays else words.who_pays)(*self._names)

    @property
    def _names(self) -> tuple[str, str]:
        return isolated(self.payer.name), isolated(self.receiver.name)


class Sum(NamedTuple):
    """A player's line: brought forward + won + paid − received = carried forward."""

    player: Player | None
    cells: list[str]


class Batch(NamedTuple):
    """Payments that were marked in one step."""

    token: str
    size: int


@dataclass
class Settlement:
    account: Account
    # The one player whose part is shown, if it is not everyone's.
    whose: Player | None = None

    @property
    def key(self) -> str:
        """For ids on a page with several."""
        unit = self.account.unit
        return currency_key(unit.sign).encode().hex() if unit.in_money else "chips"

    @property
    def heading(self) -> str:
        return words.heading(*self.account.unit)

    @property
    def standing(self) -> str:
        assert self.whose
        balance = self.account.balances.get(self.whose.pk, 0)
        return words.standing(isolated(self.whose.name), balance, self._amount(abs(balance)))

    @property
    def carries(self) -> bool:
        """Whether other evenings have a part in it."""
        return any(self.account.before.values())

    @property
    def is_tonight(self) -> bool:
        return not is_over(self.account.evening)

    @cached_property
    def to_pay(self) -> list[PaymentRow]:
        return self._owed_rows(self.account.debts.tonight)

    @cached_property
    def staying(self) -> list[PaymentRow]:
        return self._owed_rows(self.account.debts.staying)

    @property
    def owed(self) -> list[PaymentRow]:
        return self.to_pay + self.staying

    @cached_property
    def paid(self) -> list[PaymentRow]:
        shown = (made for made in self.account.made if self._is_shown(made.payment))
        return [paid_row(made, self.account, self._stays(made.payment)) for made in shown]

    @cached_property
    def paid_between_evenings(self) -> list[PaymentRow]:
        since = tab.paid_since_the_last_evening(self.account.evening)
        own = (made for made in since if tab.is_one_unit(made.unit, self.account.unit))
        return [paid_row(made, self.account) for made in own if self._is_shown(made.payment)]

    @cached_property
    def rows(self) -> list[PaymentRow]:
        """Paid or not, by name, so that marking one moves none."""
        paid = [row for row in self.paid if row.made and row.made.kind == "payment"]
        return sorted(
            paid + self.owed,
            key=lambda row: (name_key(row.payer.name), name_key(row.receiver.name)),
        )

    @property
    def rows_tonight(self) -> list[PaymentRow]:
        return [row for row in self.rows if not row.stays]

    @property
    def rows_staying(self) -> list[PaymentRow]:
        return [row for row in self.rows if row.stays]

    @cached_property
    def from_before(self) -> list[PaymentRow]:
        """Empty when marking tonight's would do the same."""
        earlier = self.account.owed_from_before
        if not self.account.owed or earlier == self.account.debts.tonight:
            return []
        return self._owed_rows(earlier)

    @property
    def batches(self) -> list[Batch]:
        evening = self.account.evening
        rows = (made.row for made in self.account.made if made.row)
        sizes = Counter(row.batch for row in rows if row.batch and row.session_id == evening.pk)
        return [Batch(token, size) for token, size in sizes.items() if size > 1]

    @cached_property
    def has_write_offs(self) -> bool:
        return any(made.kind == "write_off" for made in self.account.made)

    @cached_property
    def sums(self) -> list[Sum]:
        """A line for each player, and then the totals. The sign is in the heading."""
        account = self.account
        brought = account.before.copy()
        paid, received, written_off = Counter[int](), Counter[int](), Counter[int]()
        for made in account.made:
            payer, receiver, amount = made.payment
            if made.kind == "payment":
                paid[payer] += amount
                received[receiver] += amount
            else:
                (brought if made.kind == "debt" else written_off).update(tab.handed([made.payment]))
        columns = [(brought, True)] if account.unit.in_money else []
        columns += [(account.tonight, True), (paid, False), (received, False)]
        columns += [(written_off, True)] if self.has_write_offs else []
        involved = {who for column, _ in columns for who, amount in column.items() if amount}
        players = sorted(
            (account.players[who] for who in involved if not self.whose or who == self.whose.pk),
            key=lambda player: (-account.balances.get(player.pk, 0), player.name_key),
        )
        lines = [
            Sum(
                player,
                [
                    self._figure(column[player.pk], plus) if column[player.pk] else ""
                    for column, plus in columns
                ]
                + [self._figure(account.balances.get(player.pk, 0), True)],
            )
            for player in players
        ]
        totals = [self._figure(column.total(), plus) for column, plus in columns]
        return [*lines, Sum(None, [*totals, self._figure(0, True)])] if len(lines) > 1 else lines

    @property
    def debts_as_text(self) -> str:
        lists = {
            to_pay(carries=self.carries): self.to_pay,
            gettext("Stays on the tab, for another evening:"): self.staying,
        }
        return "\n\n".join(
            "\n".join([heading, *(row.sentence for row in rows)])
            for heading, rows in lists.items()
            if rows
        )

    @property
    def as_text(self) -> str:
        debts = self.debts_as_text or gettext("Nobody owes anything.")
        return "\n".join([gettext("Commit, settling up:"), debts])

    @property
    def unit_fields(self) -> dict[str, object]:
        return dict(self.account.unit._asdict())

    @property
    def pay_url(self) -> str:
        url = reverse("pay", args=[self.account.evening.public_id])
        return f"{url}?{urlencode(self.account.unit._asdict())}"

    def _is_shown(self, payment: Payment) -> bool:
        return not self.whose or self.whose.pk in (payment.payer, payment.receiver)

    def _stays(self, payment: Payment) -> bool:
        return self.account.here is not None and not set(payment[:2]) <= self.account.here

    def _amount(self, amount: int) -> str:
        return in_unit(amount, self.account.unit, self.account.whole)

    def _figure(self, amount: int, plus: bool) -> str:
        if self.account.unit.in_money:
            return money(amount, "", plus=plus, whole=self.account.whole)
        return signed(amount) if plus else amounts.number(amount)

    def _owed_rows(self, debts: list[Payment]) -> list[PaymentRow]:
        rows = [self._owed_row(due) for due in debts if self._is_shown(due)]
        return sorted(rows, key=lambda row: (name_key(row.payer.name), name_key(row.receiver.name)))

    def _owed_row(self, due: Payment) -> PaymentRow:
        account = self.account
        asked = {"payer": due.payer, "receiver": due.receiver, "owed": due.amount}
        return PaymentRow(
            account.players[due.payer],
            account.players[due.receiver],
            self._amount(due.amount),
            reverse("settle", args=[account.evening.public_id]),
            {**due._asdict(), **self.unit_fields, "pair_paid": account.payments_between(*due[:2])},
            stays=self._stays(due),
            since=account.began(due),
            more_url=f"{self.pay_url}&{urlencode(asked)}",
        )


def settlements_at(session: Session, whose: Player | None = None) -> list[Settlement]:
    """For Settle up: the tab as of the table's latest evening, and this session's chips."""
    shown = [Settlement(account, whose) for account in tab.accounts_at(session)]
    # A currency that is settled, and was not played for that evening, has nothing to say.
    return [one for one in shown if one.sums] or shown[:1]


def on_the_night(evening: Session, sittings: list[Sitting]) -> list[Settlement]:
    """For a summary."""
    return [Settlement(account) for account in tab.accounts_on_the_night(evening, sittings)]


def open_settlements(table: Table, whose: Player | None = None) -> list[Settlement]:
    """The currencies in which anyone, or this player, owes or is owed."""
    shown = (Settlement(account, whose) for account in tab.money_accounts(table))
    return [settlement for settlement in shown if settlement.owed]


def who_could_pay(settlements: list[Settlement]) -> list[tuple[Player, bool]]:
    """Those who played or are on the tab, and whether each is here."""
    accounts = [one.account for one in settlements if one.account.here is not None]
    if not accounts:
        return []
    here, players = accounts[0].here or set(), accounts[0].players
    named = here.union(*({*one.balances, *one.tonight} for one in accounts))
    return [
        (players[who], who in here) for who in sorted(named, key=lambda who: players[who].name_key)
    ]


def paid_rows(table: Table, payments: Iterable[Made]) -> list[PaymentRow]:
    accounts = tab.money_accounts(table)
    return [
        paid_row(made, account)
        for made in payments
        for account in accounts
        if tab.is_one_unit(made.unit, account.unit)
    ]


def paid_row(made: Made, account: Account, stays: bool = False) -> PaymentRow:
    fields: dict[str, object]
    if made.row:
        evening, fields = made.row.session, {"payment": made.row.token}
    else:
        assert made.game
        evening, fields = account.evening, {"payment": made.number, "game": made.game.public_id}
    action = reverse("session_not_paid", args=[evening.public_id])
    payer, receiver, amount = made.payment
    fields |= {"payer": payer, "receiver": receiver, **account.unit._asdict()}
    written = in_unit(amount, account.unit, account.whole)
    return PaymentRow(
        account.players[payer], account.players[receiver], written, action, fields, made, stays
    )


def in_unit(amount: int, unit: Unit, whole: bool = False) -> str:
    return money(amount, unit.sign, whole=whole) if unit.in_money else amounts.chips(amount)
