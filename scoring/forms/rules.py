"""Every rule as a setting, for a new game and for one in play."""

from dataclasses import replace
from typing import Any, get_args, get_type_hints

from django import forms
from django.utils.translation import gettext

from scoring.forms.base import EntryForm, PlainForm
from scoring.forms.fields import Choice, WholeNumber
from scoring.rules import entries
from scoring.rules.result import result_of
from scoring.rules.ruleset import MOST, Rules
from scoring.rules.sheet import Sheet
from scoring.words.rulebook import CHOICES, GROUPS, SETTINGS, ZERO_MEANS

# The rule that has no meaning in each currency.
NOT_IN = {"points": "ante", "chips": "going_out"}
_TYPES = get_type_hints(Rules)


def rule_fields(blank: str = "") -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    for name, (sentence, _) in SETTINGS.items():
        if name in MOST:
            fields[name] = WholeNumber(MOST[name], label=gettext(sentence), required=False)
            if name in ZERO_MEANS:
                fields[name].help_text = gettext(ZERO_MEANS[name][0])
        else:
            choices = [(value, gettext(CHOICES[value])) for value in get_args(_TYPES[name])]
            if blank:
                choices.insert(0, ("", blank))
            fields[name] = Choice(choices=choices, label=gettext(sentence), required=False)
    return fields


def in_groups(form: forms.Form) -> list[tuple[str, list[forms.BoundField]]]:
    """The rules that a form has, under their headings."""
    return [
        (gettext(heading), [form[name] for name in names if name in form.fields])
        for heading, names in GROUPS.items()
    ]


def with_settings(base: Rules, values: dict[str, Any]) -> Rules:
    """A setting left blank keeps the value that it has in `base`."""
    given = {name: values[name] for name in _TYPES if values.get(name) not in (None, "")}
    given[NOT_IN[given.get("currency", base.currency)]] = 0
    return replace(base, **given)


def currency_field() -> Choice:
    """Never drawn, since the kind of game chooses it, but a program may post it."""
    return Choice(choices=[(currency, currency) for currency in NOT_IN], required=False)


def _further(sheet: Sheet, rules: Rules) -> dict[str, int]:
    """For each end of the game that the sheet has reached under `rules`, one that lies ahead."""
    further, highest = {}, max(sheet.totals.values())
    if 0 < rules.target <= highest:
        step = 50 if highest >= 50 else 10
        # Far enough that the next hand is unlikely to end the game again.
        further["target"] = (highest + step * 3 // 2) // step * step
    if 0 < rules.rounds <= sheet.rounds_counted:
        further["rounds"] = sheet.rounds_counted + len(sheet.seating.playing)
    return {name: min(value, MOST[name]) for name, value in further.items()}


class BlankRulesForm(PlainForm):
    """Drawn once for every game. A script fills in the rules of the one that is showing."""

    def __init__(self) -> None:
        super().__init__()
        self.fields = rule_fields()

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return in_groups(self)


class RulesForm(EntryForm):
    def prepare(self) -> None:
        rules = self.sheet.rules
        self.fields = rule_fields() | {"currency": currency_field()}
        del self.fields[NOT_IN[rules.currency]]
        self.fields["currency"].widget = forms.HiddenInput()
        self.initial = {name: getattr(rules, name) for name in self.fields}
        self.mendable = tuple(name for name in SETTINGS if name in self.fields)
        # An emptied box must not pass for a change.
        for name in self.fields.keys() & MOST.keys() & self.data.keys():
            self.fields[name].required = True
            self.fields[name].error_messages["required"] = gettext("Give a number, or 0 for none.")
        result = result_of(self.sheet)
        self.plays_on = result is not None and result.why != "by hand"
        if self.plays_on:
            self.initial |= _further(self.sheet, rules)

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return in_groups(self)

    def clean(self) -> None:
        super().clean()
        if self.errors or not (self.plays_on and self.data.get("play_on")):
            return
        further = _further(self.sheet, with_settings(self.sheet.rules, self.cleaned_data))
        if "target" in further:
            message = gettext("The leader has %(total)s already. To play on, try %(enough)s.")
            values = {"total": max(self.sheet.totals.values()), "enough": further["target"]}
            self.add_error("target", message % values)
        if "rounds" in further:
            message = gettext("Round %(played)s has been played. To play on, try %(enough)s.")
            values = {"played": self.sheet.rounds_counted, "enough": further["rounds"]}
            self.add_error("rounds", message % values)

    def concern(self, sheet: Sheet) -> object:
        return sheet.rules

    def entry(self) -> entries.RulesChanged | None:
        rules = with_settings(self.sheet.rules, self.cleaned_data)
        return None if rules == self.sheet.rules else entries.RulesChanged(rules)
