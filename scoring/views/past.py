"""Past games: adding one, its page, and correcting it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from scoring import access
from scoring.forms.past import PastGameForm, values_of
from scoring.ledger import past, tables
from scoring.ledger.tickets import founder_of, token_of
from scoring.models import Game, Table
from scoring.reading.book import book_of
from scoring.reading.history import find_games, regulars
from scoring.reading.past import game_like, past_game_in
from scoring.rules.past import PastGame
from scoring.views.pages import Context, page, shows_and_writes
from scoring.words.language import gettext


def show(request: HttpRequest, game: Game) -> HttpResponse:
    """In the place of the table page, the summary and every other page of a game's."""
    with_seats = find_games(game.table).get(pk=game.pk)
    return page(request, "past/game.html", game.table, {"past": with_seats})


@shows_and_writes
def add(request: HttpRequest) -> HttpResponse:
    table = access.table_to_play_at(request)
    if request.method != "POST":
        return _draw(request, PastGameForm(None, _offered(request, table)), table)
    form = PastGameForm(request.POST, {}, table)
    if not form.is_valid():
        return _draw(request, form, table, status=422)
    if table and (like := _perhaps_meant(request, table, form.past_game())):
        return _draw(request, form, table, status=409, like=like)
    table = table or tables.create(founder_of(request))
    try:
        game = past.add(table, form.past_game(), token_of(request))
    except tables.Refused as refused:
        form.refuse(refused.faults)
        return _draw(request, form, table, status=409)
    messages.success(request, gettext("The past game was added."))
    if "another" in request.POST:
        query = {"table": table.public_id, "like": game.public_id}
        return access.remember(redirect(reverse("add_past_game", query=query)), table)
    return access.remember(redirect(game), table)


@shows_and_writes
def correct(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.game_to_keep(request, game_id, even_past=True)
    if not game.past:
        return redirect(game)
    if request.method != "POST":
        form = PastGameForm(None, values_of(past_game_in(book_of(game))))
        return _draw(request, form, game.table, game)
    form = PastGameForm(request.POST, {}, game.table)
    if not form.is_valid():
        return _draw(request, form, game.table, game, 422)
    try:
        past.correct(game, form.past_game(), request.POST.get("seen", ""))
    except tables.Refused as refused:
        form.refuse(refused.faults)
        return _draw(request, form, game.table, game, 409)
    messages.success(request, gettext("The past game was corrected."))
    return redirect(game)


def _perhaps_meant(request: HttpRequest, table: Table, typed: PastGame) -> Game | None:
    """After Back, a corrected total comes in the form that was sent, or in one with a new token."""
    like = None if "is_another" in request.POST else game_like(table, typed)
    if like and like.start_token and like.start_token == token_of(request):
        return None if past.says(like, typed) else like
    return like if "ask" in request.POST else None


def _offered(request: HttpRequest, table: Table | None) -> dict[str, Any]:
    """A pile of old sheets is typed in one after another, mostly with the same players."""
    like = request.GET.get("like", "")
    last = None
    if table and like.isalnum():
        last = table.games.filter(public_id=like, past=True).first()
    if not last:
        return {"currency": "points"}
    values = values_of(past_game_in(book_of(last)))
    return {name: value for name, value in values.items() if not name.startswith("total")}


def _draw(
    request: HttpRequest,
    form: PastGameForm,
    table: Table | None,
    game: Game | None = None,
    status: int = 200,
    like: Game | None = None,
) -> HttpResponse:
    context: Context = {
        "form": form,
        "action": request.path,
        "past": game,
        "like": like and find_games(like.table).get(pk=like.pk),
        "seen": like and like.version,
        "regulars": regulars(table) if table else [],
    }
    if game:
        # Until it has been told of a change, a form stays as old as when it was drawn.
        context["seen"] = request.POST.get("seen") if status == 422 else game.version
    return page(request, "past/form.html", table, context, status)
