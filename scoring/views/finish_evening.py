"""Finishing an evening, which ends the games that are still in play, and reopening it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring import access
from scoring.display.settling import settlements_at
from scoring.display.summaries import GameSummary
from scoring.ledger import evenings
from scoring.reading.book import books_of
from scoring.reading.evenings import in_play, mark_of
from scoring.reading.history import is_over
from scoring.views.pages import page, shows_and_writes
from scoring.words.language import gettext


@shows_and_writes
def finish(request: HttpRequest, session_id: str) -> HttpResponse:
    session = access.session_to_keep(request, session_id)
    posted = request.method == "POST"
    if posted and evenings.finish(session, request.POST.get("seen", "")):
        messages.success(request, gettext("The evening is finished."))
        return redirect("session_summary", session_id)
    playing = in_play(session)
    if is_over(session) and not playing:
        return redirect("session_summary", session_id)
    context = {
        "session": session,
        "playing": [GameSummary(book) for book in books_of(playing) if book.sheet.lines],
        "to_pay": sum(len(one.to_pay) for one in settlements_at(session)),
        "seen": mark_of(playing),
        "overtaken": posted,
    }
    return page(request, "sessions/finish.html", session.table, context, 409 if posted else 200)


@shows_and_writes
def reopen(request: HttpRequest, session_id: str) -> HttpResponse:
    session = access.session_to_keep(request, session_id)
    if request.method == "POST":
        evenings.reopen(session)
        messages.success(request, gettext("The evening is open again."))
    return redirect("session_summary", session_id)
