"""What one cell says: a total, a day, a player's name, or nothing."""

import re
import unicodedata
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any, NamedTuple

from babel import Locale
from dateutil import parser

from scoring.exports.to_csv import FORMULA_SIGNS
from scoring.words.numbers import whole_number
from scoring.words.text import name_key, tidy

DATE_HEADINGS = {
    *("date", "day", "when", "played", "played on"),
    *("datum", "tag", "spieltag", "jour", "fecha", "día", "data", "dato"),
}
# Headings of columns that are nobody's, though they may hold numbers.
OTHER_HEADINGS = {
    *("#", "no", "nr", "id", "number", "game", "game no", "game #", "game number", "games"),
    *("round", "rounds", "players", "week", "month", "year", "season", "time", "table"),
    *("total", "totals", "sum", "check", "average", "winner", "note", "notes", "comment"),
    *("comments", "pot", "ante", "target"),
    *("spiel", "partie", "runde", "runden", "woche", "monat", "jahr", "summe", "gesamt"),
    *("manche", "manches", "semaine", "mois", "année", "saison", "somme", "moyenne", "n°"),
    *("partida", "juego", "rondas", "semana", "mes", "año", "temporada", "suma", "promedio"),
}
_DID_NOT_PLAY = {"", "x", "n/a", "#n/a", "na", "dnp", "absent", "away", "null", "none", "nan"}
_DID_NOT_PLAY |= {"abs", "absente", "abw", "abwesend", "fehlt", "ausente", "aus"}
# A currency's sign or its letters, on either side of the figure.
_SIGN = r"[A-Z]{0,2}[$€£¥₹₩₪₺₴₽]|[A-Z]{3}|[Kk]r\.?|zł|Kč|Ft|Fr\.?|[Ee]uros?"
_AMOUNT = re.compile(rf"([-+]?) ?({_SIGN})? ?([-+]?[\d.,][\d.,' \u2019]*?) ?({_SIGN})?")
_UNIT = re.compile(r"(?i)(?<=\d) ?(pts?|points?|pkte?|punkte?|puntos?|chips?|jetons?|fichas?)\.?$")
_WITH_CENTS = re.compile(r"([-+]?)(.*?)[.,](\d\d?)")
# Dashes, and the full-width figures and signs of a Japanese or Chinese keyboard.
_PLAIN = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--") | {
    ord(plain) + 0xFEE0: ord(plain) for plain in "0123456789+-.,()"
}
MONTHS_IN_A_YEAR = 12
_LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt")
# What spreadsheet programs and people write, beside the calendars' own words.
_MORE_MONTHS = {1: ("janner",), 3: ("mrz", "maerz"), 9: ("sept",)}
_SMALL_WORDS = ("the", "tues", "thur", "thurs", "le", "er", "de", "del", "年", "月", "日")
# How a spreadsheet counts days, and the counts that are days from 1954 to 2063.
_DAY_ZERO, _DAY_COUNTS = date(1899, 12, 30), range(20_000, 60_000)


class Readings(NamedTuple):
    """A date read with its day first, and with its month first. Mostly they are the same."""

    day_first: date
    month_first: date


class Amount(NamedTuple):
    hundredths: int
    sign: str = ""


def tidied(cell: str) -> str:
    if cell.isascii() and cell.isalnum():
        return cell
    return tidy(cell)


def is_absence(cell: str) -> bool:
    return cell.strip("-./\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}").casefold() in _DID_NOT_PLAY


def total_in(cell: str) -> int | None:
    """Also as accountants write a loss, and behind the apostrophe that marks a cell as text."""
    text = cell.removeprefix("'")
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    elif text.endswith("-"):
        text = f"-{text[:-1]}"
    return whole_number(text)


@lru_cache(maxsize=4096)
def amount_in(cell: str) -> Amount | None:
    """A total or a sum of money, such as 102, 102 pts, (7), -$15, 12.50 or 20,00 €."""
    text = _UNIT.sub("", cell.removeprefix("'").translate(_PLAIN))
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    elif text.endswith("-") and not text.endswith((",-", ".-")):
        text = f"-{text[:-1]}"
    found = _AMOUNT.fullmatch(re.sub(r"[.,]-(?!\d)", "", text))
    if not found:
        return None
    figure, sign = found[1] + found[3], found[2] or found[4] or ""
    if (whole := whole_number(figure)) is not None:
        return Amount(whole * 100, sign)
    parts = _WITH_CENTS.fullmatch(figure)
    units = whole_number(parts[2] or "0") if parts else None
    # The decimal mark can't also part the thousands, as it would in the date 1.203.25.
    if not parts or units is None or figure[-len(parts[3]) - 1] in parts[2]:
        return None
    hundredths = units * 100 + int(parts[3].ljust(2, "0"))
    return Amount(-hundredths if parts[1] == "-" else hundredths, sign)


def is_mistyped_total(cell: str) -> bool:
    """Such as 102*, 1O2, 1.02E+02 or 102 (W), but not a word, a price or a time of day."""
    figure = r"[-+−(~]?\d*[^\s:£$€]?\d+([^\s:£$€]{0,2}|[eE][-+]\d+)"
    return bool(re.fullmatch(rf"(\S )?{figure}( [^\sh]| ?\(.*\))?", cell))


def is_amount_or_date(cell: str) -> bool:
    return bool(amount_in(cell) or date_in(cell))


@lru_cache(maxsize=1024)
def date_in(cell: str) -> Readings | None:
    """None unless it has a day, a month and a year."""
    text = _without_accents(cell.removeprefix("'"))
    # "mar." is a Tuesday in French and Spanish, if a whole date follows it.
    if (tuesday := re.match(r"(?i)mar\W+", text)) and (day := date_in(text[tuesday.end() :])):
        return day
    if re.fullmatch(r"\d{5}([.,]\d+)?", text) and int(text[:5]) in _DAY_COUNTS:
        counted = _DAY_ZERO + timedelta(int(text[:5]))
        return Readings(counted, counted)
    year_leads = bool(re.match(r"\D*\d{4}", text))
    if whole_number(text) is not None and not (year_leads and len(text) == len("20250306")):
        return None
    try:
        # Whatever the text lacks comes from the default, and so differs between the two.
        one = _parser().parse(text, datetime(4, 1, 27), ignoretz=True, dayfirst=not year_leads)
        other = _parser().parse(text, datetime(8, 3, 28), ignoretz=True, dayfirst=False)
    except (ValueError, ArithmeticError):
        return None
    if (one.year, {one.month, one.day}) != (other.year, {other.month, other.day}):
        return None
    return Readings(one.date(), other.date())


def leading_figures(cell: str) -> tuple[int, ...]:
    """The first two numbers of a date such as 13/03/2025."""
    found = re.search(r"(?<!\d)(\d\d?)\W+(\d\d?)\W+\d", cell)
    return tuple(map(int, found.groups())) if found else ()


def is_value(cell: str) -> bool:
    return total_in(cell) is not None or date_in(cell) is not None


def heading_key(cell: str) -> str:
    return name_key(cell).strip(" .:")


def as_heading(name: str) -> str:
    """With an apostrophe before a name that would be taken for a formula, or for no name."""
    return f"'{name}" if _needs_mark(name) else name


def name_in(heading: str) -> str:
    return heading.removeprefix("'") if _needs_mark(heading) else heading


def _needs_mark(name: str) -> bool:
    bare = name.lstrip("'")
    is_reserved = heading_key(bare) in DATE_HEADINGS | OTHER_HEADINGS
    return bare.startswith(FORMULA_SIGNS) or is_reserved or is_value(bare)


def _without_accents(text: str) -> str:
    parts = unicodedata.normalize("NFKD", text)
    return "".join(part for part in parts if not unicodedata.combining(part))


@cache
def _parser() -> parser.parser:
    locales = [Locale(code) for code in _LANGUAGES]

    def names_of(calendars: list[Any], number: int) -> set[str]:
        names = (
            calendar[use][width][number]
            for calendar in calendars
            for use in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
        )
        return {_without_accents(name).rstrip(".").lower() for name in names}

    months = [
        (*names_of([locale.months for locale in locales], month), *_MORE_MONTHS.get(month, ()))
        for month in range(1, MONTHS_IN_A_YEAR + 1)
    ]
    days = (name for day in range(7) for name in names_of([one.days for one in locales], day))
    # "mar" is a Tuesday in French and Spanish, but March comes first.
    weekdays = {word for name in days for word in name.split("-")}.difference(*months)

    class Words(parser.parserinfo):
        MONTHS = months  # type: ignore[assignment]
        # Passed over, since the library would take a weekday for a day that is missing.
        WEEKDAYS = []
        JUMP = [*parser.parserinfo.JUMP, *weekdays, *_SMALL_WORDS]

    return parser.parser(Words())
