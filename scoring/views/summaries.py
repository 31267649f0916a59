"""Pages to read and to print: the whole sheet, a game's summary and a session's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from scoring import access
from scoring.display.settling import session_settlements
from scoring.display.summaries import SessionSummary
from scoring.forms.tables import SessionForm
from scoring.ledger import tables
from scoring.reading.book import book_of, books_of
from scoring.reading.debts import settled_elsewhere
from scoring.reading.history import games_of_session
from scoring.views.pages import game_page, page, shows_and_writes


@require_safe
def whole_sheet(request: HttpRequest, game_id: str) -> HttpResponse:
    return game_page(
        request, "games/sheet.html", book_of(access.game_to_keep(request, game_id)), {}
    )


@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    book = book_of(access.game_to_keep(request, game_id))
    return game_page(request, "games/summary.html", book, {})


@shows_and_writes
def session(request: HttpRequest, session_id: str) -> HttpResponse:
    session = access.session_to_keep(request, session_id)
    posted = request.POST if request.method == "POST" else None
    form = SessionForm(posted, initial={"title": session.title, "note": session.note})
    if form.is_valid():
        tables.describe_session(session, **form.cleaned_data)
        return redirect("session_summary", session_id)
    context = {
        "session": session,
        "seconds": (session.played_at - session.started_at).total_seconds(),
        "evening": SessionSummary(list(books_of(games_of_session(session)))),
        "settlements": session_settlements(session),
        "elsewhere": settled_elsewhere(session),
        "with_sheets": "sheets" in request.GET,
        "form": form,
    }
    return page(
        request, "sessions/summary.html", session.table, context, 422 if form.errors else 200
    )
