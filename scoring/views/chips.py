"""Stacks, top-ups and settling up, for a game and for a session."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from scoring import access
from scoring.display.settling import session_settlements
from scoring.forms.base import EntryForm
from scoring.forms.chips import PaidForm, SessionPaidForm, StakesForm, TopUpForm
from scoring.ledger import payments
from scoring.ledger.tables import Refused
from scoring.ledger.tickets import token_of
from scoring.reading.debts import settled_elsewhere
from scoring.reading.history import latest_game
from scoring.rules.entries import Left
from scoring.views.pages import game_page, go_to, page, shows_and_writes
from scoring.views.writes import submit


@require_safe
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    return _chips_page(request, game_id, StakesForm)


@require_POST
def stakes(request: HttpRequest, game_id: str) -> HttpResponse:
    return _chips_page(request, game_id, StakesForm)


@require_POST
def top_up(request: HttpRequest, game_id: str) -> HttpResponse:
    return _chips_page(request, game_id, TopUpForm)


@require_POST
def paid(request: HttpRequest, game_id: str) -> HttpResponse:
    return _chips_page(request, game_id, PaidForm)


@shows_and_writes
def settle(request: HttpRequest, session_id: str) -> HttpResponse:
    session, refusal, status = access.session_to_keep(request, session_id), "", 200
    if request.method == "POST":
        form, token = SessionPaidForm(request.POST), token_of(request)
        refusal, status = "That is not one of the payments. Nothing was marked.", 422
        if form.is_valid() and token:
            try:
                payments.mark_paid(session, *form.payment(), token)
                return redirect("settle", session_id)
            except Refused as refused:
                refusal, status = str(refused), 409
    context = {
        "session": session,
        "settlements": session_settlements(session),
        "elsewhere": settled_elsewhere(session),
        "latest": latest_game(session),
        "refusal": refusal,
    }
    return page(request, "sessions/settle.html", session.table, context, status)


@require_POST
def take_back(request: HttpRequest, session_id: str) -> HttpResponse:
    payments.take_back(access.session_to_keep(request, session_id), token_of(request))
    return redirect("settle", session_id)


def _chips_page(request: HttpRequest, game_id: str, form_class: type[EntryForm]) -> HttpResponse:
    game = access.game_to_keep(request, game_id)
    if game.currency != "chips":
        raise Http404
    outcome = submit(request, game, form_class)
    book, form = outcome.book, outcome.form
    if outcome.saved and form_class is PaidForm and "in_session" in request.POST:
        return go_to(request, reverse("settle", args=[game.session.public_id]))
    if outcome.saved:
        return go_to(
            request, reverse("chips" if form_class is PaidForm else "game", args=[game_id])
        )
    context = {
        "form": form,
        "changes": outcome.changes,
        "someone_left": isinstance(book.log[-1].entry, Left) and not game.settles_in_id,
        "stakes": form if isinstance(form, StakesForm) else StakesForm(None, book),
        "top_up": form if isinstance(form, TopUpForm) else TopUpForm(None, book),
    }
    return game_page(request, "games/chips.html", book, context, outcome.status)
