"""Forms for a game's stacks, chip value and top-ups."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from scoring.forms.base import EntryForm
from scoring.forms.fields import Money, Pick, Price, Text, WholeNumber
from scoring.rules import entries, limits
from scoring.rules.sheet import Sheet
from scoring.words.amounts import as_typed
from scoring.words.numbers import LONGEST_NUMBER

ANY_AMOUNT = 10**LONGEST_NUMBER


def stakes_fields() -> dict[str, forms.Field]:
    return {
        "stack": WholeNumber(label=_("Everyone starts with this many chips"), required=False),
        "chip_value": Money(label=_("A chip is worth (such as 0.25)"), required=False),
        "sign": Text(
            limits.CURRENCY_SIGN, label=_("Currency sign, such as $ or kr"), required=False
        ),
    }


def stakes_as_typed(stakes: entries.Stakes) -> dict[str, Any]:
    value = as_typed(stakes.chip_cents) if stakes.chip_cents else ""
    return {"stack": stakes.stack or "", "chip_value": value, "sign": stakes.sign}


def stakes_from(values: dict[str, Any]) -> entries.Stakes:
    """For a form's `clean` first, since it refuses a value that does not go with the sign."""
    price = price_in(values, "chip_value")
    return entries.Stakes(values["stack"] or 0, price.cents, price.sign)


def price_in(values: dict[str, Any], name: str) -> Price:
    """The amount in this box, with the sign box beside it."""
    try:
        return (values[name] or Price(0, "")).beside(values["sign"])
    except ValidationError as error:
        raise ValidationError({name: error}) from None


class StakesForm(EntryForm):
    def prepare(self) -> None:
        self.fields, self.initial = stakes_fields(), stakes_as_typed(self.sheet.stakes)

    def concern(self, sheet: Sheet) -> object:
        return sheet.stakes

    def clean(self) -> None:
        if not self.errors:
            new, old = stakes_from(self.cleaned_data), self.sheet.stakes
            if new.sign and new.sign != old.sign and not new.chip_cents:
                self.add_error("chip_value", _("Say what a chip is worth in that currency."))
        super().clean()

    def entry(self) -> entries.StakesChanged | None:
        stakes = stakes_from(self.cleaned_data)
        return None if stakes == self.sheet.stakes else entries.StakesChanged(stakes)


class TopUpForm(EntryForm):
    def prepare(self) -> None:
        self.fields["seat"] = Pick(self.players(self.sheet.seating.order), label=_("Player"))
        self.fields["chips"] = WholeNumber(least=1, label=_("Takes this many more chips"))

    def entry(self) -> entries.ToppedUp:
        return entries.ToppedUp(self.cleaned_data["seat"], self.cleaned_data["chips"])
