"""A program that reads a workbook from its input, and writes its cells out as JSON text.

It runs in a process of its own. A few bytes can describe billions of cells, and the library
would end the whole server when it could not find the memory for them.
"""

import io
import json
import re
import sys
import zipfile
import zlib
from contextlib import suppress
from datetime import date

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

UNREADABLE = 3
TOO_MANY_CELLS = 4
MEMORY_BYTES = 235 * 2**20
# How Excel and LibreOffice mark a formula that failed, and how they mark one that gave text.
_FAILED = {b' t="e"': b' t="str"', b' office:string-value="" calcext:value-type="error"': b""}
# A formula that was never worked out, in .xlsx and in .ods.
_NO_VALUE = {
    re.compile(rb"<c ((?:(?! t=)[^<>])*)><f\b(?:[^<>]*/>|[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"): (
        rb'<c \1 t="str"><v>=?</v></c>'
    ),
    re.compile(rb"<table:table-cell (?![^<>]*value-type)(?=[^<>]*table:formula=)[^<>]*?(/?>)"): (
        rb'<table:table-cell office:value-type="string" office:string-value="=?"\1'
    ),
}
_ROW_OR_CELL = re.compile(rb"<table:(?:covered-)?table-(row|cell)(?=[\s/>])([^<>]*)>")
_REPEATS = re.compile(rb"""-repeated\s*=\s*["'](\d{1,18})""")


def write_cells(most_cells: int, longest: int) -> None:
    """Each visible sheet's name and rows. It exits once it is past `most_cells`."""
    workbook = CalamineWorkbook.from_filelike(_prepared(sys.stdin.buffer.read(), most_cells))
    sheets = []
    for sheet in workbook.sheets_metadata:
        if (sheet.typ, sheet.visible) != (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            continue
        rows = {}
        cells = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
        for number, row in enumerate(cells, 1):
            filled = {at: _text(cell)[:longest] for at, cell in enumerate(row) if cell != ""}
            if filled:
                rows[number] = filled
            most_cells -= len(filled)
            if most_cells < 0:
                sys.exit(TOO_MANY_CELLS)
        sheets.append({"name": sheet.name[:longest], "rows": rows})
    sys.stdout.write(json.dumps(sheets))


def _prepared(content: bytes, most_cells: int) -> io.BytesIO:
    if not content.startswith(b"PK"):
        return io.BytesIO(content)
    changed = io.BytesIO()
    try:
        with (
            zipfile.ZipFile(io.BytesIO(content)) as old,
            # Packed again, since the library makes several copies of what it is given.
            zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
        ):
            for name in dict.fromkeys(old.namelist()):
                part = _with_errors_as_text(old.read(name))
                if name == "content.xml" and _filled_cells_in_ods(part) > most_cells:
                    sys.exit(TOO_MANY_CELLS)
                new.writestr(name, part)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        sys.exit(UNREADABLE)
    changed.seek(0)
    return changed


def _with_errors_as_text(part: bytes) -> bytes:
    """The library reads #REF! and a formula with no value as blanks, which would be absences."""
    for failed, text in _FAILED.items():
        part = part.replace(failed, text)
    for formula, text in _NO_VALUE.items():
        part = formula.sub(text, part)
    return part


def _filled_cells_in_ods(content: bytes) -> int:
    """Counted here, since the library spells out every repeat before it gives the first cell."""
    filled, rows = 0, 1
    for tag in _ROW_OR_CELL.finditer(content):
        times = int(found[1]) if (found := _REPEATS.search(tag[2])) else 1
        if tag[1] == b"row":
            rows = times
        elif b"value-type" in tag[2]:
            filled += rows * times
    return filled


def _text(cell: object) -> str:
    if isinstance(cell, date):
        return cell.isoformat()[:10]
    if isinstance(cell, float):
        # Never with three decimals, which would be read as thousands.
        whole, _, decimals = f"{cell:.4f}".partition(".")
        return whole if decimals == "0000" else f"{whole}.{decimals.removesuffix('00')}"
    return str(cell)


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        # macOS may decline, and then only the time is limited.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        write_cells(*map(int, sys.argv[1:]))
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise
        sys.exit(UNREADABLE)
