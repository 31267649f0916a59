"""The filters of the history and the statistics, which live in the URL."""

from dataclasses import asdict, astuple
from functools import cached_property
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from scoring.forms.base import PlainForm
from scoring.forms.fields import Choice, Day, Text, WholeNumber
from scoring.models import Player, Table
from scoring.reading.history import ALL_TIME, Period
from scoring.reading.names import called
from scoring.reading.seasons import Season, latest_season_played, seasons_of, this_season
from scoring.rules import limits
from scoring.words.rulebook import PRESET_NAMES
from scoring.words.seasons import period_name
from scoring.words.text import isolated

ALL = "all"


class PeriodForm(PlainForm):
    since = Day(label=pgettext_lazy("first day", "From"), required=False)
    until = Day(label=pgettext_lazy("last day", "To"), required=False)

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("The period must not end before it begins."))

    def period(self) -> Period:
        self.is_valid()
        return Period(self.cleaned_data.get("since"), self.cleaned_data.get("until"))


class SeasonChoiceForm(PeriodForm):
    """A season by the year in which it starts, "all" for all time, or else the days given."""

    by = Text(limits.NAME, required=False)

    def __init__(self, data: QueryDict, table: Table, player: Player | None = None) -> None:
        super().__init__(data)
        self.table, self.player = table, player
        self.seasons = {str(season.year): season for season in seasons_of(table)}
        self.fields["season"] = Choice(
            choices=[*((year, one.name) for year, one in self.seasons.items()), (ALL, "")],
            required=False,
            error_messages={"invalid_choice": _("This table has no such season.")},
        )

    def clean_by(self) -> str:
        by: str = self.cleaned_data["by"].lower()
        if by not in ("", "wins", "share", "points", "chips") and not by.startswith("money"):
            raise forms.ValidationError(_("Rank by one of those offered."))
        return by

    @cached_property
    def chosen(self) -> Season | None:
        days = super().period()
        if year := self.cleaned_data.get("season"):
            return self.seasons.get(year)
        if days or self.errors.keys() & {"since", "until"}:
            return next((one for one in self.seasons.values() if one.period == days), None)
        return latest_season_played(self.table, self.player)

    def period(self) -> Period:
        if self.chosen:
            return self.chosen.period
        return ALL_TIME if self.cleaned_data.get("season") else super().period()

    def is_finished_season(self) -> bool:
        return self.chosen is not None and self.chosen < this_season(self.table)

    def name(self) -> str:
        return self.chosen.name if self.chosen else period_name(*astuple(self.period()))

    def options(self) -> list[tuple[str, str, bool]]:
        """Each one's value and name, and whether it is showing."""
        found = [(year, one.name, one == self.chosen) for year, one in self.seasons.items()]
        found.append((ALL, gettext("All time"), not self.period()))
        return found if any(shown for *_, shown in found) else [("", self.name(), True), *found]

    def query(self) -> str:
        """What a link carries to keep its table and its period."""
        values: dict[str, object] = {"table": self.table.public_id}
        if self.chosen or not self.period():
            values["season"] = self.chosen.year if self.chosen else ALL
        else:
            values |= asdict(self.period())
        return urlencode({name: value for name, value in values.items() if value})


def _kinds_of_game() -> list[tuple[str, str]]:
    names = {preset: gettext(name) for preset, name in PRESET_NAMES.items()}
    # The filter finds games to any target.
    names["points"] = gettext("Points")
    # Translators: any rules, in the history's filter.
    return [("", gettext("Any")), *names.items()]


class HistoryForm(PeriodForm):
    player = Text(limits.NAME, label=_("Player"), required=False)
    preset = Choice(
        choices=_kinds_of_game,
        label=_("Rules"),
        required=False,
    )
    unfinished = forms.BooleanField(label=_("Only unfinished games"), required=False)
    deleted = forms.BooleanField(required=False)
    page = WholeNumber(least=1, required=False)

    def __init__(self, data: QueryDict, players: list[Player], keeps: bool = True) -> None:
        super().__init__(data)
        if not keeps:
            del self.fields["deleted"]
        self.players = players
        choices = [(player.name, isolated(player.name)) for player in players]
        self.fields["player"].widget = forms.Select(choices=[("", gettext("Anyone")), *choices])

    def is_filtering(self) -> bool:
        return any(self[name].value() for name in self.fields if name not in ("page", "deleted"))

    def clean_player(self) -> Player | None:
        name = self.cleaned_data["player"]
        player = called(self.players, name) if name else None
        if name and not player:
            message = gettext("Nobody called %(name)s has played at this table.")
            raise forms.ValidationError(message % {"name": isolated(name)})
        return player
