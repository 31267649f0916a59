"""Forms for a whole game: undoing, ending, reopening and adjusting."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from scoring.forms.base import EntryForm
from scoring.forms.fields import Choice, Pick, Text, WholeNumber
from scoring.rules import limits
from scoring.rules.entries import Adjusted, Ended, Entry, Reopened, Undone
from scoring.rules.faults import Fault
from scoring.rules.replay import taking_back
from scoring.rules.sheet import Sheet
from scoring.words.badges import Look


class UndoForm(EntryForm):
    """Takes back the latest change, or with `round` the last round from under later corrections."""

    round = WholeNumber(limits.ROUNDS, 1, required=False)
    # The kind of entry that the keeper meant to take back.
    kind = Text(limits.NAME, required=False)

    def concern(self, sheet: Sheet) -> object:
        return sheet.entry_number

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        number, kind, latest = (
            self.cleaned_data["round"],
            self.cleaned_data["kind"],
            self.sheet.entry,
        )
        if number and not (number == self.sheet.rounds_dealt and taking_back(self.sheet)):
            self.refuse([Fault.of("too_late_to_undo")])
        if kind and latest and kind != latest.kind:
            self.refuse([Fault.of("too_late_to_undo")])

    def entry(self) -> Undone:
        return Undone()

    def entries(self) -> list[Entry]:
        return taking_back(self.sheet) if self.cleaned_data["round"] else [Undone()]


class EndForm(EntryForm):
    needs_game_in_play = True

    def entry(self) -> Ended:
        return Ended()


class ReopenForm(EntryForm):
    def concern(self, sheet: Sheet) -> object:
        return sheet.ended_by_hand

    def entry(self) -> Reopened:
        return Reopened()


class AdjustmentForm(EntryForm):
    def prepare(self) -> None:
        players = self.players(self.sheet.seating.order)
        if self.sheet.rules.for_chips:
            self.fields["payer"] = Pick(players, label=_("Chips go from"))
            self.fields["seat"] = Pick(players, label=pgettext_lazy("who gets the chips", "To"))
            self.fields["amount"] = WholeNumber(least=1, label=_("How many chips"))
        else:
            self.fields["seat"] = Pick(players, label=_("Player"))
            # A phone's number pad has no minus sign.
            self.fields["way"] = Choice(
                choices=[("give", _("Give points")), ("take", _("Take points away"))],
                label=_("Which way"),
                initial="give",
                required=False,
            )
            self.fields["amount"] = WholeNumber(least=-limits.AMOUNT, label=_("How many points"))
        self.fields["note"] = Text(
            limits.NOTE,
            label=_("What for"),
            error_messages={"required": _("Say what this is for.")},
        )

    def seats(self) -> list[tuple[str, str, Look]]:
        return [(str(s), self.names[s], self.book.looks[s]) for s in self.sheet.seating.order]

    def entry(self) -> Adjusted:
        values = self.cleaned_data
        amount = -abs(values["amount"]) if values.get("way") == "take" else values["amount"]
        return Adjusted(values["seat"], amount, values["note"], values.get("payer"))
