"""A spreadsheet's preview, its confirmation, and undoing an import."""

import zlib
from dataclasses import replace
from itertools import islice

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from scoring import access
from scoring.exports.parsing import BadFile
from scoring.exports.spreadsheets import grids
from scoring.exports.spreadsheets.choices import Choices
from scoring.exports.spreadsheets.grids import refusal
from scoring.exports.spreadsheets.preview import Preview, cell_at
from scoring.ledger import imports, sheet_imports, tables, uploads
from scoring.ledger.tickets import founder_of, token_of
from scoring.models import Table, Upload
from scoring.reading.sheet_imports import imports_of
from scoring.views.pages import page, wants_part
from scoring.words import spreadsheets as words
from scoring.words.amounts import grouped
from scoring.words.language import gettext, ngettext
from scoring.words.numbers import whole_number
from scoring.words.text import isolated, tidy

GAMES_SHOWN, GAMES_LISTED = 5, 250


def take(request: HttpRequest, table: Table | None, content: bytes | None) -> HttpResponse:
    """A file or pasted cells get their preview. The preview's own form imports them."""
    if "cells" not in request.POST:
        file = request.FILES.get("file")
        sheets = (
            grids.from_text(request.POST.get("pasted", ""))
            if content is None
            else grids.from_file(content)
        )
        to_decode = content if content and sheets[:1] and sheets[0].encoding_guessed else b""
        upload = uploads.keep(
            tidy(file.name or "") if file else "", msgspec.json.encode(sheets), to_decode
        )
        return _draw(request, table, upload, Preview(sheets, Choices(), _into(request, table)))
    if done := access.table_that_imported(request, token_of(request), founder_of(request)):
        count = sum(one.added for one in imports_of(done) if one.token == token_of(request))
        for sentence in imports.Report(0, count).sentences():
            messages.info(request, sentence)
        return access.remember(redirect("import"), done)
    upload, preview = _reread(request, table)
    if "again" in request.POST or not _is_as_shown(request, preview):
        return _draw(request, table, upload, preview, is_refused="again" not in request.POST)
    into, outcome = preview.into or tables.create(founder_of(request)), preview.outcome
    changed = {row: (old.pk, new) for row, (old, new) in outcome.changed.items()}
    token = token_of(request) or upload.secret
    here_already, left_out = outcome.here_already, preview.rows.left_out
    # Each of these is large, and is let go as soon as the next is made from it.
    del preview
    added = dict(outcome.games_to_add())
    del outcome
    source = sheet_imports.store(into, added, changed, upload.name, token)
    uploads.forget(upload)
    report = imports.Report(source.added, here_already, rows_left_out=left_out)
    corrected = ngettext("%(n)s game was corrected.", "%(n)s games were corrected.", source.changed)
    for sentence in (
        *report.sentences(),
        *[corrected % {"n": grouped(source.changed)}] * bool(changed),
    ):
        messages.info(request, sentence)
    return access.remember(redirect("import"), into)


@require_POST
def preview_again(request: HttpRequest) -> HttpResponse:
    """It stores nothing and makes no table."""
    table = access.table_to_play_at(request)
    try:
        return _draw(request, table, *_reread(request, table))
    except BadFile as fault:
        messages.error(request, str(fault))
        url = reverse("import", query={"table": table.public_id} if table else None)
        return HttpResponseClientRedirect(url) if wants_part(request) else redirect(url)


@require_POST
def undo(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    table = access.table_to_keep(request, table_id)
    source = get_object_or_404(table.imports, pk=min(number, 2**31))
    sheet_imports.undo(source)
    said = gettext("The import of “%(name)s” is undone. You can import it again.")
    messages.success(request, said % {"name": isolated(source.name or gettext("Pasted cells"))})
    return redirect(reverse("import", query={"table": table_id, "undone": 1}))


def _into(request: HttpRequest, table: Table | None) -> Table | None:
    return None if request.POST.get("into") == "new" else table


def _reread(request: HttpRequest, table: Table | None) -> tuple[Upload, Preview]:
    named, encoding = request.POST.get("cells", ""), request.POST.get("encoding", "")
    upload = access.upload_named(named)
    if upload is None:
        raise refusal("preview_lost")
    choices = Choices.posted(request.POST)
    if choices.mends and (shown := request.POST.get("encoding_shown", encoding)) != encoding:
        # A box that nobody typed in still holds the letters of the other encoding.
        choices = _without_untouched_boxes(choices, _sheets_of(upload, shown))
    return upload, Preview(_sheets_of(upload, encoding), choices, _into(request, table))


def _sheets_of(upload: Upload, encoding: str) -> list[grids.Grid]:
    if upload.content and encoding in words.ENCODINGS:
        return grids.from_file(zlib.decompress(upload.content), encoding)
    return msgspec.json.decode(zlib.decompress(upload.cells), type=list[grids.Grid])


def _without_untouched_boxes(choices: Choices, shown: list[grids.Grid]) -> Choices:
    typed = {at: text for at, text in choices.mends.items() if text != cell_at(shown, at)}
    return replace(choices, mends=typed)


def _is_as_shown(request: HttpRequest, preview: Preview) -> bool:
    """Not if a choice would leave out or change more than the preview has shown."""
    left_out, changed = (
        whole_number(request.POST.get(name, "")) or 0 for name in ("left_out", "changed")
    )
    is_no_worse = preview.rows.left_out <= left_out and len(preview.outcome.changed) <= changed
    return is_no_worse and preview.has_news and not preview.has_questions


def _draw(
    request: HttpRequest,
    table: Table | None,
    upload: Upload,
    preview: Preview,
    *,
    is_refused: bool = False,
) -> HttpResponse:
    games = [game for _, game in islice(preview.outcome.games_to_add(), GAMES_LISTED)]
    context = {
        "preview": preview,
        "upload": upload,
        "first_games": games[:GAMES_SHOWN],
        "later_games": games[GAMES_SHOWN:],
        "games_unlisted": len(preview.outcome.added) - len(games),
        "unanswered": is_refused and preview.has_questions,
        "is_worse": is_refused and preview.has_news and not preview.has_questions,
        "encoding": request.POST.get("encoding", ""),
        "sheets": [(number, grid.name) for number, grid in enumerate(preview.grids) if grid.rows],
        "roles": [(role, gettext(name)) for role, name in words.ROLES.items()],
        "currencies": [(one, gettext(name)) for one, name in words.CURRENCIES.items()],
        "guessed_currency": gettext(words.CURRENCIES[preview.reading.guessed_currency]),
        "encodings": [(one, gettext(name)) for one, name in words.ENCODINGS.items()],
    }
    is_unusable = preview.refusal or not (preview.reading.whole or preview.has_news)
    status = 422 if is_unusable or context["unanswered"] else 200
    response = page(request, "past/preview.html#preview", table, context, status)
    # A template's context is freed only by a full collection, often after the next sheet is read.
    vars(preview).clear()
    return response
