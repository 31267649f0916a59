"""The leaderboard, its picture, the records, past champions, and how a table's seasons go."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from scoring import access
from scoring.display import pictures
from scoring.display.club_records import record_cards
from scoring.display.leaderboard import Leaderboard, past_champions
from scoring.forms.filters import SeasonChoiceForm
from scoring.forms.tables import SeasonForm
from scoring.ledger import tables
from scoring.models import Table
from scoring.reading.history import regulars
from scoring.reading.names import lookalikes
from scoring.views.pages import Context, page, shows_and_writes, url_at
from scoring.views.pictures import drawn, to_send
from scoring.words.language import gettext


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    table = access.current_table_to_read(request)
    if table is None:
        return page(request, "club/leaderboard.html", None, {})
    choice = SeasonChoiceForm(request.GET, table)
    context: Context = {"choice": choice, "lookalikes": lookalikes(regulars(table))}
    if choice.is_valid():
        context["board"] = _board(choice)
    return page(request, "club/leaderboard.html#shown", table, context, _status(choice))


@require_safe
def records(request: HttpRequest) -> HttpResponse:
    choice = SeasonChoiceForm(request.GET, _table(request))
    cards = record_cards(choice.table, choice.period()) if choice.is_valid() else []
    context = {"choice": choice, "records": cards}
    return page(request, "club/records.html#shown", choice.table, context, _status(choice))


@require_safe
def champions(request: HttpRequest) -> HttpResponse:
    table = _table(request)
    return page(request, "club/champions.html", table, {"champions": past_champions(table)})


@require_safe
def picture(request: HttpRequest) -> HttpResponse:
    return drawn(request, _picture(request)[1])


@require_safe
def send(request: HttpRequest) -> HttpResponse:
    table, made = _picture(request)
    return page(request, "pictures/send.html#panel", table, to_send(request, made, made.as_text()))


@shows_and_writes
def settings(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access.table_to_keep(request, table_id)
    initial = {name: getattr(table, name) for name in SeasonForm.base_fields}
    form = SeasonForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        tables.describe(table, **form.cleaned_data)
        messages.success(request, gettext("Your changes are saved."))
        return redirect(url_at(table, "leaderboard"))
    return page(request, "club/seasons.html", table, {"form": form}, 422 if form.errors else 200)


def _table(request: HttpRequest) -> Table:
    if table := access.current_table_to_read(request):
        return table
    raise Http404


def _board(choice: SeasonChoiceForm) -> Leaderboard:
    asked = choice.cleaned_data["by"]
    return Leaderboard(choice.table, choice.period(), asked, choice.is_finished_season())


def _picture(request: HttpRequest) -> tuple[Table, pictures.Picture]:
    choice = SeasonChoiceForm(request.GET, _table(request))
    if not choice.is_valid():
        raise Http404
    return choice.table, pictures.of_leaderboard(_board(choice), choice.name())


def _status(choice: SeasonChoiceForm) -> int:
    return 422 if choice.errors else 200
