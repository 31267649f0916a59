"""A game's chips: stacks, the chip value and top-ups."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from scoring import access
from scoring.forms.base import EntryForm
from scoring.forms.chips import StakesForm, TopUpForm
from scoring.reading.history import is_over
from scoring.reading.sittings import evenings_of
from scoring.views.pages import game_page, go_to
from scoring.views.submitting import Submission, say_what_changed, submit


@require_safe
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    return _chips_page(request, game_id, StakesForm)


@require_POST
def stakes(request: HttpRequest, game_id: str) -> HttpResponse:
    return _chips_page(request, game_id, StakesForm)


@require_POST
def top_up(request: HttpRequest, game_id: str) -> HttpResponse:
    return _chips_page(request, game_id, TopUpForm)


def _chips_page(request: HttpRequest, game_id: str, form_class: type[EntryForm]) -> HttpResponse:
    game = access.game_to_keep(request, game_id)
    if game.currency != "chips":
        raise Http404
    outcome = submit(request, game, form_class)
    if outcome.saved:
        say_what_changed(request, outcome)
        return go_to(request, game.get_absolute_url())
    return draw(request, outcome)


def draw(request: HttpRequest, outcome: Submission[EntryForm]) -> HttpResponse:
    book, form = outcome.book, outcome.form
    context = {
        "form": form,
        "changes": outcome.changes,
        "finished_evenings": [one for one in evenings_of(book.game) if is_over(one)],
        "has_stacks": bool(book.sheet.stakes.stack),
        "stakes": form if isinstance(form, StakesForm) else StakesForm(None, book),
        "top_up": form if isinstance(form, TopUpForm) else TopUpForm(None, book),
    }
    return game_page(request, "games/chips.html", book, context, outcome.status)
