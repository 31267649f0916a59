"""The scoreboard that a watch link opens. It shows the session's latest game, and nothing else."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from scoring import access
from scoring.display.headers import header_of
from scoring.display.summaries import GameSummary
from scoring.reading.book import book_of
from scoring.reading.history import latest_game
from scoring.views.pages import Context, page, wants_part
from scoring.views.table_page import poll_answer


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("key", "")
    if wants_part(request):
        return HttpResponse(_refreshed(key, access.watched_version(key)))
    return page(request, "watch.html", None, _scoreboard(key))


@require_safe
def poll(request: HttpRequest) -> HttpResponse:
    return poll_answer(request, access.watched_version(request.GET.get("key", "")))


# After a save, all of a table's watchers ask for the same board. It can't be an old one, since
# the version is read for each of them, and a write changes it in the same transaction.
@lru_cache(maxsize=32)
def _refreshed(key: str, version: str) -> str:
    return render_to_string("watch.html#board", _scoreboard(key) | {"announce": True})


def _scoreboard(key: str) -> Context:
    session = access.session_to_watch(key)
    context: Context = {"key": key, "version": session.version}
    if game := latest_game(session):
        book = book_of(game)
        context |= {"summary": GameSummary(book), "header": header_of(book.sheet, book.names)}
    return context
