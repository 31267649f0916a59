"""What holds for every request, whatever its route."""

import errno
import logging
from collections.abc import Callable
from contextlib import suppress

from django.core.exceptions import RequestDataTooBig
from django.db import DatabaseError, IntegrityError, InterfaceError, connection
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.shortcuts import redirect
from django.urls import is_valid_path, reverse
from django.utils.cache import patch_vary_headers

from commit_site import errors
from scoring.access import OnlyTotals
from scoring.ledger.tables import Refused
from scoring.reading.stored import FromNewerRelease
from scoring.rules import limits
from scoring.rules.faults import Fault
from scoring.views import past
from scoring.words.files import too_much_pasted
from scoring.words.language import gettext

logger = logging.getLogger(__name__)

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# Routes whose form is on a page beside them, and not on the one above.
PAGE_OF = {"replace_watch_link": "share", "replace_keeper_link": "share_table"}


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)


class PageHeaders(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # By this a phone tells our answer from that of a Wi-Fi login page.
        response["Commit-Scorekeeper"] = "1"
        # Or Back would show old scores, and a form whose token is spent.
        response.setdefault("Cache-Control", "no-store")
        if response["Cache-Control"].startswith("private"):
            # It is stored for Back alone, which must find it whatever cookie was set since.
            del response["Vary"]
        if not response.get("Content-Type", "").startswith(("text/css", "text/javascript")):
            response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
            patch_vary_headers(response, ["HX-Request"])
        return response


class PagesForPosts(Middleware):
    """A refused form leaves its POST-only route in the address bar. Opening that gives its page."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        route = request.resolver_match
        if response.status_code != 405 or request.method not in ("GET", "HEAD") or not route:
            return response
        if route.url_name in PAGE_OF:
            return redirect(reverse(PAGE_OF[route.url_name], kwargs=route.kwargs))
        return redirect(_route_above(request.path))


def _route_above(path: str) -> str:
    above = path.rstrip("/").rpartition("/")[0] + "/"
    if above == "/" or is_valid_path(above):
        return above
    return _route_above(above)


class WholeBodies(Middleware):
    """Refuses a body past its limit before anything reads it, and one that was cut short."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        declared = request.META.get("CONTENT_LENGTH", "")
        if not declared.isdecimal():
            return self.get_response(request)
        if request.content_type == "multipart/form-data" and request.path == reverse("import"):
            refusal = _take_upload(request, int(declared))
        else:
            refusal = _take_form(request, int(declared))
        return refusal or self.get_response(request)


def _take_form(request: HttpRequest, length: int) -> HttpResponse | None:
    if length > (limits.WAITING_BYTES if "waiting" in request.GET else limits.BODY_BYTES):
        return errors.form_too_large(request)
    with suppress(UnreadablePostError):
        if len(request.body) == length:
            return None
    # Half a form is still a valid form, but of a round that was never played.
    return errors.bad_request(request)


def _take_upload(request: HttpRequest, length: int) -> HttpResponse | None:
    if length > limits.UPLOAD_BYTES + limits.BODY_BYTES:
        return errors.file_too_large(request)
    try:
        # This writes a large file to disk. Left to the CSRF check, a failure would be a 500.
        request.FILES  # noqa: B018
    except UnreadablePostError:
        return errors.bad_request(request)
    except RequestDataTooBig:
        _drain(request)
        return errors.failure(request, 413, gettext("That is too much to send"), too_much_pasted())
    except OSError as error:
        logger.error("An upload could not be kept: %s", error)
        _drain(request)
        return errors.disk_full(request)
    return None


def _drain(request: HttpRequest) -> None:
    """A browser reads no answer until it has sent the whole file."""
    while request.read(limits.BODY_BYTES):
        pass


class Refusals(Middleware):
    """What the ledger refuses gets a plain page, where a view has no form to say it in."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, FromNewerRelease):
            return errors.from_newer_release(request)
        if isinstance(error, Refused):
            return errors.refused(request, str(error))
        if isinstance(error, OnlyTotals) and not error.game.deleted:
            if request.method == "POST":
                return errors.refused(request, Fault.of("past_game_has_no_rounds").message)
            return past.show(request, error.game)
        return None


class StorageFaults(Middleware):
    """A full disk, or a database that is locked or down: say so, and start afresh next time."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, IntegrityError):
            return None
        if isinstance(error, DatabaseError | InterfaceError):
            logger.error("The database failed: %s", error)
            connection.close()
            return errors.database_failed(request)
        if isinstance(error, OSError) and error.errno in NO_ROOM:
            logger.error("The disk is full: %s", error)
            return errors.disk_full(request)
        return None
