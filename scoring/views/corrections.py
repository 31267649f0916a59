"""An old round: showing why it scored as it did, correcting it and striking it."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from scoring import access
from scoring.display.board import board_of
from scoring.forms.rounds import CorrectionForm, StrikeForm
from scoring.reading.book import Book, book_of
from scoring.rules.sheet import Round
from scoring.views.outbox import may_have_waited
from scoring.views.pages import game_page, go_to, shows_and_writes
from scoring.views.submitting import say_what_changed, submit, submit_run
from scoring.views.table_page import draw, draw_form, draw_held_up


@shows_and_writes
@may_have_waited
def correct(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game = access.game_to_keep(request, game_id)
    if request.method != "POST":
        book = book_of(game)
        old = _round(book, number)
        return draw(request, book, board_of(book, old.deal, old.facts, old=old), old)
    run = submit_run(request, game)
    if run.held_up:
        _was_ever_played(run.book, number)
        return draw_held_up(request, run)
    say_what_changed(request, run)
    return go_to(request, game.get_absolute_url())


@require_POST
def preview(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    """With no script, the form again for other players. It must not vouch for later changes."""
    book = book_of(access.game_to_keep(request, game_id))
    book = book.as_of(book.number_of(request.POST.get("seen", "")) or len(book.log))
    return draw_form(request, CorrectionForm(request.POST, book, _round(book, number)))


@require_POST
@may_have_waited
def strike(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game = access.game_to_keep(request, game_id)
    outcome = submit(request, game, partial(StrikeForm, number=number))
    if outcome.saved:
        say_what_changed(request, outcome)
        return go_to(request, game.get_absolute_url())
    _was_ever_played(outcome.book, number)
    context = {"form": outcome.form, "changes": outcome.changes}
    return game_page(request, "games/not_saved.html", outcome.book, context, outcome.status)


def _round(book: Book, number: int) -> Round:
    if found := book.sheet.round(number):
        return found
    raise Http404


def _was_ever_played(book: Book, number: int) -> None:
    """A post about a round that was undone meanwhile gets a 409, not a 404."""
    if not any(sheet.round(number) for sheet in book.sheets):
        raise Http404
