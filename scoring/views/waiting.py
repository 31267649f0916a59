"""Answering a phone's outbox and its poll: with the game's state, and the parts that are stored."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from scoring import access
from scoring.display.phone import state_of
from scoring.display.questions import sides_of
from scoring.display.scoreboard import last_round_of
from scoring.display.summaries import GameSummary
from scoring.forms.posts import posts_behind, to_send_again
from scoring.forms.runs import Question, Run
from scoring.ledger import games, receipts, tables
from scoring.ledger.tickets import token_of
from scoring.models import Game, Table
from scoring.reading.book import Book, book_of
from scoring.reading.receipts import game_begun_by
from scoring.views.pages import Context, game_page, wants_part
from scoring.views.writes import submit_run

View = Callable[..., HttpResponse]


def is_from_the_outbox(request: HttpRequest) -> bool:
    return request.method == "POST" and "waiting" in request.GET


def may_have_waited(view: View) -> View:
    """For the view of a form in `posts.FORMS`. From an outbox it comes with those behind it."""

    @wraps(view)
    def taking_runs(request: HttpRequest, game_id: str, **more: int) -> HttpResponse:
        if not is_from_the_outbox(request):
            return view(request, game_id, **more)
        return _answer(request, submit_run(request, access.game_to_keep(request, game_id)))

    return taking_runs


def begin(request: HttpRequest, table: Table, start: Callable[[], Game]) -> HttpResponse:
    """Start or join a game once, and store what has waited for it."""
    token = token_of(request)
    with tables.locked(table):
        game = game_begun_by(table, token)
        if game is None:
            game = start()
            receipts.keep_beginning(game, token)
    if not is_from_the_outbox(request):
        return redirect(game)
    if game.deleted:
        return only(request, {"answered": [token], "began": game.public_id})
    with games.writing(game) as book:
        run = Run(book, posts_behind(request.POST, game)).store()
    return _answer(request, run, began=token)


@require_safe
def news(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.game_to_keep(request, game_id)
    if request.GET.get("version") == game.version:
        return HttpResponse(status=204)
    return tell(request, book_of(game), {})


def tell(
    request: HttpRequest, book: Book, answer: dict[str, Any], more: Context | None = None
) -> HttpResponse:
    context = stored_parts(book) | {
        "game": book.game,
        "table": book.game.table,
        "summary": GameSummary(book),
        "answer": answer if "game" in answer else answer | {"game": state_of(book)},
        "is_an_answer": True,
    }
    return render(request, "games/answer.html", context | (more or {}))


def stored_parts(book: Book) -> Context:
    last_round = None if book.sheet.rules.for_chips else last_round_of(book)
    return {"last_round": last_round, "seen": book.log[-1].id}


def ask(request: HttpRequest, run: Run) -> HttpResponse:
    """The question as a page of its own, whose form carries the posts."""
    context = _question(run) | {
        "action": run.waiting[0].path + "?waiting" * (len(run.waiting) > 1),
        "again": to_send_again(run.waiting, run.book.game),
    }
    return game_page(request, "games/question.html#question", run.book, context, 409)


def _answer(request: HttpRequest, run: Run, began: str = "") -> HttpResponse:
    book, held_up = run.book, run.held_up
    if not wants_part(request):
        return ask(request, run) if held_up else redirect(book.game)
    answer: dict[str, Any] = {"answered": run.answered}
    if began:
        answer = {"answered": [began, *run.answered], "began": book.game.public_id}
    if held_up is None:
        return tell(request, book, answer)
    # What still waits is pencilled onto the game as its keeper last saw it.
    answer["game"] = state_of(book.as_of(run.base)) | {"version": ""}
    answer["question"] = held_up.key
    is_showing = request.POST.get("question") == held_up.key
    response = tell(request, book, answer, {} if is_showing else _question(run))
    response.status_code = 409 if isinstance(held_up, Question) else 422
    return response


def _question(run: Run) -> Context:
    held_up = run.held_up
    if isinstance(held_up, Question):
        return {"question": held_up, "sides": sides_of(held_up.merge, held_up.mine.names)}
    return {"question": held_up, "behind": len(run.waiting) - 1}


def only(request: HttpRequest, answer: dict[str, Any]) -> HttpResponse:
    """An answer with nothing to draw."""
    return render(request, "games/answer.html#data", {"answer": answer})
