"""Failures as pages in the product's own style, or as one sentence for htmx to show."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.rules import limits
from scoring.words.language import gettext


def failure(
    request: HttpRequest, status: int, title: str, advice: str, *, resend: bool = False
) -> HttpResponse:
    """With `resend`, the page carries what was posted, so that one tap tries it again."""
    if "HX-Request" in request.headers:
        # Translators: an error page's heading and its advice, on one line.
        line = gettext("%(title)s. %(advice)s") % {"title": title, "advice": advice}
        return HttpResponse(line, "text/plain; charset=utf-8", status=status)
    posted = [
        (name, value)
        for name, values in (request.POST.lists() if resend and not request.FILES else ())
        for value in values
        if name != "csrfmiddlewaretoken"
    ]
    context = {"title": title, "advice": advice, "posted": posted}
    return render(request, "error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = gettext("Nothing was changed. Go back and try again.")
    return failure(request, 400, gettext("That request did not arrive whole"), advice)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return failure(request, 403, gettext("That is not allowed"), gettext("Nothing was changed."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    # We serve no HTTPS ourselves, so a page that had it came through a proxy.
    if request.headers.get("Origin", "").startswith("https://") and reason.startswith("Origin"):
        advice = gettext(
            "Nothing was changed. If this server is behind a proxy, set COMMIT_PUBLIC_URL to "
            "this site's address, and have the proxy send X-Forwarded-Proto."
        )
    else:
        advice = gettext("Nothing was changed. Allow cookies for this site, then reload the page.")
    return failure(request, 403, gettext("That could not be saved"), advice)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = gettext(
        "The link may be mistyped or replaced, or the game deleted. Ask whoever keeps score for "
        "a new link. If that is you, open your scorekeeper link in this browser."
    )
    return failure(request, 404, gettext("This page can't be opened"), advice)


def form_too_large(request: HttpRequest) -> HttpResponse:
    advice = gettext("A form can send at most %(size)d KB. Go back and shorten it.")
    size = limits.BODY_BYTES // 1024
    return failure(request, 413, gettext("That is too much to send"), advice % {"size": size})


def file_too_large(request: HttpRequest) -> HttpResponse:
    advice = gettext(
        "A file can be at most %(size)d MB. A longer history is exported in parts: import each."
    )
    size = limits.UPLOAD_BYTES // 1024**2
    return failure(request, 413, gettext("That file is too large"), advice % {"size": size})


def server_error(request: HttpRequest) -> HttpResponse:
    advice = gettext("The rounds that were saved are safe. Go back and try again.")
    return failure(request, 500, gettext("Something went wrong on the server"), advice)


def disk_full(request: HttpRequest) -> HttpResponse:
    advice = gettext("Nothing was changed. Make room on the server's disk, then try again.")
    return failure(request, 503, gettext("The server's disk is full"), advice)


def database_failed(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        title = gettext("Not saved")
    else:
        title = gettext("The scores can't be read just now")
    advice = gettext(
        "The server can't use its database: the disk may be full, or the database busy."
    )
    return failure(request, 503, title, advice, resend=True)


def refused(request: HttpRequest, why: str) -> HttpResponse:
    return failure(request, 409, gettext("Nothing was changed"), why)


def from_newer_release(request: HttpRequest) -> HttpResponse:
    title = gettext("A game here is from a newer release")
    advice = gettext(
        "Nothing was changed. Upgrade Commit Scorekeeper on the server to open or export it."
    )
    return failure(request, 409, title, advice)
