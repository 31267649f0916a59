"""Pages to read and to print: the whole sheet, a game's summary and an evening's."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from scoring import access
from scoring.display.summaries import SessionSummary
from scoring.forms.tables import SessionForm
from scoring.ledger import dates, tables
from scoring.reading.book import book_of
from scoring.reading.history import is_over
from scoring.reading.sittings import sittings_of
from scoring.reading.tab import latest_evening
from scoring.views.pages import game_page, page, shows_and_writes
from scoring.words.language import gettext


@require_safe
def whole_sheet(request: HttpRequest, game_id: str) -> HttpResponse:
    book = book_of(access.game_to_read(request, game_id))
    return game_page(request, "games/sheet.html", book, {})


@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    book = book_of(access.game_to_read(request, game_id))
    return game_page(request, "games/summary.html", book, {})


@shows_and_writes
def session(request: HttpRequest, session_id: str) -> HttpResponse:
    if request.method == "POST":
        session = access.session_to_keep(request, session_id)
        form = SessionForm(request.POST)
    else:
        session = access.session_to_read(request, session_id)
        day = session.table.local(session.started_at).date()
        form = SessionForm(initial={"title": session.title, "note": session.note, "date": day})
    if session.past:
        del form.fields["date"]
    if form.is_valid():
        values = form.cleaned_data
        try:
            if values.get("date"):
                dates.move_evening(session, values["date"])
        except tables.Refused as refused:
            form.add_error("date", str(refused))
        else:
            tables.describe_session(session, values["title"], values["note"])
            messages.success(request, gettext("Your changes are saved."))
            return redirect("session_summary", session_id)
    context = {
        "session": session,
        "evening": SessionSummary(session, sittings_of(session)),
        "is_over": is_over(session),
        "can_reopen": session == latest_evening(session.table),
        "with_sheets": "sheets" in request.GET,
        "form": form,
    }
    status = 422 if form.errors else 200
    return page(request, "sessions/summary.html", session.table, context, status)
