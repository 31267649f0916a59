"""Settle up: the page, and marking its payments paid or taking them back."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reswap, retarget

from scoring import access
from scoring.display import settling
from scoring.forms.payments import PaidEntryForm, SessionPaidForm, TreasurerForm, UnitForm
from scoring.ledger import evenings, payments
from scoring.ledger.tables import Refused
from scoring.ledger.tickets import token_of
from scoring.models import Session, Table
from scoring.reading import tab
from scoring.reading.history import game_named, latest_game
from scoring.reading.units import Unit, is_one_unit
from scoring.rules.settling import Payment
from scoring.views.pages import Context, is_ours, page, shows_and_writes, wants_part
from scoring.words.language import gettext


@require_safe
def show(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access.table_to_read(request, table_id)
    context = _context(request, table, tab.latest_evening(table), request.get_full_path())
    return page(request, "sessions/settle.html", table, context)


@shows_and_writes
def settle(request: HttpRequest, session_id: str) -> HttpResponse:
    if request.method != "POST":
        session = access.session_to_read(request, session_id)
        context = _context(request, session.table, session, request.get_full_path())
        return page(request, "sessions/settle.html", session.table, context)
    return mark_one(request, session_id, payments.pay_as_listed, SessionPaidForm(request.POST))


def mark_one(
    request: HttpRequest,
    session_id: str,
    mark: Callable[[Session, Unit, Payment, int, str], None],
    form: SessionPaidForm,
) -> HttpResponse:
    session, token = access.session_to_keep(request, session_id), token_of(request)
    if not (form.is_valid() and token):
        return not_a_payment(request, session)
    try:
        mark(session, form.unit(), form.payment(), form.cleaned_data["pair_paid"], token)
    except Refused as refused:
        return _again(request, session, str(refused), 409)
    return _its_row(request, session, token)


@require_POST
def tonight_paid(request: HttpRequest, session_id: str) -> HttpResponse:
    return mark_together(request, session_id, payments.pay_tonight)


@require_POST
def earlier_paid(request: HttpRequest, session_id: str) -> HttpResponse:
    return mark_together(request, session_id, payments.clear_before)


@require_POST
def not_paid(request: HttpRequest, session_id: str) -> HttpResponse:
    session = access.session_to_keep(request, session_id)
    entry = PaidEntryForm(request.POST)
    if entry.is_valid():
        named = entry.cleaned_data
        payments.take_back_entry(session.table, named["game"], named["payment"])
    else:
        payments.take_back(session, token_of(request, "payment"))
    if not wants_part(request):
        messages.success(request, gettext("It is no longer marked paid."))
    return _its_row(request, session, "")


@require_POST
def who_is_here(request: HttpRequest, session_id: str) -> HttpResponse:
    session = access.session_to_keep(request, session_id)
    players = {str(pk): pk for pk in session.table.players.values_list("pk", flat=True)}
    here, asked = (
        [players[one] for one in request.POST.getlist(name) if one in players]
        for name in ("here", "asked")
    )
    evenings.say_who_is_here(session, here, asked)
    return redirect(then(request, session))


@require_POST
def treasurer(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access.table_to_keep(request, table_id)
    form = TreasurerForm(request.POST, table)
    if not form.is_valid():
        raise Refused(form.first_error())
    evenings.choose_treasurer(table, form.players.get(form.cleaned_data["treasurer"]))
    path = request.POST.get("then", "")
    return redirect(path if is_ours(path) else reverse("tab", args=[table_id]))


def then(request: HttpRequest, session: Session) -> str:
    """The page that the form was on, if that is one of ours."""
    path = request.POST.get("then") or request.GET.get("then", "")
    return path if is_ours(path) else reverse("settle", args=[session.public_id])


def not_a_payment(request: HttpRequest, session: Session) -> HttpResponse:
    refusal = gettext("That is not one of the payments. Nothing was marked.")
    return _again(request, session, refusal, 422)


def mark_together(
    request: HttpRequest, session_id: str, mark: Callable[[Session, Unit, str, str], None]
) -> HttpResponse:
    session = access.session_to_keep(request, session_id)
    form, token = UnitForm(request.POST), token_of(request)
    if not (form.is_valid() and token):
        return not_a_payment(request, session)
    try:
        mark(session, form.unit(), form.state(), token)
    except Refused as refused:
        return _again(request, session, str(refused), 409)
    return _again(request, session) if wants_part(request) else redirect(then(request, session))


def _its_row(request: HttpRequest, session: Session, token: str) -> HttpResponse:
    """The row of the payment with this token, or with none, of the debt that is open again."""
    if not wants_part(request):
        return redirect(then(request, session))
    context, form = _context_of_the_form(request, session), UnitForm(request.POST)
    pair = request.POST.get("payer"), request.POST.get("receiver")
    for settlement in context["settlements"]:
        if form.is_valid() and is_one_unit(form.unit(), settlement.account.unit):
            rows = [
                row for row in settlement.rows if (str(row.payer.pk), str(row.receiver.pk)) == pair
            ]
            own = [row for row in rows if row.fields.get("payment", "") == token]
            # If the two had another row, that may have changed too.
            if own and (token or len(rows) == 1):
                context |= {
                    "settlement": settlement,
                    "row": own[0],
                    "keeps": True,
                    "table": session.table,
                }
                return render(request, "parts/settlement.html#marked", context)
    return _again(request, session)


def _again(
    request: HttpRequest, session: Session, refusal: str = "", status: int = 200
) -> HttpResponse:
    context = _context_of_the_form(request, session) | {"refusal": refusal}
    response = page(request, "sessions/settle.html#settlements", session.table, context, status)
    return reswap(retarget(response, "#settlements"), "outerHTML")


def _context_of_the_form(request: HttpRequest, session: Session) -> Context:
    """The page that it was on may show an older evening's chips beside the tab."""
    address = then(request, session)
    own = reverse("settle", args=[session.public_id])
    if not urlsplit(address).path.endswith(("/settle/", "/tab/")):
        address = own
    named = urlsplit(address).path.split("/")[2]
    shown = session.table.sessions.filter(public_id=named).first() or session
    return _context(request, session.table, shown, address)


def _context(request: HttpRequest, table: Table, session: Session | None, address: str) -> Context:
    path, query = urlsplit(address).path, QueryDict(urlsplit(address).query)
    whose = tab.player_numbered(table, query.get("for", ""))
    # Reached from a game, it is one of that game's pages, with its menu and the way back to it.
    game = game_named(table, query.get("game", "")) if access.keeps(request, table) else None
    came_from = {"game": game.public_id} if game else {}
    settlements = settling.settlements_at(session, whose) if session else []
    return {
        "settlements": settlements,
        "whose": whose,
        "game": game,
        "game_url": game and game.get_absolute_url(),
        "here": _address(path, {**came_from, "for": str(whose.pk)} if whose else came_from),
        "everyone": _address(path, came_from),
        "latest": lambda: session and latest_game(session),
        "could_pay": lambda: settling.who_could_pay(settlements),
        "treasurer_form": lambda: TreasurerForm(None, table),
    }


def _address(path: str, query: dict[str, str]) -> str:
    return f"{path}?{urlencode(query)}" if query else path
