"""A browser's tables, and a table's own page: its name, its zone, its players, and erasing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from scoring import access
from scoring.display.tables import TableCard, cards_for
from scoring.forms.tables import EraseForm, NewTableForm, TableForm
from scoring.ledger import tables
from scoring.ledger.tickets import founder_of
from scoring.models import Table
from scoring.reading.history import regulars
from scoring.reading.names import lookalikes
from scoring.reading.sheet_imports import imports_of
from scoring.views.pages import page, shows_and_writes
from scoring.words.language import gettext
from scoring.words.text import isolated


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    return _draw_choice(request, NewTableForm())


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST)
    if not form.is_valid():
        return _draw_choice(request, form)
    # Its keeper's other table is the best guess at where it is.
    other = access.table_to_play_at(request)
    zone = other.time_zone if other else ""
    table = tables.create(founder_of(request), name=form.cleaned_data["new_name"], time_zone=zone)
    messages.success(request, gettext("“%(name)s” is ready.") % {"name": isolated(table.title)})
    return access.remember(redirect("home"), table)


@shows_and_writes
def show(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access.table_to_keep(request, table_id)
    form = TableForm(request.POST) if request.method == "POST" else None
    if form and form.is_valid():
        tables.describe(table, **form.cleaned_data)
        messages.success(request, gettext("The table's name and time zone are saved."))
        return access.remember(redirect("home"), table)
    return _draw(request, table, form=form)


@require_POST
def erase(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access.table_to_keep(request, table_id)
    form = EraseForm(request.POST, table)
    if not form.is_valid():
        return _draw(request, table, erase=form)
    card = _card_of(request, table)
    tables.erase(table)
    said = gettext("“%(name)s” is erased.")
    if card.who:
        said = gettext("“%(name)s”, the table of %(players)s, is erased.")
    messages.success(request, said % {"name": isolated(table.title), "players": card.who})
    # The list shows what is left, where Home might show another table of the same name.
    return access.forget(redirect("tables" if access.tables_to_read(request) else "home"), table)


def cards_of(request: HttpRequest) -> list[TableCard]:
    """This browser's tables, for `parts/tables.html#switch`."""
    return cards_for(access.tables_to_read(request), access.kept_tables(request))


def _card_of(request: HttpRequest, table: Table) -> TableCard:
    return next(card for card in cards_of(request) if card.table == table)


def _draw_choice(request: HttpRequest, form: NewTableForm) -> HttpResponse:
    table = access.current_table_to_read(request)
    context = {"table_cards": cards_of(request), "form": form}
    return page(request, "tables.html", table, context, 422 if form.errors else 200)


def _draw(
    request: HttpRequest,
    table: Table,
    form: TableForm | None = None,
    erase: EraseForm | None = None,
) -> HttpResponse:
    players = list(regulars(table, even_deleted=True))
    context = {
        "form": form or TableForm(initial={"name": table.title, "time_zone": table.zone.key}),
        "erase": erase or EraseForm(None, table),
        "players": players,
        "lookalikes": lookalikes(players),
        "imports": imports_of(table),
        "card": _card_of(request, table),
    }
    return page(request, "table.html", table, context, 422 if form or erase else 200)
