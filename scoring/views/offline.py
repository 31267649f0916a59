"""What a phone keeps for when the server is out of reach: the table page with no game in it."""

from functools import cache, wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.templatetags.static import static
from django.utils import timezone
from django.views.decorators.http import require_safe

from scoring import access
from scoring.display.board import board_of
from scoring.display.phone import table_state_of
from scoring.display.summaries import GameSummary
from scoring.models import Game, Session, Table
from scoring.reading.book import Book, Logged, Sitter
from scoring.rules.entries import Opened
from scoring.rules.facts import Facts
from scoring.rules.replay import replay
from scoring.rules.ruleset import PRESETS
from scoring.views.outbox import View, only
from scoring.views.pages import Context
from scoring.views.table_page import page_context
from scoring.words.badges import Look

# A script sends this to put the page in the browser's own cache, under the address that it asks.
KEEP_HEADER = "Commit-Keep"
KEPT_SECONDS = 400 * 24 * 60 * 60
STYLES = ("site", "forms", "scores", "table", "panels", "setup", "guide", "print")
NOT_FOR_THE_TABLE = {"picture.js", "service-worker.js", "tab.js", "watch.js"}


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """It holds nothing of any table's, so one copy serves them all."""
    book = _no_game()
    context = page_context(request, book, board_of(book, book.sheet.next_deal, Facts()))
    context |= {
        "game": book.game,
        "game_url": book.game.get_absolute_url(),
        "table": book.game.table,
        "summary": GameSummary(book),
        "keeps": True,
        "is_kept": True,
        "state": None,
        "messages": [],
    }
    response = render(request, "games/table.html", context)
    if KEEP_HEADER in request.headers:
        response["Cache-Control"] = f"private, max-age={KEPT_SECONDS}"
    return response


def or_kept(view: View) -> View:
    """For an address that a bookmark should open with the server gone."""

    @wraps(view)
    def choosing(request: HttpRequest, **ids: str) -> HttpResponse:
        return page(request) if KEEP_HEADER in request.headers else view(request, **ids)

    return choosing


@require_safe
def files(request: HttpRequest) -> HttpResponse:
    """Every file that the kept pages need, a token for one whose own has lapsed, and a table."""
    answer: Context = {"files": [static(name) for name in _needed()], "csrf": get_token(request)}
    if "table" in request.GET:
        answer["table"] = table_state_of(access.table_to_keep(request, request.GET["table"]))
    return only(request, answer)


@cache
def _needed() -> list[str]:
    folder = settings.ASSETS / "static"
    scripts = [path for path in folder.glob("js/**/*.js") if path.name not in NOT_FOR_THE_TABLE]
    return [
        "django_htmx/htmx-2.min.js",
        *(f"css/{name}.css" for name in STYLES),
        *sorted(path.relative_to(folder).as_posix() for path in scripts),
    ]


def _no_game() -> Book:
    """The script puts a game's own ids in the place of these."""
    table, session = Table(public_id="1" * 16), Session(public_id="2" * 16)
    game = Game(public_id="0" * 16, table=table, session=session, version="")
    opening = Opened("points", PRESETS["points"], (1, 2), 1)
    sitters, looks = dict.fromkeys((1, 2), Sitter(0, "")), dict.fromkeys((1, 2), Look(0, ""))
    return Book(game, sitters, [Logged("", timezone.now(), opening)], replay([opening]), looks)
