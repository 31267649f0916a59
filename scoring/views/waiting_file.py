"""Importing a file of what waited on a phone."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring import access
from scoring.forms import waiting_file
from scoring.ledger.tables import Refused
from scoring.views.outbox import ask
from scoring.words.language import gettext, ngettext


def take(request: HttpRequest, content: bytes) -> HttpResponse:
    done = waiting_file.Delivery(waiting_file.read(content), access.kept_tables(request)).store()
    if done.table is None:
        not_here = gettext(
            "This browser can't keep score at the table that these rounds belong to. Open its "
            "scorekeeper link first, or import its export.json if it was on another server."
        )
        raise Refused(*done.refusals, not_here)
    # What waits behind a question is not left out for good.
    left_out = 0 if done.held_up else done.left_out
    counts = {
        ngettext("%(n)s change was stored.", "%(n)s changes were stored.", done.added): done.added,
        ngettext(
            "%(n)s change was here already.", "%(n)s changes were here already.", done.here_already
        ): done.here_already,
        ngettext(
            "%(n)s change was left out, because its game is not here.",
            "%(n)s changes were left out, because their game is not here.",
            left_out,
        ): left_out,
    }
    for sentence in (*done.refusals, *(text % {"n": n} for text, n in counts.items() if n)):
        messages.info(request, sentence)
    if done.held_up:
        messages.info(request, gettext("Answer this, then import the file again for the rest."))
        return ask(request, done.held_up[0])
    return access.remember(redirect("import"), done.table)
