"""The route that a monitor or load balancer asks."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from scoring.models import Table


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    # A database that does not answer makes this a 503, like any other page.
    Table.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
