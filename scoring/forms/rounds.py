"""The round form. It validates; `scoring.display.board` draws it."""

import re
from collections import defaultdict
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

from scoring.forms.base import EntryForm
from scoring.forms.fields import Text, WholeNumber
from scoring.reading.book import Book
from scoring.rules import entries, limits
from scoring.rules.deal import DECK, Deal
from scoring.rules.facts import Facts, Hand, as_asked, counts_asked
from scoring.rules.faults import Fault
from scoring.rules.refusals import line_up_faults
from scoring.rules.replay import redealt
from scoring.rules.sheet import Round, Sheet

_COUNT_FIELD = re.compile(r"([a-z_]+)-([1-9][0-9]{0,2})")
_COMET = re.compile(r"(played|held)-([0-9]{1,3})|none")


class RoundForm(EntryForm):
    # The round being corrected, if it is not a new one.
    old: Round | None = None

    def prepare(self) -> None:
        self.fields["winner"] = WholeNumber(limits.PLAYERS_IN_A_GAME, 1, required=False)
        rules = self.sheet.rules if self.old is None else self.old.deal.rules
        if rules.comet_played or rules.asks_comet_held:
            self.fields["comet"] = Text(limits.NAME, required=False)
        # Fields for what was posted, whoever it is about: the rules name a seat that is not in.
        asked = counts_asked(rules)
        self.counts = {
            name: (match[1], int(match[2]))
            for name in self.data
            if self.data[name] != "0"
            and (match := _COUNT_FIELD.fullmatch(name))
            and match[1] in asked
        }
        for name in self.counts:
            self.fields[name] = WholeNumber(DECK, required=False)

    @cached_property
    def deal(self) -> Deal:
        return self.sheet.next_deal

    def clean_comet(self) -> tuple[str | None, int | None]:
        answer = self.cleaned_data["comet"].lower()
        if not answer:
            return None, None
        if not (match := _COMET.fullmatch(answer)):
            raise forms.ValidationError(Fault.of("no_comet").message)
        return (match[1], int(match[2])) if match[1] else ("none", None)

    @cached_property
    def facts(self) -> Facts:
        """As far as the form is filled in, valid or not."""
        values = self._read()
        counts: dict[int, dict[str, int]] = defaultdict(dict)
        for name, (count, seat) in self.counts.items():
            counts[seat][count] = values.get(name) or 0
        hands = tuple(Hand(seat, **counted) for seat, counted in counts.items())
        return as_asked(
            Facts(values.get("winner"), hands, *values.get("comet", ())), self.deal.rules
        )

    def entry(self) -> entries.Entry | None:
        return entries.Recorded(self.facts)

    def problems(self) -> list[Fault]:
        """Every error, with the seat that it belongs beside."""
        errors = self.errors
        return self.faults or [
            Fault(count, str(message), seat)
            for name, messages in errors.items()
            for count, seat in [self.counts.get(name, (name, None))]
            for message in messages
        ]

    def _read(self) -> dict[str, Any]:
        if not hasattr(self, "cleaned_data"):
            self.is_valid()
        return self.cleaned_data


class CorrectionForm(RoundForm):
    """An old round, under its own rules. Who was dealt in, and the ante, can be put right too."""

    old: Round

    def __init__(self, data: QueryDict | None, book: Book, old: Round) -> None:
        self.old = old
        super().__init__(data, book)

    def prepare(self) -> None:
        super().prepare()
        self.fields["dealt"] = forms.TypedMultipleChoiceField(
            choices=self.players(self.sheet.seating.order),
            coerce=int,
            required=False,
            error_messages={
                "invalid_choice": gettext("Only players of this game can be dealt in.")
            },
        )
        if self.old.deal.rules.for_chips:
            self.fields["ante"] = WholeNumber(limits.RULE_AMOUNT, required=False)

    def clean_dealt(self) -> tuple[int, ...]:
        dealt, old = set(self.cleaned_data["dealt"]), self.old.deal.seats
        if not dealt or dealt == set(old):
            return old
        seats = tuple(seat for seat in self.sheet.seating.order if seat in dealt)
        for fault in line_up_faults("dealt", seats):
            raise forms.ValidationError(fault.message)
        return seats

    @cached_property
    def deal(self) -> Deal:
        values, old = self._read(), self.old.deal
        ante = values.get("ante")
        return redealt(
            old, values.get("dealt", old.seats), old.rules.ante if ante is None else ante
        )

    def entry(self) -> entries.Entry | None:
        if (self.facts, self.deal) == (self.old.facts, self.old.deal) and not self.old.struck:
            return None
        return entries.Corrected(self.old.number, self.facts, self.deal.seats, self.deal.rules.ante)


class StrikeForm(EntryForm):
    def __init__(self, data: QueryDict | None, book: Book, number: int) -> None:
        self.number = number
        super().__init__(data, book)

    def concern(self, sheet: Sheet) -> object:
        return sheet.round(self.number)

    def entry(self) -> entries.Struck:
        return entries.Struck(self.number)
