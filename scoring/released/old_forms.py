"""Wrappers for views that are still in use, which take what an earlier release's page posts."""

from contextlib import suppress
from functools import wraps
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse

from scoring import access
from scoring.exports.parsing import BadFile
from scoring.forms.payments import SessionPaidForm
from scoring.ledger import uploads
from scoring.released.exports import unpacked
from scoring.released.ledger import mark_paid
from scoring.views import settling
from scoring.views.outbox import View, is_from_the_outbox
from scoring.views.pages import wants_part


def reloading(view: View) -> View:
    """The first release posted a round by htmx. It can't show today's answer, so it reloads."""

    @wraps(view)
    def taking(request: HttpRequest, **ids: Any) -> HttpResponse:
        response = view(request, **ids)
        is_old = request.method == "POST" and wants_part(request)
        if is_old and not is_from_the_outbox(request) and "HX-Redirect" not in response:
            response["HX-Refresh"] = "true"
        return response

    return taking


def or_paid_before(view: View) -> View:
    """Mark paid used to count the payer's payments to anyone, as `paid_before`."""

    @wraps(view)
    def taking(request: HttpRequest, session_id: str) -> HttpResponse:
        if request.method != "POST" or request.POST.get("pair_paid"):
            return view(request, session_id)
        fields = request.POST.copy()
        fields["pair_paid"] = fields.get("paid_before", "")
        return settling.mark_one(request, session_id, mark_paid, SessionPaidForm(fields))

    return taking


def or_with_cells(view: View) -> View:
    """A spreadsheet's preview used to carry its cells, where today's names its upload."""

    @wraps(view)
    def taking(request: HttpRequest) -> HttpResponse:
        cells = request.POST.get("cells")
        if cells and not access.upload_named(cells):
            # The view then says that the preview is lost.
            with suppress(BadFile):
                upload = uploads.keep("", msgspec.json.encode(unpacked(cells)), b"")
                fields = request.POST.copy()
                fields["cells"] = upload.secret
                request.POST = fields  # type: ignore[assignment]
        return view(request)

    return taking
