"""The table page as the server draws it, and a round as its form posts it."""

from collections.abc import Sequence
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from scoring import access
from scoring.display.board import Board, board_of
from scoring.display.phone import pencil_of, state_of
from scoring.display.scoreboard import heading_of, places_of
from scoring.display.standings import explained
from scoring.forms.new_game import NewGameForm
from scoring.forms.rounds import RoundForm
from scoring.forms.rules import BlankRulesForm
from scoring.forms.waiting_posts import Question, Run
from scoring.ledger.tickets import keeper_of, mark_of, new_token
from scoring.reading.book import Book, book_of
from scoring.reading.history import is_over, newer_game_in_play
from scoring.rules.facts import Facts, as_asked
from scoring.rules.faults import Fault
from scoring.rules.result import result_of
from scoring.rules.ruleset import PRESETS
from scoring.rules.sheet import Round
from scoring.views.new_game import form_context
from scoring.views.outbox import ask, may_have_waited, stored_parts, tell
from scoring.views.pages import Context, game_page, wants_part
from scoring.views.submitting import submit_run
from scoring.words import results, rulebook
from scoring.words.table_page import what_to_deal, word

# Names the undo whose taps were cleared from the form, so that they stay away.
CLEARED_COOKIE = "commit_cleared"


@require_safe
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    book = book_of(access.game_to_keep(request, game_id))
    latest, deal = book.log[-1].id, book.sheet.next_deal
    cleared = "blank" in request.GET or request.COOKIES.get(CLEARED_COOKIE) == latest
    undone = None if cleared else book.undone_facts()
    board = board_of(book, deal, as_asked(undone or Facts(), deal.rules))
    if undone:
        status = board.status._replace(detail=word("undone", number=deal.number))
        board = replace(board, status=status)
    response = draw(request, book, board)
    if "blank" in request.GET:
        response.set_cookie(CLEARED_COOKIE, latest, httponly=True, samesite="Lax")
    # Over plain HTTP there is no service worker, and Back can show only a page that was stored.
    response["Cache-Control"] = "private, no-cache"
    return response


@require_POST
@may_have_waited
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    run = submit_run(request, access.game_to_keep(request, game_id))
    if run.held_up:
        return draw_held_up(request, run)
    if wants_part(request):
        return tell(request, run.book, {})
    return redirect(run.book.game)


def draw_held_up(request: HttpRequest, run: Run) -> HttpResponse:
    """For a browser with no script: the taps again with what is wrong, or else the question."""
    form = None if isinstance(run.held_up, Question) or not run.held_up else run.held_up.form
    if not isinstance(form, RoundForm) or "then" in request.POST:
        return ask(request, run)
    sheet = run.book.sheet
    has_moved_on = form.sheet.next_deal != sheet.next_deal or (result_of(sheet) and not form.old)
    return draw_form(request, form, form.problems(), 409 if has_moved_on else 422)


def draw_form(
    request: HttpRequest, form: RoundForm, faults: Sequence[Fault] = (), status: int = 200
) -> HttpResponse:
    board = board_of(form.book, form.deal, form.facts, faults, form.old)
    return draw(request, form.book, board, form.old, status)


def draw(
    request: HttpRequest, book: Book, board: Board, old: Round | None = None, status: int = 200
) -> HttpResponse:
    """`old` is the round that is being corrected."""
    is_posted = request.method == "POST"
    token, seconds = pencil_of(book)
    is_elsewhere = seconds and keeper_of(token) not in ("", mark_of(request))
    context = page_context(request, book, board) | stored_parts(book)
    context |= {
        "evening_is_over": is_over(book.game.session),
        "is_over": result_of(book.sheet) and not (old or is_posted),
        "follows": is_elsewhere and not (old or is_posted or request.GET),
        "newer": newer_game_in_play(book.game),
        # A page that answers a plain form holds taps that the phone's outbox knows nothing of.
        "state": None if is_posted else state_of(book),
    }
    if old:
        context |= _correcting(request, book, board, old)
    return game_page(request, "games/table.html#board", book, context, status)


def page_context(request: HttpRequest, book: Book, board: Board) -> Context:
    sheet = book.sheet
    return {
        "board": board,
        "heading": heading_of(sheet),
        "stakes": rulebook.stakes_in_brief(sheet),
        "what_to_deal": what_to_deal(sheet.next_deal),
        "absent": [place for place in places_of(book).values() if place.absence],
        "notes": list(results.warnings(sheet, book.names)),
        "token": new_token(request),
        "rules_form": BlankRulesForm(),
        "new_game": form_context(NewGameForm(None, [], []), []),
        "presets": PRESETS,
    }


def _correcting(request: HttpRequest, book: Book, board: Board, old: Round) -> Context:
    return {
        "old": explained(old, book.names),
        "heading": word("correct_round", number=old.number),
        "dealt": [
            {"seat": seat, "name": book.names[seat], "is_in": seat in board.deal.seats}
            for seat in book.sheet.seating.order
        ],
        "ante": request.POST.get("ante", board.deal.rules.ante),
    }
