"""From a posted form to its entries, whether it comes at once or has waited on a phone."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from django.contrib import messages
from django.http import HttpRequest, QueryDict

from scoring.forms.base import EntryForm
from scoring.forms.posts import posts_in
from scoring.forms.waiting_posts import Run, store_form
from scoring.ledger import games, tables
from scoring.ledger.tickets import Ticket, ticket_of
from scoring.models import Game
from scoring.reading.book import Book, book_of
from scoring.rules.faults import Fault
from scoring.rules.result import result_of
from scoring.words import log

F = TypeVar("F", bound=EntryForm)
CHANGES_TOLD = 4


@dataclass(frozen=True)
class Submission(Generic[F]):
    form: F
    status: int = 200
    saved: bool = False
    # For a 409: what has happened since the form was drawn.
    changes: list[str] = field(default_factory=list)
    # Not so for a form that was sent twice, or that changed nothing.
    added_an_entry: bool = False

    @property
    def book(self) -> Book:
        return self.form.book


def submit(
    request: HttpRequest, game: Game, form_for: Callable[[QueryDict | None, Book], F]
) -> Submission[F]:
    """Store what was posted, once. A GET only gets the empty form."""
    if request.method != "POST":
        return Submission(form_for(None, book_of(game)))
    ticket = ticket_of(request)
    try:
        with games.writing(game) as book:
            form = form_for(request.POST, book)
            outcome = _store(form, ticket)
            if outcome.status == 409:
                outcome = replace(outcome, form=_with_their_changes(form, ticket, form_for))
            return outcome
    except tables.Refused as refused:
        form.refuse(refused.faults)
        return Submission(form, 422)


def submit_run(request: HttpRequest, game: Game) -> Run:
    """Store a round, or whatever has waited on a phone, beside what others stored meanwhile."""
    answer = request.POST.get("answer", ""), request.POST.get("question", "")
    with games.writing(game) as book:
        return Run(book, posts_in(request, game), *answer).store()


def say_what_changed(request: HttpRequest, outcome: Submission[F] | Run) -> None:
    """On the page that comes next."""
    book = outcome.book
    if outcome.added_an_entry and (said := log.in_short(book.sheets, book.names)):
        messages.success(request, said)


def _store(form: F, ticket: Ticket) -> Submission[F]:
    book = form.book
    spent_on = ticket.spent_on(book)
    if spent_on == ticket.fingerprint:
        return Submission(form, saved=True)
    if spent_on is not None or _is_overtaken(form, ticket):
        return Submission(form, 409, changes=_changes_since(book, ticket))
    if not form.is_valid():
        return Submission(form, 422)
    return Submission(form, saved=True, added_an_entry=store_form(form, ticket))


def _with_their_changes(
    form: F, ticket: Ticket, form_for: Callable[[QueryDict | None, Book], F]
) -> F:
    """A box that this keeper left as it was shows what another keeper has put in it since."""
    book, seen = form.book, form.book.number_of(ticket.seen)
    if not (seen and form.initial):
        return form
    fields = QueryDict(mutable=True)
    fields.update(form.data)
    for name, was in form_for(None, book.as_of(seen)).initial.items():
        if fields.get(name) == str(was):
            fields[name] = str(form.initial.get(name, ""))
    return form_for(fields, book)


def _is_overtaken(form: EntryForm, ticket: Ticket) -> bool:
    is_over = form.needs_game_in_play and result_of(form.sheet) is not None
    return is_over or ticket.is_stale(form.book, form.concern)


def _changes_since(book: Book, ticket: Ticket) -> list[str]:
    seen, latest = book.number_of(ticket.seen), len(book.log)
    numbers = range(seen + 1, latest + 1) if seen else range(0)
    changes = [log.sentence(book.sheets, number, book.names) for number in numbers[:CHANGES_TOLD]]
    if len(numbers) > CHANGES_TOLD:
        changes.append(log.and_more(len(numbers) - CHANGES_TOLD))
    if result_of(book.sheet):
        changes.append(Fault.of("game_over").message)
    return changes or [Fault.of("form_out_of_date").message]
