"""A picture for the group chat, and the panel that sends it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring import access
from scoring.display import pictures
from scoring.display.picture_layout import layout_of
from scoring.display.summaries import GameSummary, SessionSummary
from scoring.reading.book import book_of
from scoring.reading.sittings import sittings_of
from scoring.views.pages import Context, game_page, page


@require_safe
def of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    book = book_of(access.game_to_read(request, game_id))
    return drawn(request, pictures.of_game(GameSummary(book)))


@require_safe
def of_evening(request: HttpRequest, session_id: str) -> HttpResponse:
    evening = access.session_to_read(request, session_id)
    return drawn(request, pictures.of_evening(SessionSummary(evening, sittings_of(evening))))


@require_safe
def send_game(request: HttpRequest, game_id: str) -> HttpResponse:
    summary = GameSummary(book_of(access.game_to_read(request, game_id)))
    context = to_send(request, pictures.of_game(summary), summary.as_text())
    return game_page(request, "pictures/send.html#panel", summary.book, context)


@require_safe
def send_evening(request: HttpRequest, session_id: str) -> HttpResponse:
    evening = access.session_to_read(request, session_id)
    summary = SessionSummary(evening, sittings_of(evening))
    context = to_send(request, pictures.of_evening(summary), summary.as_text())
    return page(request, "pictures/send.html#panel", evening.table, context)


def drawn(request: HttpRequest, picture: pictures.Picture) -> HttpResponse:
    context = {"layout": layout_of(picture)}
    return render(request, "pictures/picture.svg", context, "image/svg+xml; charset=utf-8")


def to_send(request: HttpRequest, picture: pictures.Picture, text: str) -> Context:
    """For a route `send/` that has its `picture.svg` beside it."""
    source = request.get_full_path().replace("/send/", "/picture.svg", 1)
    return {"picture": picture, "layout": layout_of(picture), "source": source, "text": text}
