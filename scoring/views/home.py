"""Home."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from scoring import access
from scoring.display.home import home_of
from scoring.views.pages import page


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    table = access.current_table_to_read(request)
    return page(request, "home.html", table, {"home": table and home_of(table)})
