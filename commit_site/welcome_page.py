"""The page for whoever started the server: the code for a phone, and a way into each table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from scoring import access, links
from scoring.display.tables import cards_for
from scoring.models import Table
from scoring.views.pages import page


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    access.must_be_at_home()
    if "key" in request.GET:
        # The redirect takes the secret out of the address bar.
        return access.welcome(request, redirect("welcome"))
    if not access.started_the_server(request):
        return page(request, "welcome.html", None, {}, status=404)
    tables = access.tables_of_the_server(request)
    shown = _named_or_busiest(tables, request.GET.get("table"))
    context = {
        "started_the_server": True,
        "shown": shown,
        "for_phones": _for_phones(request, shown),
        "on_loopback": request.META["SERVER_NAME"] not in links.EVERY_ADDRESS,
        "ways_in": [
            (card, links.keeper_link("", card.table)) for card in cards_for(tables, kept=tables)
        ],
    }
    return page(request, "welcome.html", None, context)


def _named_or_busiest(tables: list[Table], table_id: str | None) -> Table | None:
    named = [table for table in tables if table.public_id == table_id]
    return next(iter(named or [table for table in tables if not table.is_demo]), None)


def _for_phones(request: HttpRequest, table: Table | None) -> list[str]:
    # The server's own address and port, whatever this browser came through.
    hosts = links.hosts_for_phones(request.META["SERVER_NAME"])
    origins = [links.origin(host, request.META["SERVER_PORT"]) for host in hosts]
    return [links.keeper_link(origin, table) if table else f"{origin}/" for origin in origins]
