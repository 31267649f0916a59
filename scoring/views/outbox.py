"""Answering a phone's outbox and its poll: with the game's state, and the parts that are stored."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from scoring import access
from scoring.display.merge_question import sides_of
from scoring.display.phone import state_of
from scoring.display.scoreboard import last_round_of
from scoring.display.standings import latest_rows
from scoring.display.summaries import GameSummary
from scoring.forms import game_starts
from scoring.forms.posts import Post, posts_behind, to_send_again
from scoring.forms.waiting_posts import Question, Refusal, Run
from scoring.ledger import games
from scoring.ledger.tables import Refused
from scoring.models import Game, Table
from scoring.reading.book import Book, book_of
from scoring.rules.entries import Recorded
from scoring.views.pages import Context, game_page, wants_part
from scoring.views.submitting import submit_run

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


def begin(request: HttpRequest, table: Table, rematch_of: Game | None = None) -> HttpResponse:
    """Start or join a game, and store what has waited for it."""
    post = Post(request.path, request.POST)
    game, token = game_starts.begin(post, table, rematch_of), post.ticket.token
    if isinstance(game, Refusal):
        if not is_from_the_outbox(request):
            raise Refused(game.reason)
        context: Context = {"answer": {"answered": [], "question": game.key}}
        if request.POST.get("question") != game.key:
            behind = len(request.POST.getlist("then"))
            context |= {"question": game, "behind": behind, "begins": True}
        return render(request, "games/answer.html", context, status=422)
    if not is_from_the_outbox(request):
        return redirect(game)
    if game.deleted:
        return only(request, {"answered": [token], "began": game.public_id})
    with games.writing(game) as book:
        run = Run(book, posts_behind(request.POST, game)).store()
    return _answer(request, run, began=token)


@require_safe
def news(request: HttpRequest, game_id: str) -> HttpResponse:
    if access.keeps_game_at(request, game_id, request.GET.get("version", "")):
        return HttpResponse(status=204)
    return tell(request, book_of(access.game_to_keep(request, game_id)), {})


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
        return tell(request, book, answer, _new_rows(run, request.POST.get("version")))
    # What still waits is pencilled onto the game as its keeper last saw it.
    answer["game"] = state_of(book.as_of(run.base)) | {"version": ""}
    answer["question"] = held_up.key
    is_showing = request.POST.get("question") == held_up.key
    response = tell(request, book, answer, {} if is_showing else _question(run))
    response.status_code = 409 if isinstance(held_up, Question) else 422
    return response


def _new_rows(run: Run, drawn: str | None) -> Context:
    """Most saves only add a round to the sheet that the phone shows, so no more is drawn."""
    book = run.book
    added = [row.entry for row in book.log[run.length_before :]]
    are_rounds = all(isinstance(entry, Recorded) for entry in added)
    has_sheet = book.sheets[run.length_before - 1].rounds_dealt
    if drawn != run.version_before or not (are_rounds and has_sheet) or book.game.finished:
        return {}
    return {"drawn": drawn, "new_rows": latest_rows(book.sheet, len(added)) if added else []}


def _question(run: Run) -> Context:
    held_up = run.held_up
    if isinstance(held_up, Question):
        return {"question": held_up, "sides": sides_of(held_up.merge, held_up.mine.names)}
    return {"question": held_up, "behind": len(run.waiting) - 1}


def only(request: HttpRequest, answer: dict[str, Any]) -> HttpResponse:
    """An answer with nothing to draw."""
    return render(request, "games/answer.html", {"answer": answer})
