"""Starting a game."""

from dataclasses import replace

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.forms.base import PlainForm
from scoring.forms.chips import stakes_as_typed, stakes_fields, stakes_from
from scoring.forms.fields import Choice, Text
from scoring.forms.line_up import Chair, LineUp
from scoring.forms.rules import NOT_IN, currency_field, rule_fields, with_settings
from scoring.models import Player
from scoring.reading.book import Book
from scoring.reading.names import called
from scoring.rules import entries, limits
from scoring.rules.ruleset import MOST, PRESETS, Preset, Rules
from scoring.words.rulebook import SETTINGS
from scoring.words.text import isolated, name_key, spelling
from scoring.words.zones import known_zone

TARGETS = (50, 100)


class NewGameForm(PlainForm):
    mendable = ("players", "chip_value", "sign", "stack", *SETTINGS)
    players = forms.Field(label=_("Players"), required=False)
    dealer = Text(limits.NAME, required=False)
    play_to = Choice(choices=[(total, total) for total in TARGETS], required=False)
    time_zone = forms.Field(required=False)

    def __init__(self, data: QueryDict | None, latest: list[Book], known: list[Player]) -> None:
        """`latest` is the table's last game, then its last for the other of points and chips."""
        super().__init__(data)
        self.line_up = LineUp.posted(data or QueryDict())
        self.known = known
        self.last_game = ""
        self.bases: dict[str, tuple[Preset, Rules]] = {
            preset: (preset, rules) for preset, rules in PRESETS.items()
        }
        self.initial.update(preset="points", play_to=PRESETS["points"].target)
        self.house_rules: list[str] = []
        for base, book in reversed(list(zip(("last", "other"), latest, strict=False))):
            self._offer_again(base, book)
        if latest and data is None:
            self._seat_again(latest[0])
        self.fields["preset"] = Choice(
            choices=[(base, base) for base in self.bases],
            error_messages={"required": _("Choose what to play for.")},
        )
        self.fields |= rule_fields(gettext("as usual")) | stakes_fields()
        self.fields["currency"] = currency_field()
        # By this the styles tell a box that was filled in, while it is folded away.
        for name in (*MOST, "stack"):
            self.fields[name].widget.attrs.setdefault("placeholder", " ")

    def _offer_again(self, base: str, book: Book) -> None:
        last = book.sheet
        self.last_game = book.game.public_id
        self.bases[base] = (last.preset, last.rules)
        if last.rules.for_chips:
            self.initial.update(stakes_as_typed(last.stakes))
        if last.rules in [replace(PRESETS["points"], target=total) for total in TARGETS]:
            self.initial.update(preset="points", play_to=last.rules.target)
        elif last.rules == PRESETS["chips"]:
            self.initial["preset"] = "chips"
        else:
            self.initial["preset"] = base
            self.house_rules.insert(0, base)

    def _seat_again(self, book: Book) -> None:
        seating = book.sheet.seating
        retired = {player.pk for player in self.known if player.retired}
        for seat in seating.expected:
            if book.sitters[seat].player_id in retired:
                continue
            place = Chair(book.sitters[seat].name)
            self.line_up.places.append(place)
            if seat == seating.dealer:
                self.line_up.dealer = place

    def has_more(self) -> bool:
        """Whether what is folded away holds something that the keeper should see."""
        if self["preset"].value() == "foster" or "stack" in self.errors:
            return True
        has_stack = bool(self["stack"].value())
        return has_stack or any(self[name].value() or name in self.errors for name in SETTINGS)

    def clean_players(self) -> list[str]:
        names, seen = self.line_up.names, set()
        if len(names) < limits.FEWEST_PLAYERS:
            raise forms.ValidationError(
                _("Tap or type at least 2 names, with commas between typed ones.")
            )
        # A longer list is refused for its length.
        for name in names[: limits.PLAYERS_IN_A_ROUND]:
            person = called(self.known, name) or spelling(name)
            if len(name) > limits.NAME:
                message = gettext("“%(start)s…” is longer than %(most)s characters.")
                values = {"start": isolated(name[:20]), "most": limits.NAME}
                raise forms.ValidationError(message % values)
            if person in seen:
                message = gettext(
                    "%(name)s is in the list twice. Add an initial to tell two apart."
                )
                raise forms.ValidationError(message % {"name": isolated(name)})
            seen.add(person)
        return names

    def clean_time_zone(self) -> str:
        return known_zone(self.cleaned_data["time_zone"])

    def clean(self) -> None:
        for name in self._out_of_sight():
            self.errors.pop(name, None)
        if not self.errors:
            self.refuse(self.opening().first_faults())

    def _out_of_sight(self) -> list[str]:
        """The fields of the other way to play, which the page hides and the game ignores."""
        values = self.cleaned_data
        if "preset" not in values:
            return []
        _, base = self.bases[values["preset"]]
        if (values.get("currency") or base.currency) == "chips":
            return [NOT_IN["chips"], "play_to"]
        return [NOT_IN["points"], *stakes_fields()]

    def opening(self) -> entries.Opened:
        values = self.cleaned_data
        preset, base = self.bases[values["preset"]]
        if values["preset"] == "points" and values.get("play_to"):
            base = replace(base, target=int(values["play_to"]))
        rules = with_settings(base, values)
        seats = tuple(range(1, len(values["players"]) + 1))
        named = dict(zip(map(name_key, values["players"]), seats, strict=True))
        # A program gives a name or a seat number.
        numbered = {str(seat): seat for seat in seats}
        dealers = {"": self.line_up.dealers_seat} | numbered | named
        stakes = stakes_from(values) if rules.for_chips else entries.Stakes()
        dealer = dealers.get(name_key(values["dealer"]), 0)
        return entries.Opened(preset, rules, seats, dealer, stakes)
