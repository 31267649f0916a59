"""A table's own page: its name, its zone, its players, and erasing it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from scoring import access
from scoring.forms.tables import EraseForm, TableForm
from scoring.ledger import tables
from scoring.models import Table
from scoring.reading.history import regulars
from scoring.views.pages import page, shows_and_writes


@shows_and_writes
def show(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access.table_to_keep(request, table_id)
    form = TableForm(request.POST) if request.method == "POST" else None
    if form and form.is_valid():
        tables.describe(table, **form.cleaned_data)
        return redirect("home")
    return _draw(request, table, form=form)


@require_POST
def erase(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access.table_to_keep(request, table_id)
    form = EraseForm(request.POST, table)
    if not form.is_valid():
        return _draw(request, table, erase=form)
    tables.erase(table)
    return access.forget(redirect("home"), table)


def _draw(
    request: HttpRequest,
    table: Table,
    form: TableForm | None = None,
    erase: EraseForm | None = None,
) -> HttpResponse:
    context = {
        "form": form or TableForm(initial={"name": table.name, "time_zone": table.zone.key}),
        "erase": erase or EraseForm(None, table),
        "players": regulars(table, even_deleted=True),
    }
    return page(request, "table.html", table, context, 422 if form or erase else 200)
