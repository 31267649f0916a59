"""Forms for payments, debts from before the app, and who pays through whom."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.forms.base import PlainForm
from scoring.forms.chips import ANY_AMOUNT, price_in
from scoring.forms.fields import Coins, Money, Pick, Price, Text, WholeNumber
from scoring.forms.tables import NAME_NEEDED
from scoring.models import Table
from scoring.reading.tab import Account
from scoring.reading.units import Unit, is_one_unit
from scoring.rules import limits
from scoring.rules.faults import Fault
from scoring.rules.settling import Payment
from scoring.words.text import isolated, spelling, split_names

# A payment of more than so many times the debt is more likely a slip than a round-up.
FAR_ABOVE = 2


class UnitForm(PlainForm):
    """Which currency a form is about, or that it is chips, and what it saw of that account."""

    in_money = forms.BooleanField(required=False)
    sign = Text(limits.CURRENCY_SIGN, required=False)

    def unit(self) -> Unit:
        return Unit(self.cleaned_data["in_money"], self.cleaned_data["sign"])

    def state(self) -> str:
        return str(self.data.get("state", ""))


class SessionPaidForm(UnitForm):
    payer = WholeNumber(ANY_AMOUNT)
    receiver = WholeNumber(ANY_AMOUNT)
    amount = WholeNumber(ANY_AMOUNT)
    # How many payments its payer had made to this receiver.
    pair_paid = WholeNumber(ANY_AMOUNT)

    def payment(self) -> Payment:
        values = self.cleaned_data
        return Payment(values["payer"], values["receiver"], values["amount"])


class PaidEntryForm(PlainForm):
    """Names a payment that is an entry of a game."""

    game = Text(16)
    payment = WholeNumber(ANY_AMOUNT)


class PaymentForm(PlainForm):
    """Any amount, between any two players."""

    def __init__(self, data: QueryDict | None, account: Account, **options: Any) -> None:
        super().__init__(data, **options)
        self.account, self.unit = account, account.unit
        # Those with a balance come first.
        players = sorted(
            account.players.values(), key=lambda p: (p.pk not in account.balances, p.name_key)
        )
        choices = [(player.pk, isolated(player.name)) for player in players]
        self.fields["payer"] = Pick(choices, label=_("Who paid"))
        self.fields["receiver"] = Pick(choices, label=_("Who was paid"))
        if not self.unit.in_money:
            self.fields["amount"] = WholeNumber(least=1, label=_("How many chips"))
        elif self.unit.sign:
            label = gettext("How much, in %(sign)s") % {"sign": isolated(self.unit.sign)}
            self.fields["amount"] = Money(label=label)
        else:
            self.fields["amount"] = Money(label=_("How much"))

    def clean_amount(self) -> int:
        amount: int | Price | Coins = self.cleaned_data["amount"]
        if isinstance(amount, int):
            return amount
        if isinstance(amount, Coins):
            # On a tab with no sign, any coin is a hundredth.
            amount = amount.beside(self.unit.sign or {"p": "£", "c": "$"}[amount.coin])
        if not amount.cents:
            raise ValidationError(_("Give an amount above zero."))
        if amount.sign and self.unit.sign and not is_one_unit(Unit(True, amount.sign), self.unit):
            message = gettext("This payment is in %(sign)s, not in %(typed)s.")
            raise ValidationError(message % {"sign": self.unit.sign, "typed": amount.sign})
        return amount.cents

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["payer"] == self.cleaned_data["receiver"]:
            self.add_error("receiver", _("Choose two different players."))

    def payment(self) -> Payment:
        values = self.cleaned_data
        return Payment(values["payer"], values["receiver"], values["amount"])

    def is_far_above_the_debt(self) -> bool:
        payment = self.payment()
        return payment.amount > FAR_ABOVE * self.debt_of(payment.payer)

    def debt_of(self, payer: int) -> int:
        owed = sum(debt.amount for debt in self.account.owed if debt.payer == payer)
        return max(owed, -self.account.balances.get(payer, 0))


class DebtForm(PlainForm):
    """What someone owed before the table began to keep its tab here."""

    debtor = Text(limits.NAME, label=_("Who owes"), error_messages=NAME_NEEDED)
    creditor = Text(limits.NAME, label=_("Who is owed"), error_messages=NAME_NEEDED)
    amount = Money(label=_("How much"))
    sign = Text(limits.CURRENCY_SIGN, label=_("Currency sign, such as $ or kr"), required=False)

    def __init__(self, data: QueryDict | None, table: Table) -> None:
        super().__init__(data, initial={"sign": table.tabs.values_list("sign", flat=True).first()})
        for name in ("debtor", "creditor"):
            self.fields[name].widget.attrs |= {"list": "players", "autocomplete": "off"}

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data
        for name in ("debtor", "creditor"):
            if split_names(values[name]) != [values[name]]:
                self.add_error(name, gettext("Add one player at a time."))
                return
        values["amount"] = price_in(values, "amount")
        values["sign"] = values["amount"].sign
        if spelling(values["debtor"]) == spelling(values["creditor"]):
            self.add_error("creditor", _("Choose two different players."))
        elif not values["amount"].cents:
            self.add_error("amount", _("Give an amount above zero."))
        elif len(values["sign"]) > limits.CURRENCY_SIGN:
            self.add_error("amount", Fault.of("sign_too_long", most=limits.CURRENCY_SIGN).message)


class TreasurerForm(PlainForm):
    def __init__(self, data: QueryDict | None, table: Table) -> None:
        super().__init__(data, initial={"treasurer": table.treasurer_id})
        self.players = {
            player.pk: player for player in table.players.filter(merged=False).order_by("sort_key")
        }
        self.fields["treasurer"] = Pick(
            [(pk, isolated(player.name)) for pk, player in self.players.items()],
            gettext("Nobody: players pay each other"),
            label=_("All payments go through"),
            required=False,
        )
