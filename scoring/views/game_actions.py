"""Changes to a whole game: undo, adjustments, rules, its end, the rematch and deletion."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from scoring import access
from scoring.display.log import lines_of
from scoring.forms.base import EntryForm
from scoring.forms.game_actions import AdjustmentForm, EndForm, ReopenForm, UndoForm
from scoring.forms.rules import RulesForm
from scoring.forms.tables import DateForm
from scoring.ledger import dates, games, tables
from scoring.reading.book import book_of
from scoring.reading.receipts import dropped_entries
from scoring.views.outbox import View, begin, may_have_waited
from scoring.views.pages import game_page, go_to, shows_and_writes
from scoring.views.submitting import say_what_changed, submit
from scoring.words import log
from scoring.words.language import gettext


def form_view(form_class: type[EntryForm], template: str) -> View:
    """Shows a form on a page of its own, stores its entry, and leads back to the game."""

    @shows_and_writes
    @may_have_waited
    def view(request: HttpRequest, game_id: str) -> HttpResponse:
        game = access.game_to_keep(request, game_id)
        outcome = submit(request, game, form_class)
        if outcome.saved:
            say_what_changed(request, outcome)
            return go_to(request, game.get_absolute_url())
        context = {"form": outcome.form, "changes": outcome.changes}
        return game_page(request, template, outcome.book, context, outcome.status)

    return view


undo = form_view(UndoForm, "games/undo.html")
adjust = form_view(AdjustmentForm, "games/adjust.html")
change_rules = form_view(RulesForm, "games/change_rules.html")
end = form_view(EndForm, "games/end.html")
reopen = require_POST(form_view(ReopenForm, "games/end.html"))


@require_safe
def more(request: HttpRequest, game_id: str) -> HttpResponse:
    return game_page(request, "games/more.html", book_of(access.game_to_keep(request, game_id)), {})


@require_safe
def changes(request: HttpRequest, game_id: str) -> HttpResponse:
    book = book_of(access.game_to_keep(request, game_id))
    dropped = [log.latest_change(sheet, names) for sheet, names in dropped_entries(book)]
    return game_page(request, "games/log.html", book, {"lines": lines_of(book), "dropped": dropped})


@shows_and_writes
def date(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.game_to_keep(request, game_id)
    day = game.table.local(game.session.started_at).date()
    form = DateForm(request.POST if request.method == "POST" else None, initial={"date": day})
    if form.is_valid():
        try:
            dates.move_game(game, form.cleaned_data["date"])
        except tables.Refused as refused:
            form.add_error("date", str(refused))
        else:
            messages.success(request, gettext("Your changes are saved."))
            return redirect("summary", game_id)
    context = {"form": form}
    return game_page(
        request, "games/date.html", book_of(game), context, 422 if form.errors else 200
    )


@require_POST
def rematch(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.game_to_keep(request, game_id)
    if game.table.is_demo:
        return redirect("new_game")
    return begin(request, game.table, rematch_of=game)


@require_POST
def delete(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.game_to_keep(request, game_id, even_deleted=True, even_past=True)
    games.set_deleted(game, True)
    messages.success(request, gettext("The game was deleted. You can restore it here."))
    return redirect(f"{reverse('history')}?deleted=on&table={game.table.public_id}")


@require_POST
def restore(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.game_to_keep(request, game_id, even_deleted=True, even_past=True)
    games.set_deleted(game, False)
    messages.success(request, gettext("The game was restored."))
    return redirect(game)
