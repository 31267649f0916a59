"""The history."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from scoring import access
from scoring.forms.filters import HistoryForm
from scoring.reading.history import evenings_page, find_games, regulars, with_scores
from scoring.reading.tonight import tonight
from scoring.views.pages import Context, page


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    table = access.current_table_to_read(request)
    keeps = table is not None and access.keeps(request, table)
    players = list(regulars(table, even_deleted=keeps)) if table else []
    form = HistoryForm(request.GET, players, keeps)
    context: Context = {"form": form}
    if not form.is_valid():
        return page(request, "club/history.html#shown", table, context, 422)
    values = form.cleaned_data
    if table:
        games = find_games(
            table,
            form.period(),
            player=values["player"],
            preset=values["preset"],
            finished=False if values["unfinished"] else None,
            deleted=values.get("deleted", False),
        )
        if not values.get("deleted"):
            games = with_scores(games, tonight(table))
        number = values["page"] or 1
        evenings, more = evenings_page(table, games, number)
        context |= {
            "evenings": evenings,
            "newer": number - 1,
            "older": more and number + 1,
        }
    return page(request, "club/history.html#shown", table, context)
