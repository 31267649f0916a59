"""A form's post, which may have waited on a phone, and the form that reads it."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

import msgspec
from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict
from django.urls import Resolver404, resolve
from django.utils import timezone

from scoring.forms.base import EntryForm
from scoring.forms.game_actions import EndForm, ReopenForm, UndoForm
from scoring.forms.rounds import CorrectionForm, RoundForm, StrikeForm
from scoring.forms.rules import RulesForm
from scoring.forms.seats import JoinForm, LeaveForm, ReseatForm, SitOutForm
from scoring.ledger.tables import Refused
from scoring.ledger.tickets import ENVELOPE, Ticket, ticket_in
from scoring.models import Game
from scoring.reading.book import Book
from scoring.reading.names import seat_called
from scoring.reading.receipts import Receipts
from scoring.rules import limits
from scoring.rules.deal import Deal
from scoring.rules.faults import Fault
from scoring.rules.merge import scoring_of
from scoring.rules.ruleset import Rules

OLDEST = timedelta(days=366)


def _correction(data: QueryDict, book: Book, number: int) -> CorrectionForm:
    if old := book.sheet.round(number):
        return CorrectionForm(data, book, old)
    raise Refused(Fault.of("no_such_round", round=number))


# By the name of its route, each form that can wait on a phone.
FORMS: dict[str, Callable[..., EntryForm]] = {
    "record": RoundForm,
    "round": _correction,
    "strike": StrikeForm,
    "undo": UndoForm,
    "join": JoinForm,
    "sit_out": SitOutForm,
    "leave": LeaveForm,
    "reseat": ReseatForm,
    "change_rules": RulesForm,
    "end": EndForm,
    "reopen": ReopenForm,
}
_HOLDS_A_SEAT = {"winner", "seat", "after", "up", "down", "dealer", "dealt"}
_ENDS_IN_A_SEAT = re.compile(r"(.+-)([0-9]{1,2})")
_NOBODY = limits.PLAYERS_IN_A_GAME + 1


class AsShown(msgspec.Struct, array_like=True):
    """The game as the phone had it: the names by seat, who was dealt in, and the rules."""

    names: list[str]
    seats: list[int]
    rules: Rules


@dataclass(frozen=True)
class Post:
    path: str
    fields: QueryDict

    @cached_property
    def ticket(self) -> Ticket:
        return ticket_in(self.path, self.fields)

    @cached_property
    def saved_at(self) -> datetime:
        """By its age, since the phone's clock may say anything."""
        try:
            age = float(self.fields.get("age") or 0)
        except ValueError:
            raise BadRequest("age is not a number") from None
        seconds = 0 if math.isnan(age) else max(0, min(age, OLDEST.total_seconds()))
        return timezone.now() - timedelta(seconds=seconds)

    @cached_property
    def as_shown(self) -> AsShown | None:
        try:
            shown = self.fields.get("shown")
            return msgspec.json.decode(shown, type=AsShown) if shown else None
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            raise BadRequest("shown can't be read") from None

    def form(self, book: Book, receipts: Receipts) -> EntryForm:
        """Raises `Refused` if the round that it is about is gone."""
        name, numbers = self._route
        fields = self._in_seats_of(book)
        if about := self.fields.get("of"):
            played = receipts.round_of(about, book)
            if not (played or receipts.fingerprint_of(about) is not None):
                # From a file that was saved for another server, whose tokens are not here.
                played = book.sheet.round(numbers.get("number", book.sheet.rounds_dealt))
            if played is None:
                raise Refused(Fault.of("round_is_gone"))
            numbers = dict.fromkeys(numbers, played.number)
            fields = fields.copy()
            fields["round"] = str(played.number)
        return FORMS[name](fields, book, **numbers)

    def was_scored_as(self, book: Book) -> bool:
        """Whether a new round has the players and rules here that its keeper saw."""
        if not self.as_shown or self._route[0] != "record":
            return True
        moved, deal = self._seats_in(book), book.sheet.next_deal
        seats = tuple(moved.get(seat, seat) for seat in self.as_shown.seats)
        shown = Deal(deal.number, seats, deal.dealer, self.as_shown.rules)
        return bool(seats) and scoring_of(shown) == scoring_of(deal)

    def undoes_a_dropped_round(self, receipts: Receipts) -> bool:
        return receipts.was_dropped(self.fields.get("of", "")) and self._route[0] == "undo"

    def under(self, token: str) -> "Post":
        fields = self.fields.copy()
        fields["token"] = token
        return replace(self, fields=fields)

    @cached_property
    def _route(self) -> tuple[str, dict[str, Any]]:
        try:
            found = resolve(self.path)
        except Resolver404:
            found = None
        if found is None or found.url_name not in FORMS:
            raise BadRequest("then names a route whose form can't wait")
        return found.url_name, {key: n for key, n in found.kwargs.items() if key == "number"}

    def _seats_in(self, book: Book) -> dict[int, int]:
        """The phone's seats that have other numbers here, as another keeper seated people."""
        names = self.as_shown.names[: limits.PLAYERS_IN_A_GAME] if self.as_shown else []
        if names == [sitter.name for sitter in book.sitters.values()][: len(names)]:
            return {}
        found = {seat: seat_called(book.sitters, name) for seat, name in enumerate(names, 1)}
        # Someone who was renamed meanwhile still has their seat.
        return {
            seat: here or (_NOBODY if seat in found.values() else seat)
            for seat, here in found.items()
        }

    def _in_seats_of(self, book: Book) -> QueryDict:
        moved = {str(seat): str(here) for seat, here in self._seats_in(book).items()}
        if not moved:
            return self.fields

        def with_seat(text: str) -> str:
            parts = _ENDS_IN_A_SEAT.fullmatch(text)
            return parts[1] + moved.get(parts[2], parts[2]) if parts else text

        fields = QueryDict(mutable=True)
        for name, values in self.fields.lists():
            if name in _HOLDS_A_SEAT:
                values = [moved.get(value, value) for value in values]
            elif name == "comet":
                values = [with_seat(value) for value in values]
            fields.setlist(with_seat(name), values)
        return fields


def posts_in(request: HttpRequest, game: Game) -> list[Post]:
    """The request's own post, and those that waited behind it."""
    return [Post(request.path, request.POST), *posts_behind(request.POST, game)]


def posts_behind(fields: QueryDict, game: Game) -> list[Post]:
    """Each `then` is a route below the game's, a question mark and its fields."""
    parts = (text.partition("?") for text in fields.getlist("then"))
    return [Post(game.get_absolute_url() + route, QueryDict(query)) for route, _, query in parts]


def to_send_again(posts: list[Post], game: Game) -> list[tuple[str, str]]:
    """The fields of a form that posts all of these to the route of the first."""
    first, *behind = posts
    fields = [
        (name, str(value))
        for name, values in first.fields.lists()
        for value in values
        if name == "age" or name not in ENVELOPE
    ]
    below = game.get_absolute_url()
    return fields + [
        ("then", f"{p.path.removeprefix(below)}?{p.fields.urlencode()}") for p in behind
    ]
