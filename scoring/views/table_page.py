"""The table page: showing it, recording and previewing a round, and polling for changes."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reswap, retarget

from scoring import access
from scoring.display.board import Board, Status, board_of, is_blank
from scoring.display.headers import header_of
from scoring.forms.rounds import CorrectionForm, RoundForm
from scoring.ledger.tickets import Ticket, ticket_of
from scoring.reading.book import Book, book_of
from scoring.reading.history import newer_game_in_play
from scoring.rules.facts import Facts, as_asked
from scoring.rules.result import result_of
from scoring.views.pages import Context, game_page, wants_part
from scoring.views.writes import changes_since, is_overtaken, submit
from scoring.words.rulebook import how_deals_differ

OVERTAKEN = Status("Changed on another phone", "Your taps are kept. Tap Review to compare.", True)


@require_safe
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    book = book_of(access.game_to_keep(request, game_id))
    return _next_round(request, book, with_undone_taps="blank" not in request.GET)


@require_POST
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    outcome = submit(request, access.game_to_keep(request, game_id), RoundForm)
    book, form = outcome.book, outcome.form
    if outcome.saved:
        return (
            _next_round(request, book, saved=True) if wants_part(request) else redirect(book.game)
        )
    if outcome.status == 409:
        return _review(request, form, outcome.changes, 409)
    return _draw(request, book, board_of(book, form.deal, form.facts, form.problems()), status=422)


@require_POST
def preview(request: HttpRequest, game_id: str) -> HttpResponse:
    """Scores the taps so far. It also brings the page up to date without touching them."""
    book = book_of(access.game_to_keep(request, game_id))
    form, ticket = RoundForm(request.POST, book), ticket_of(request)
    overtaken = bool(ticket.seen) and is_overtaken(form, ticket)
    if "review" in request.POST or (overtaken and not wants_part(request)):
        return _review(request, form, changes_since(book, ticket), 200)
    if overtaken:
        return _preview_overtaken(request, form, ticket)
    return _draw(
        request, book, board_of(book, form.deal, form.facts), _news(request, book), "preview"
    )


@require_safe
def poll(request: HttpRequest, game_id: str) -> HttpResponse:
    return poll_answer(request, access.game_version(request, game_id))


def poll_answer(request: HttpRequest, version: str) -> HttpResponse:
    if request.GET.get("version") == version:
        return HttpResponse(status=204)
    return HttpResponse(version, content_type="text/plain")


def _next_round(
    request: HttpRequest, book: Book, *, with_undone_taps: bool = True, saved: bool = False
) -> HttpResponse:
    if result_of(book.sheet):
        return _draw(request, book, None, {"saved": saved})
    undone, deal = book.undone_facts() if with_undone_taps else None, book.sheet.next_deal
    board = board_of(book, deal, as_asked(undone or Facts(), deal.rules))
    return _draw(request, book, board, {"undone": undone, "saved": saved})


def _review(request: HttpRequest, form: RoundForm, changes: list[str], status: int) -> HttpResponse:
    """What changed, beside the keeper's own taps and the ways to go on."""
    book, ticket = form.book, ticket_of(request)
    meant = form.meant_round()
    if rival := book.sheet.round(meant):
        # The taps were made for that round's players and rules, which may have changed since.
        form = CorrectionForm(request.POST, book, rival)
    review = {
        "changes": changes,
        "meant": meant,
        "meant_seen": ticket.seen,
        "rival": rival,
        "next_deal_differs": rival
        and how_deals_differ(rival.deal, book.sheet.next_deal, book.names),
    }
    board = replace(
        board_of(book, form.deal, form.facts),
        status=Status("Not saved", "Your taps are kept. Choose what to do with them.", True),
    )
    return _draw(request, book, board, {"review": review}, status=status)


def _preview_overtaken(request: HttpRequest, form: RoundForm, ticket: Ticket) -> HttpResponse:
    """The page's round is no longer the next one. Move on if that costs no tap."""
    book, seen = form.book, form.book.number_of(ticket.seen)
    if is_blank(form.facts, form.deal.rules) or (seen and form.facts == book.undone_facts(seen)):
        return reswap(retarget(_next_round(request, book), "#board"), "outerHTML")
    drawn_for = book.sheets[seen - 1].next_deal if seen else form.deal
    board = replace(board_of(book, drawn_for, Facts()), status=OVERTAKEN)
    return _draw(request, book, board, _news(request, book) | {"overtaken": True}, "preview")


def _news(request: HttpRequest, book: Book) -> Context:
    return {"has_news": request.POST.get("version") != book.game.version}


def _draw(
    request: HttpRequest,
    book: Book,
    board: Board | None,
    context: Context | None = None,
    part: str = "board",
    status: int = 200,
) -> HttpResponse:
    last, context = book.sheet.last_round, context or {}
    about: Context = {
        "board": board,
        "header": header_of(book.sheet, book.names),
        # Tells a draft whether the round before it is still the same one.
        "after": book.log[last.entry_number - 1 if last else 0].id,
    }
    # Not after a save, which made this game the newest, nor for a preview that only scores taps.
    if not context.get("saved") and context.get("has_news", True):
        about["newer"] = newer_game_in_play(book.game)
    return game_page(request, f"games/table.html#{part}", book, about | context, status)
