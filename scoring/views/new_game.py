"""Starting a game."""

import json

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from scoring import access
from scoring.display.home import card_of
from scoring.display.new_game import pills, seated, usual_values
from scoring.display.phone import roster
from scoring.forms.new_game import TARGETS, NewGameForm
from scoring.forms.rules import in_groups
from scoring.ledger import games, tables
from scoring.ledger.tickets import founder_of, token_of
from scoring.models import Game, Player, Table
from scoring.reading.book import book_of
from scoring.reading.history import games_offered_again
from scoring.reading.tonight import games_in_play, recent_players
from scoring.rules import limits
from scoring.rules.ruleset import PRESETS
from scoring.views.outbox import begin, is_from_the_outbox
from scoring.views.pages import Context, go_to, page, shows_and_writes
from scoring.words import rulebook
from scoring.words.language import gettext
from scoring.words.text import spelling

# Twice a full table, so that a list that is too long can be seen and cut down.
SHOWN = 2 * limits.PLAYERS_IN_A_ROUND


@shows_and_writes
def start(request: HttpRequest) -> HttpResponse:
    table = access.table_to_play_at(request)
    if is_from_the_outbox(request):
        return begin(request, access.table_to_keep(request, request.POST.get("table", "")))
    if request.method == "POST":
        form = _form(request.POST, table, request.POST.get("last", ""))
    else:
        form = _form(None, table, request.GET.get("like", ""))
        if access.current_table(request) != table:
            said = gettext("The demo's players are made up. This game starts at your own table.")
            messages.info(request, said)
        if request.GET.get("preset") in PRESETS:
            form.initial["preset"] = request.GET["preset"]
    if not form.is_valid():
        return _draw(request, form, table, status=422 if form.is_bound else 200)
    if table and (playing := _playing_already(request, table, form.line_up.names)):
        return _draw(request, form, table, playing=playing, status=409)
    table = table or tables.create(founder_of(request))
    if not table.time_zone and form.cleaned_data["time_zone"]:
        tables.describe(table, time_zone=form.cleaned_data["time_zone"])
    try:
        game = games.start(table, form.opening(), form.cleaned_data["players"], token_of(request))
    except tables.Refused as refused:
        form.add_error(None, str(refused))
        return access.remember(_draw(request, form, table, status=409), table)
    return access.remember(go_to(request, game.get_absolute_url()), table)


@require_POST
def line_up(request: HttpRequest) -> HttpResponse:
    """The form again, after a player has been added, moved or removed."""
    table = access.table_to_play_at(request)
    form = _form(request.POST, table, request.POST.get("last", ""))
    form.errors.clear()
    form.line_up.follow(request.POST)
    return _draw(request, form, table, part="#line_up")


def _form(data: QueryDict | None, table: Table | None, like: str) -> NewGameForm:
    """Filled in from the game named `like`, or else from the table's latest."""
    latest = games_offered_again(table, like) if table else []
    known = list(table.players.all()) if table else []
    return NewGameForm(data, [book_of(game) for game in latest], known)


def _playing_already(request: HttpRequest, table: Table, names: list[str]) -> Game | None:
    """Tonight's game of these very players, unless the keeper has said to start another."""
    if request.POST.get("start") != "unless_playing":
        return None
    wanted = set(map(spelling, names))
    for game in games_in_play(table):
        players = {spelling(seat.player.name) for seat in game.seats.all()}
        # A second tap of the same form is not asked: it lands in its own game.
        if players == wanted and game.start_token != token_of(request):
            return game
    return None


def form_context(form: NewGameForm, recent: list[Player]) -> Context:
    names, usual = form.line_up.names, usual_values(form.bases)
    rows = seated(names[:SHOWN], form.known)
    return {
        "form": form,
        "seated": rows,
        "unseated": "\n".join(names[SHOWN:]),
        "pills": pills(rows, form.line_up.dealers_seat, recent),
        "has_earlier_players": bool(recent),
        "known": json.dumps(roster(form.known, recent)),
        "targets": TARGETS,
        "house_rules": [
            {"base": base, "title": rulebook.title(rules, preset), "currency": rules.currency}
            for base in form.house_rules
            for preset, rules in [form.bases[base]]
        ],
        "groups": [
            (heading, [(field, usual[field.name]) for field in fields])
            for heading, fields in in_groups(form)
        ],
    }


def _draw(
    request: HttpRequest,
    form: NewGameForm,
    table: Table | None,
    *,
    playing: Game | None = None,
    part: str = "",
    status: int = 200,
) -> HttpResponse:
    recent = recent_players(table) if table else []
    context = form_context(form, recent) | {"asks": playing is not None}
    if table and (in_play := [playing] if playing else games_in_play(table)):
        context["in_play"] = card_of(in_play[0])
    response = page(request, f"games/new.html{part}", table, context, status)
    if request.method == "POST":
        # Back can show an answer to a form only if it was stored.
        response["Cache-Control"] = "private, no-cache"
    return response
