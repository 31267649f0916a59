"""Answering with a page, or with the part of it that htmx asked for."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from scoring import access
from scoring.display.summaries import GameSummary
from scoring.models import Table
from scoring.reading.book import Book

Context = dict[str, Any]
shows_and_writes = require_http_methods(["GET", "HEAD", "POST"])


def wants_part(request: HttpRequest) -> bool:
    htmx: HtmxDetails = request.htmx  # type: ignore[attr-defined]
    # A restore by the Back button is flagged as htmx, but needs the whole page.
    return bool(htmx) and not htmx.history_restore_request


def page(
    request: HttpRequest, template: str, table: Table | None, context: Context, status: int = 200
) -> HttpResponse:
    """`template` may name a part after "#", which is all that htmx gets."""
    keeps = table is not None and access.keeps(request, table)
    route = request.resolver_match and request.resolver_match.url_name
    context = {"table": table, "keeps": keeps, "route": route, **context}
    if "#" in template and wants_part(request):
        return render(request, template, context, status=status)
    response = render(request, template.partition("#")[0], context, status=status)
    return access.renew(request, response, table) if table else response


def game_page(
    request: HttpRequest, template: str, book: Book, context: Context, status: int = 200
) -> HttpResponse:
    keeps = access.keeps(request, book.game.table)
    about = {
        "game": book.game,
        # The table page is a keeper's alone.
        "game_url": book.game.get_absolute_url() if keeps else "",
        "summary": GameSummary(book),
        "seen": book.log[-1].id,
    }
    return page(request, template, book.game.table, about | context, status)


def url_at(table: Table | None, route: str, **query: object) -> str:
    """The address names the table, since another tab may have made another one current."""
    named = {"table": table and table.public_id, **query}
    return reverse(route, query={key: str(value) for key, value in named.items() if value})


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if wants_part(request) else redirect(url)


def is_ours(path: str) -> bool:
    """Whether an address that a request names is safe to lead back to."""
    is_local = path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
    return is_local and path.isprintable()
