"""Forms about a table, its players and its sessions. None of them makes an entry."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.forms.base import PlainForm
from scoring.forms.fields import Choice, Day, Pick, Text, WholeNumber
from scoring.models import DEMO_NAME, UNNAMED, Player, Table
from scoring.reading.history import regulars
from scoring.rules import limits
from scoring.words.dates import month_names
from scoring.words.seasons import DECIDERS
from scoring.words.text import isolated, spelling, split_names
from scoring.words.zones import time_zones

NAME_NEEDED = {"required": _("Give a name.")}


class NewTableForm(PlainForm):
    new_name = Text(limits.NAME, label=_("The new table's name"), error_messages=NAME_NEEDED)


class TableForm(PlainForm):
    name = Text(limits.NAME, label=_("The table's name"), error_messages=NAME_NEEDED)
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        label=_("Its time zone"),
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), _("Choose a zone from the list.")
        ),
    )

    def clean_name(self) -> str:
        """Saving a table that has no name of its own does not give it one language's."""
        name: str = self.cleaned_data["name"]
        return next((given for given in (UNNAMED, DEMO_NAME) if name == gettext(given)), name)


class SeasonForm(PlainForm):
    season_month = Choice(choices=month_names, label=_("A season starts in"))
    season_decider = Choice(
        choices=lambda: [(name, gettext(label)) for name, label in DECIDERS.items()],
        label=_("The champion is the player with"),
        widget=forms.RadioSelect,
    )
    season_least_games = WholeNumber(
        limits.GAMES_IN_A_FILE, 1, label=_("Games needed to be ranked by share of games won")
    )


class EraseForm(PlainForm):
    name = Text(limits.NAME, label=_("Type the table's name to erase it"), required=False)

    def __init__(self, data: QueryDict | None, table: Table) -> None:
        super().__init__(data)
        self.table = table

    def clean_name(self) -> None:
        if spelling(self.cleaned_data["name"]) not in map(
            spelling, (self.table.title, self.table.name)
        ):
            message = gettext("Nothing was erased. The table's name is “%(name)s”.")
            raise forms.ValidationError(message % {"name": isolated(self.table.title)})


class RenameForm(PlainForm):
    name = Text(limits.NAME, label=_("Name"), error_messages=NAME_NEEDED)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if split_names(name) != [name]:
            raise forms.ValidationError(
                _("A name can't have a comma or semicolon, because those separate names.")
            )
        return name


class MergeForm(PlainForm):
    def __init__(self, data: QueryDict | None, player: Player) -> None:
        super().__init__(data)
        others = regulars(player.table, even_deleted=True).exclude(pk=player.pk)
        self.others = {other.pk: other for other in others}
        self.fields["into"] = Pick(
            [(other.pk, isolated(other.name)) for other in others],
            label=gettext("%(name)s is the same person as") % {"name": isolated(player.name)},
        )


class SessionForm(PlainForm):
    title = Text(limits.NAME, label=_("Title"), required=False)
    note = Text(limits.NOTE, label=_("Note"), required=False, widget=forms.Textarea({"rows": 3}))
    date = Day(label=_("The day on which it was played"), required=False)


class DateForm(PlainForm):
    date = Day(label=_("The day on which it was played"))
