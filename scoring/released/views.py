"""The views that only pages and programs of earlier releases ask for."""

from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from scoring import access
from scoring.forms.base import EntryForm
from scoring.forms.rounds import RoundForm
from scoring.ledger import games, receipts, tables
from scoring.models import Game
from scoring.reading.book import book_of
from scoring.reading.receipts import game_begun_by
from scoring.reading.stored import unknown_keys
from scoring.released import outbox
from scoring.released.ledger import clear
from scoring.released.questions import asked
from scoring.released.state import for_the_phone
from scoring.views import chips, settling
from scoring.views.pages import go_to
from scoring.views.submitting import submit
from scoring.views.table_page import draw_form
from scoring.views.watching import poll_answer


@require_safe
def poll(request: HttpRequest, game_id: str) -> HttpResponse:
    return poll_answer(request, access.game_to_keep(request, game_id, even_deleted=True).version)


@require_POST
def preview(request: HttpRequest, game_id: str) -> HttpResponse:
    """Scores the posted taps, and stores nothing."""
    book = book_of(access.game_to_keep(request, game_id))
    as_drawn = book.as_of(book.number_of(request.POST.get("seen", "")) or len(book.log))
    return draw_form(request, RoundForm(request.POST, as_drawn))


@require_safe
def state(request: HttpRequest, game_id: str) -> HttpResponse:
    if (
        request.GET.get("version")
        == access.game_to_keep(request, game_id, even_deleted=True).version
    ):
        return HttpResponse(status=204)
    book = book_of(access.game_to_keep(request, game_id))
    return _json({"game": for_the_phone(book), "csrf": get_token(request)})


@require_POST
def receive(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.game_to_keep(request, game_id)
    try:
        item = _item_in(request.body)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return _json({"error": str(error)}, 422)
    answer: dict[str, Any] = {"token": item.token}
    if item.kind == "rematch":
        return _json(answer | _rematch(game, item))
    with games.writing(game) as book:
        outcome = outbox.take(book, item)
    answer["game"] = for_the_phone(book)
    if isinstance(outcome, outbox.Question):
        return _json(answer | {"question": asked(book, outcome)}, 409)
    return _json(answer | {"how": outcome.how, "number": outcome.number})


@require_POST
def game_payment(request: HttpRequest, game_id: str, form: type[EntryForm]) -> HttpResponse:
    game = access.game_to_keep(request, game_id)
    if game.currency != "chips":
        raise Http404
    outcome = submit(request, game, form)
    if not outcome.saved:
        return chips.draw(request, outcome)
    if "then" in request.POST or "in_session" in request.POST:
        return go_to(request, settling.then(request, game.session))
    return go_to(request, reverse("chips", args=[game_id]))


@require_POST
def all_paid(request: HttpRequest, session_id: str) -> HttpResponse:
    return settling.mark_together(request, session_id, clear)


@require_safe
def moved_file(request: HttpRequest, to: str) -> HttpResponse:
    return redirect(static(to))


def _item_in(body: bytes) -> outbox.Item:
    """A fact that is not known here is refused, since the round would be scored without it."""
    item = msgspec.json.decode(body, type=outbox.Item)
    given = msgspec.json.decode(body).get("facts", {})
    for name in unknown_keys(given, msgspec.json.decode(msgspec.json.encode(item.facts))):
        raise msgspec.ValidationError(f"Unknown fact `{name[:40]}`")
    return item


def _rematch(game: Game, item: outbox.Item) -> dict[str, Any]:
    with tables.locked(game.table):
        begun = game_begun_by(game.table, item.token)
        if begun is None:
            begun = games.rematch(book_of(game), tapped_at=item.saved_at)
            receipts.keep_beginning(begun, item.token)
    if begun.deleted:
        return {"how": "nothing", "game": for_the_phone(book_of(game))}
    return {"how": "stored", "game": for_the_phone(book_of(begun))}


def _json(content: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(content), "application/json", status=status)
