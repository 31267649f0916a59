"""A session's live scores: for whoever has its watch link, and for its table's members."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from scoring import access, links
from scoring.display.watch import Watched
from scoring.models import Session
from scoring.reading.book import book_of, books_of
from scoring.reading.watched import games_to_watch, watched_version
from scoring.views.guide import as_chosen, taught_by
from scoring.views.pages import Context, page, url_at, wants_part


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    secret, version = request.GET.get("key", ""), request.GET.get("version", "")
    if wants_part(request) and access.watches_session_at(secret, version):
        return HttpResponse(status=204)
    session = _of_link(request)
    key = f"?key={session.watch_secret}"
    addresses = {"poll_url": f"{request.path}{key}&", "guide_url": reverse("watch_rules") + key}
    return _board(request, session, addresses)


@require_safe
def poll(request: HttpRequest) -> HttpResponse:
    return poll_answer(request, watched_version(_of_link(request)))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """How to play the game that was played last, with a way back to the scores."""
    session = _of_link(request)
    games = games_to_watch(session)
    if games and "rules" not in request.GET:
        context = taught_by(book_of(max(games, key=lambda game: game.played_at)))
    else:
        context = as_chosen(request)
    context["watch_url"] = links.watch_link("", session)
    return page(request, "games/rules.html", None, context)


@require_safe
def live(request: HttpRequest, session_id: str) -> HttpResponse:
    """With no watch link in it, which a member could pass on or keep."""
    session = access.session_to_read(request, session_id)
    addresses = {"poll_url": f"{request.path}?", "home_url": url_at(session.table, "home")}
    return _board(request, session, addresses)


@require_safe
def live_poll(request: HttpRequest, session_id: str) -> HttpResponse:
    return poll_answer(request, watched_version(access.session_to_read(request, session_id)))


def poll_answer(request: HttpRequest, version: str) -> HttpResponse:
    if request.GET.get("version") == version:
        return HttpResponse(status=204)
    return HttpResponse(version, content_type="text/plain")


def _of_link(request: HttpRequest) -> Session:
    return access.session_to_watch(request.GET.get("key", ""))


def _board(request: HttpRequest, session: Session, addresses: Context) -> HttpResponse:
    # Read first, so that a change that comes between is fetched again and never missed.
    version = watched_version(session)
    if wants_part(request) and request.GET.get("version") == version:
        return HttpResponse(status=204)
    context = {
        "version": version,
        "here": addresses["poll_url"][:-1],
        "table_name": session.table.title,
        "games": [Watched(book) for book in books_of(games_to_watch(session))],
        "announce": wants_part(request),
    }
    return page(request, "watch.html#board", None, context | addresses)
