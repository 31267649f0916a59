"""Failures as pages in the product's own style, or as one sentence for htmx to show."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def failure(
    request: HttpRequest, status: int, title: str, advice: str, *, resend: bool = False
) -> HttpResponse:
    """With `resend`, the page carries what was posted, so that one tap tries it again."""
    if "HX-Request" in request.headers:
        return HttpResponse(f"{title}. {advice}", "text/plain; charset=utf-8", status=status)
    posted = [
        (name, value)
        for name, values in (request.POST.lists() if resend and not request.FILES else ())
        for value in values
        if name != "csrfmiddlewaretoken"
    ]
    context = {"title": title, "advice": advice, "posted": posted}
    return render(request, "error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = "Nothing was changed. Go back and try again."
    return failure(request, 400, "That request did not arrive whole", advice)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return failure(request, 403, "That is not allowed", "Nothing was changed.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Allow cookies for this site, then reload the page."
    return failure(request, 403, "That form could not be trusted", advice)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = (
        "The game may have been deleted, or the link replaced. "
        "If it is your table, open its keeper link in this browser."
    )
    return failure(request, 404, "There is nothing here for this browser", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "The rounds that were saved are safe. Go back and try again."
    return failure(request, 500, "Something went wrong on the server", advice)
