"""Forms for a payment that is an entry of one game, from before there was a tab."""

from scoring.forms.base import EntryForm
from scoring.forms.chips import ANY_AMOUNT
from scoring.forms.fields import Pick, WholeNumber
from scoring.rules import entries
from scoring.rules.sheet import Sheet


class PaidForm(EntryForm):
    def prepare(self) -> None:
        players = self.players(self.sheet.seating.order)
        self.fields = {"payer": Pick(players), "receiver": Pick(players)}
        self.fields["amount"] = WholeNumber(ANY_AMOUNT, 1)

    def concern(self, sheet: Sheet) -> object:
        pair = self.data.get("payer"), self.data.get("receiver")
        # Not the balances alone: the same debt may have been paid, and run up again.
        theirs = [
            (total, sheet.paid.get(seat, 0))
            for seat, total in sheet.totals.items()
            if str(seat) in pair
        ]
        return theirs, sheet.stakes.chip_cents, sheet.stakes.sign

    def entry(self) -> entries.Paid:
        values = self.cleaned_data
        return entries.Paid(values["payer"], values["receiver"], values["amount"])


class NotPaidForm(EntryForm):
    def prepare(self) -> None:
        self.fields["payment"] = WholeNumber(ANY_AMOUNT)

    def concern(self, sheet: Sheet) -> object:
        return sheet.payments()

    def entry(self) -> entries.NotPaid:
        return entries.NotPaid(self.cleaned_data["payment"])
