"""From a workbook, a text file or pasted cells to rows of text, within the limits."""

import csv
import io
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import charset_normalizer
import msgspec
from msgspec.structs import replace

from scoring.exports.parsing import BadFile
from scoring.exports.spreadsheets import cells
from scoring.moved import moved_to
from scoring.rules import limits
from scoring.words import spreadsheets as words
from scoring.words.amounts import grouped

# A row's filled cells by column, from 0.
Row = dict[int, str]

# As in workbook.py, which is not imported so that the server never loads its library.
UNREADABLE = 3
TOO_MANY_CELLS = 4
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_IN_A_WORKBOOK = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}
# Given every encoding that it knows, the library takes a few accented names for Korean.
_UNICODE = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_ENCODINGS = [*_UNICODE, "cp1252", "cp1251", "cp932"]
_SEPARATORS = ",;\t|"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
ROWS_SAMPLED = 100
LONGEST_CELL = 2 * limits.NAME
BYTES_IN_A_CELL = 64
# What a spreadsheet program has room for, filled or not.
LINES, COLUMNS = 2**20, 2**14
SECONDS_FOR_A_WORKBOOK = 30
# Far more files than a workbook or an export has. Listing each takes a kilobyte of memory.
FILES_IN_A_ZIP, _LISTED_FILE = 10_000, b"PK\x01\x02"


class Grid(msgspec.Struct):
    """One sheet. Its rows are by number, from 1, and the empty ones are absent."""

    name: str
    rows: dict[int, Row]
    encoding_guessed: bool = False


def refusal(code: str, **values: object) -> BadFile:
    return BadFile(words.say_refusal(code, **values))


def is_spreadsheet(content: bytes) -> bool:
    """Anything that is not, or was not meant to be, an export.json or a zip of its parts."""
    if content.startswith(_ZIP):
        return not all(entry.filename.endswith(".json") for entry in _zip_entries(content))
    # Without white space, byte-order marks, and the zeros of UTF-16.
    begins = content.translate(None, b" \t\r\n\0\xef\xbb\xbf\xfe\xff")[:2]
    return bool(begins) and not begins.startswith((b"{", b"[{", b"[[", b"[]"))


def from_file(content: bytes, encoding: str = "") -> list[Grid]:
    """`encoding` is for text, where the user has said that the guess was wrong."""
    if content.startswith(_ZIP):
        entries = _zip_entries(content)
        if sum(entry.file_size for entry in entries) > limits.UNPACKED_BYTES:
            raise refusal("unpacked", size=limits.UNPACKED_BYTES // 2**20)
        if not any(entry.filename in _IN_A_WORKBOOK for entry in entries):
            raise refusal("no_workbook")
    if content.startswith((_ZIP, _OLD_EXCEL)):
        return _within_limits(_workbook(content))
    if encoding:
        return [replace(from_text(content.decode(encoding, "replace"))[0], encoding_guessed=True)]
    fits = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1)
    # Other text is almost never valid UTF-8, but the library may rank "£" and "ë" as Japanese.
    in_utf_8 = (fit for fit in fits if fit.encoding == "utf_8" and b"\0" not in content)
    found = next(in_utf_8, fits.best())
    if found is None or "\0" in str(found):
        raise refusal("no_workbook")
    (grid,) = from_text(str(found))
    grid.encoding_guessed = found.encoding not in _UNICODE
    return [grid]


def from_text(text: str) -> list[Grid]:
    if max(text.count("\n"), text.count("\r")) > LINES:
        raise _too_many_rows()
    rows, filled = {}, 0
    try:
        for number, row in _rows_of(text, max(_SEPARATORS, key=lambda s: _fit(text, s))):
            rows[number] = row
            filled += _cells_in(row)
            _check_size(len(rows), filled)
    except csv.Error as error:
        cause, row_number = error.args
        if "field limit" in cause:
            most = grouped(csv.field_size_limit())
            raise refusal("vast_cell", row=row_number, most=most) from None
        raise refusal("open_quote", row=row_number) from None
    return [Grid("", rows)]


def _zip_entries(content: bytes) -> list[zipfile.ZipInfo]:
    if content.count(_LISTED_FILE) > FILES_IN_A_ZIP:
        raise refusal("no_workbook")
    try:
        return zipfile.ZipFile(io.BytesIO(content)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise refusal("broken_workbook") from None


def _workbook(content: bytes) -> list[Grid]:
    reader = Path(__file__).with_name("workbook.py")
    command = [sys.executable, "-P", str(reader), str(limits.CELLS), str(LONGEST_CELL)]
    # Out of memory, the library would hang while it wrote a backtrace.
    env = os.environ | {"RUST_BACKTRACE": "0"}
    try:
        run = subprocess.run(
            command,
            env=env,
            input=content,
            capture_output=True,
            timeout=SECONDS_FOR_A_WORKBOOK,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise refusal("vast_workbook", most=grouped(limits.CELLS)) from None
    if run.returncode:
        causes = {UNREADABLE: "broken_workbook", TOO_MANY_CELLS: "too_many_cells"}
        raise refusal(causes.get(run.returncode, "vast_workbook"), most=grouped(limits.CELLS))
    return msgspec.json.decode(run.stdout, type=list[Grid])


def _within_limits(grids: list[Grid]) -> list[Grid]:
    rows = [row for grid in grids for row in grid.rows.values()]
    _check_size(len(rows), sum(map(_cells_in, rows)))
    for grid in grids:
        tidied = ((number, _filled(row.items())) for number, row in grid.rows.items())
        grid.rows = {number: row for number, row in tidied if row}
    return grids


def _cells_in(row: Row) -> int:
    """A long text counts as several, for the memory that it takes."""
    return len(row) + sum(
        len(cell) * (1 if cell.isascii() else 4) // BYTES_IN_A_CELL for cell in row.values()
    )


def _check_size(rows: int, filled: int) -> None:
    if rows > limits.ROWS_IN_A_SHEET:
        raise _too_many_rows()
    if filled > limits.CELLS:
        raise refusal("too_many_cells", most=grouped(limits.CELLS))


def _too_many_rows() -> BadFile:
    return refusal("too_many_rows", most=grouped(limits.ROWS_IN_A_SHEET))


def _rows_of(text: str, separator: str) -> Iterator[tuple[int, Row]]:
    """Raises `csv.Error` with its cause and row, for a vast cell or an open quotation mark."""

    # Counted as they are read, since quoted line breaks let one row run through the whole file.
    cells_in_this_row = 0

    def lines() -> Iterator[str]:
        nonlocal cells_in_this_row
        for line in _LINE.finditer(text):
            cells_in_this_row += line[0].count(separator)
            if cells_in_this_row > COLUMNS:
                raise refusal("too_many_columns", most=grouped(COLUMNS))
            yield line[0]
        # An empty row, unless an open quotation mark swallows it.
        yield "\n"

    waiting: list[tuple[int, Row]] = []
    record: list[str] = []
    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, record in enumerate(reader, 1):
            cells_in_this_row = 0
            yield from waiting
            row = any(record) and _filled((at, cell) for at, cell in enumerate(record) if cell)
            waiting = [(number, row)] if row else []
    except csv.Error as error:
        raise csv.Error(str(error), number + 1) from None
    if record:
        raise csv.Error("open quote", number)


def _filled(row: Iterable[tuple[int, str]]) -> Row:
    tidied = ((column, cells.tidied(cell[:LONGEST_CELL])) for column, cell in row)
    return {column: cell for column, cell in tidied if cell}


def _fit(text: str, separator: str) -> int:
    """How many totals and dates the first rows hold, if this is what parts their cells."""
    fit = 0
    with suppress(csv.Error):
        for _, row in islice(_rows_of(text[: 2**18], separator), ROWS_SAMPLED):
            if len(row) > 1:
                fit += 1 + sum(map(cells.is_amount_or_date, islice(row.values(), ROWS_SAMPLED)))
    return fit


if TYPE_CHECKING:
    from scoring.released.exports import packed, unpacked  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.exports", "packed", "unpacked")
