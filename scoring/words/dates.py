"""Days and times in the reader's language. Each takes the time on the wall at the table.

A language's catalogue gives the order of the parts, and Babel the names of days and months.
"""

from datetime import date, datetime

from babel.dates import format_date, format_time

from scoring.words.amounts import locale
from scoring.words.language import pgettext


def day(when: date) -> str:
    # Translators: a Unicode date pattern, for "6 March 2026". Put words in 'single quotes'.
    return _written(when, pgettext("date pattern", "d MMMM y"))


def short_day(when: date) -> str:
    # Translators: for "6 Mar 2026".
    return _written(when, pgettext("date pattern", "d MMM y"))


def day_and_month(when: date) -> str:
    # Translators: for "6 Mar".
    return _written(when, pgettext("date pattern", "d MMM"))


def full_day(when: date) -> str:
    # Translators: for "Friday 6 March 2026".
    return _written(when, pgettext("date pattern", "EEEE d MMMM y"))


def short_full_day(when: date) -> str:
    # Translators: for "Fri 6 Mar 2026".
    return _written(when, pgettext("date pattern", "EEE d MMM y"))


def recent_day(when: date) -> str:
    # Translators: for "6 March".
    return _written(when, pgettext("date pattern", "d MMMM"))


def recent_full_day(when: date) -> str:
    # Translators: for "Friday 6 March".
    return _written(when, pgettext("date pattern", "EEEE d MMMM"))


def month_names() -> list[tuple[int, str]]:
    return [(month, _written(date(2000, month, 1), "LLLL")) for month in range(1, 13)]


def clock(when: datetime) -> str:
    # Translators: for "20:05".
    return format_time(when.time(), pgettext("date pattern", "HH:mm"), locale=locale())


def _written(when: date, pattern: str) -> str:
    return format_date(when, pattern, locale=locale())
