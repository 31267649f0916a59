"""Writing export.csv."""

import csv
import io

from scoring.reading.book import Book
from scoring.rules.sheet import Round, counting

# What a spreadsheet would take for the start of a formula, in both widths.
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def game_file(book: Book) -> bytes:
    seats = list(book.sheet.totals)
    names = {seat: _as_text(sitter.name) for seat, sitter in book.sitters.items()}
    rows: list[list[object]] = [["Round", "Went out", "Note", *(names[seat] for seat in seats)]]
    for line in book.sheet.lines:
        scores = [counting(line).get(seat, "") for seat in seats]
        if isinstance(line, Round):
            winner = names[line.facts.winner] if line.facts.winner else ""
            rows.append([line.number, winner, "struck" if line.struck else "", *scores])
        else:
            rows.append(["", "", _as_text(line.note), *scores])
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # The byte-order mark is how Excel knows that the file is UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _as_text(text: str) -> str:
    return f"'{text}" if text.startswith(_FORMULA_SIGNS) else text
