"""Which way of playing How to play shows, and for how many."""

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.base import PlainForm
from scoring.rules import limits
from scoring.rules.ruleset import Preset

WAYS = [("points", _("For points")), ("chips", _("For chips")), ("foster", _("Foster's chips"))]
TABLE_SIZES = range(2, limits.PLAYERS_IN_A_ROUND + 1)


class GuideForm(PlainForm):
    rules = forms.ChoiceField(choices=WAYS)
    players = forms.IntegerField(min_value=TABLE_SIZES[0], max_value=TABLE_SIZES[-1])

    def chosen(self) -> tuple[Preset, int]:
        """Only links fill this in, so whatever is missing or wrong is the usual game."""
        self.is_valid()
        return self.cleaned_data.get("rules", "points"), self.cleaned_data.get("players", 4)
