"""Starting a game."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from scoring import access
from scoring.display.new_game import choices_for
from scoring.forms.new_game import NewGameForm
from scoring.ledger import games, tables
from scoring.ledger.tickets import founder_of, token_of
from scoring.models import Table
from scoring.reading.book import book_of
from scoring.reading.history import game_offered_again, regulars
from scoring.views.pages import go_to, page, shows_and_writes


@shows_and_writes
def start(request: HttpRequest) -> HttpResponse:
    table = access.table_to_play_at(request)
    form = _form(request.POST if request.method == "POST" else None, table)
    if not form.is_valid():
        return _draw(request, form, table, checked=True, status=422 if form.is_bound else 200)
    table = table or tables.create(founder_of(request))
    if not table.time_zone and form.cleaned_data["time_zone"]:
        tables.describe(table, time_zone=form.cleaned_data["time_zone"])
    try:
        game = games.start(table, form.opening(), form.cleaned_data["players"], token_of(request))
    except tables.Refused as refused:
        form.add_error(None, str(refused))
        return access.remember(_draw(request, form, table, checked=True, status=409), table)
    return access.remember(go_to(request, game.get_absolute_url()), table)


@require_POST
def line_up(request: HttpRequest) -> HttpResponse:
    """The form again with the names so far as possible dealers, and one more if it was tapped."""
    table, data = access.table_to_play_at(request), request.POST.copy()
    if same := data.get("same"):
        data["players"] = same
    if added := data.get("add"):
        data["players"] = ", ".join(filter(None, [data.get("players", "").strip(", \r\n"), added]))
    return _draw(request, _form(data, table), table, checked=False, part="#dealers")


def _form(data: QueryDict | None, table: Table | None) -> NewGameForm:
    last = game_offered_again(table, data.get("last", "") if data else "") if table else None
    return NewGameForm(data, book_of(last) if last else None)


def _draw(
    request: HttpRequest,
    form: NewGameForm,
    table: Table | None,
    *,
    checked: bool,
    part: str = "",
    status: int = 200,
) -> HttpResponse:
    if not checked:
        form.errors.clear()
    context = {
        "form": form,
        "regulars": regulars(table) if table else [],
        "dealers": form.dealers(),
        **choices_for(form.bases),
    }
    return page(request, f"games/new.html{part}", table, context, status)
