"""Home."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from scoring import access
from scoring.display.home import home_of
from scoring.views.pages import page


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    table = access.current_table_to_read(request)
    context = {
        "home": table and home_of(table),
        "is_only_table": len(access.tables_to_read(request)) == 1,
    }
    return page(request, "home.html", table, context)
