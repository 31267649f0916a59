"""Forms for people who come, go and change places."""

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.forms.base import EntryForm
from scoring.forms.fields import Choice, Pick, Text, WholeNumber
from scoring.forms.tables import RenameForm
from scoring.reading.book import Book
from scoring.reading.names import seat_called
from scoring.rules import limits
from scoring.rules.entries import Entry, Joined, Left, Reseated, SatOut
from scoring.rules.sheet import Sheet
from scoring.words.text import isolated, split_names

NO_NAME = _("Give the player's name.")


class SeatingForm(EntryForm):
    needs_game_in_play = True

    def concern(self, sheet: Sheet) -> object:
        return sheet.seating, sheet.rounds_dealt


class JoinForm(SeatingForm):
    """A newcomer, or by the same name someone who comes back."""

    mendable: tuple[str, ...] = ("name", "score")
    # One of the table's players, who was tapped and not typed.
    known = Text(limits.NAME, required=False)
    name = Text(limits.NAME, label=_("Name"), required=False)
    score = WholeNumber(label=_("Starting score"), required=False)
    when = Choice(
        choices=[("now", ""), ("later", "")],
        error_messages={"required": _("Say which round they start in.")},
    )

    def prepare(self) -> None:
        players = self.players(self.sheet.seating.expected)
        self.fields["after"] = Pick(players, required=False)
        if self.sheet.rules.for_chips:
            del self.fields["score"]
            self.mendable = ("name",)

    def clean_name(self) -> str:
        names = split_names(self.cleaned_data["name"] or self.cleaned_data.get("known", ""))
        if not names:
            raise ValidationError(NO_NAME)
        if len(names) > 1:
            raise ValidationError(gettext("Add one player at a time."))
        return names[0]

    def entry(self) -> Joined:
        values, seat = self.cleaned_data, self._seat()
        if seat not in self.book.sitters:
            self.newcomer, self.names[seat] = values["name"], isolated(values["name"])
        waits = values["when"] == "later"
        return Joined(seat, waits, values.get("score") or 0, values["after"])

    def entries(self) -> list[Entry]:
        move = self._move()
        return [move, self.entry()] if move else [self.entry()]

    def _move(self) -> Reseated | None:
        """Someone who comes back still has a place in the ring, so it is moved for them."""
        seating, seat, after = self.sheet.seating, self._seat(), self.cleaned_data["after"]
        if seat not in seating.order or after in (None, seat):
            return None
        order = [other for other in seating.order if other != seat]
        order.insert(order.index(after) + 1, seat)
        if tuple(order) == seating.order:
            return None
        return Reseated(tuple(order), seating.dealer)

    def _seat(self) -> int:
        sitters = self.book.sitters
        return seat_called(sitters, self.cleaned_data["name"]) or len(sitters) + 1


class SitOutForm(SeatingForm):
    def prepare(self) -> None:
        self.fields["seat"] = Pick(self.players(self.sheet.seating.order))

    def entry(self) -> Entry:
        return SatOut(self.cleaned_data["seat"])


class LeaveForm(SitOutForm):
    def entry(self) -> Entry:
        return Left(self.cleaned_data["seat"])


class ReseatForm(SeatingForm):
    """Moves a player one place, or gives them the deal."""

    def prepare(self) -> None:
        seating = self.sheet.seating
        self.fields["up"] = Pick(self.players(seating.expected[1:]), required=False)
        self.fields["down"] = Pick(self.players(seating.expected[:-1]), required=False)
        self.fields["dealer"] = Pick(self.players(seating.playing), required=False)

    def whose(self) -> int | None:
        """The seat whose button was tapped."""
        return next(filter(None, self.cleaned_data.values()), None)

    def entry(self) -> Reseated | None:
        seating, values = self.sheet.seating, self.cleaned_data
        order, dealer = list(seating.order), values["dealer"] or seating.dealer
        moved = values["up"]
        if values["down"]:
            moved = seating.expected[seating.expected.index(values["down"]) + 1]
        if moved:
            ahead = seating.expected[seating.expected.index(moved) - 1]
            order.remove(moved)
            order.insert(order.index(ahead), moved)
        elif dealer == seating.dealer:
            return None
        return Reseated(tuple(order), dealer)


class RenameSeatForm(RenameForm):
    def __init__(self, data: QueryDict, book: Book) -> None:
        super().__init__(data)
        self.fields["seat"] = Pick(book.names.items())
