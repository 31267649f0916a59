"""Exports and the import."""

import zipfile
from collections.abc import Iterator
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from scoring import access
from scoring.exports import from_json, to_csv, to_json
from scoring.exports.spreadsheets import grids, writing
from scoring.forms.waiting_file import is_waiting_file
from scoring.ledger import imports, tables
from scoring.ledger.tickets import founder_of
from scoring.models import Table
from scoring.reading.book import book_of
from scoring.reading.sheet_imports import imports_of
from scoring.rules import limits
from scoring.views import spreadsheets, waiting_file
from scoring.views.pages import Context, page, shows_and_writes
from scoring.words import files
from scoring.words.language import gettext

TYPES = {"json": "application/json", "csv": "text/csv; charset=utf-8", "zip": "application/zip"}


@require_safe
def game_json(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.game_to_keep(request, game_id, even_past=True)
    return _download(
        to_json.game_file(book_of(game)), "game", game.table.local(game.played_at), "json"
    )


@require_safe
def game_csv(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.game_to_keep(request, game_id, even_past=True)
    return _download(
        to_csv.game_file(book_of(game)), "game", game.table.local(game.played_at), "csv"
    )


@require_safe
def table_json(request: HttpRequest, table_id: str) -> HttpResponseBase:
    table = access.table_to_keep(request, table_id)
    now = table.local(timezone.now())
    # Every game is read before the first byte goes, so a failure is a page and never half a file.
    with to_json.table_parts(table) as (count, parts):
        if count == 1:
            return _download(next(parts), "table", now, "json")
        return FileResponse(
            _zipped(parts, count),
            content_type=TYPES["zip"],
            as_attachment=True,
            filename=_file_name("table", now, "zip"),
        )


@require_safe
def table_csv(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access.table_to_keep(request, table_id)
    return _download(writing.results_file(table), "results", table.local(timezone.now()), "csv")


@shows_and_writes
def upload(request: HttpRequest) -> HttpResponse:
    table, file = access.table_to_play_at(request), request.FILES.get("file")
    if request.method != "POST":
        # Together, in place of a notice for each sentence.
        report: Context = {"report": list(messages.get_messages(request)), "messages": []}
        # After an Undo, the next import's own would be under the same finger.
        if table and "undone" not in request.GET:
            report["imports"] = list(imports_of(table)[:1])
        return page(request, "import.html", table, report)
    pasted = request.POST.get("pasted", "")
    if file and (file.size or 0) > limits.UPLOAD_BYTES:
        advice = files.fault("past_upload_limit", size=limits.UPLOAD_BYTES // 2**20)
        return _refused(request, table, advice, 413)
    if len(pasted.encode()) > limits.PASTED_BYTES:
        return _refused(request, table, files.too_much_pasted(), 413)
    if not (file or pasted.strip() or "cells" in request.POST):
        return _refused(request, table, gettext("Choose a file first, or paste some cells."))
    try:
        return _take(request, table, file.read() if file else None)
    except (from_json.BadFile, tables.Refused) as fault:
        return _refused(request, table, files.nothing_imported(fault))


def _take(request: HttpRequest, table: Table | None, content: bytes | None) -> HttpResponse:
    """An export is stored at once, and a spreadsheet when its preview is confirmed."""
    if content and is_waiting_file(content):
        return waiting_file.take(request, content)
    if content is None or grids.is_spreadsheet(content):
        return spreadsheets.take(request, table, content)
    history = from_json.read(content)
    into = (None if request.POST.get("into") == "new" else table) or tables.create(
        founder_of(request)
    )
    for sentence in imports.store(into, history).sentences():
        messages.info(request, sentence)
    return access.remember(redirect("import"), into)


def _refused(
    request: HttpRequest, table: Table | None, error: str, status: int = 422
) -> HttpResponse:
    context = {"error": error, "pasted": request.POST.get("pasted", "")}
    return page(request, "import.html", table, context, status)


def _zipped(parts: Iterator[bytes], count: int) -> IO[bytes]:
    packed = TemporaryFile()  # noqa: SIM115 (the response closes it, once it is sent)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(1, count + 1):
            archive.writestr(f"part-{number}-of-{count}.json", next(parts))
    packed.seek(0)
    return packed


def _download(content: bytes, what: str, when: datetime, kind: str) -> HttpResponse:
    disposition = content_disposition_header(True, _file_name(what, when, kind))
    return HttpResponse(content, TYPES[kind], headers={"Content-Disposition": disposition})


def _file_name(what: str, when: datetime, kind: str) -> str:
    # Named by date alone, so that nobody's text gets into a header or a file name.
    return f"commit-{what}-{when:%Y-%m-%d-%H%M}.{kind}"
