"""Numbers as they are written on a score sheet, and in the reader's language."""

from typing import TYPE_CHECKING

from babel import Locale
from babel.numbers import format_decimal, get_decimal_symbol

from scoring.moved import moved_to
from scoring.rules.ruleset import Rules
from scoring.rules.stakes import Stakes
from scoring.words.language import current, gettext, locale_of, ngettext
from scoring.words.text import isolated

MINUS = "\N{MINUS SIGN}"


def locale() -> Locale:
    """How the current language writes numbers, days and months."""
    return locale_of(current())


def number(amount: int) -> str:
    """A score. It is never grouped, since a sheet's columns are narrow."""
    return str(amount).replace("-", MINUS)


def signed(amount: int) -> str:
    return f"+{amount}" if amount > 0 else number(amount)


def total(amount: int, rules: Rules) -> str:
    """Chips are a net, so they carry a sign."""
    return signed(amount) if rules.for_chips else number(amount)


def grouped(count: int) -> str:
    """A number in a sentence: 1,000."""
    return format_decimal(count, locale=locale())


def chips(count: int) -> str:
    return ngettext("%(count)s chip", "%(count)s chips", count) % {"count": grouped(count)}


def points(count: int) -> str:
    return ngettext("%(count)s point", "%(count)s points", count) % {"count": grouped(count)}


def rounds(count: int) -> str:
    return ngettext("%(count)s round", "%(count)s rounds", count) % {"count": grouped(count)}


def games(count: int) -> str:
    return ngettext("%(count)s game", "%(count)s games", count) % {"count": grouped(count)}


def in_currency(amount: int, rules: Rules) -> str:
    return chips(amount) if rules.for_chips else points(amount)


def decimal(cents: int) -> str:
    """The same in every language, as files need."""
    return f"{cents // 100}.{cents % 100:02}"


def as_typed(cents: int) -> str:
    """For a form's box: 0,25 in German, and 2 for 2.00."""
    return decimal(cents).removesuffix(".00").replace(".", get_decimal_symbol(locale()))


def worth(chips: int, stakes: Stakes, *, plus: bool = False) -> str:
    """So many chips as money, with no decimals if a chip's value has none."""
    cents = stakes.chip_cents
    return money(chips * cents, stakes.sign, plus=plus, whole=cents % 100 == 0)


def money(cents: int, sign: str, *, plus: bool = False, whole: bool = False) -> str:
    """`whole` leaves out decimals that are zero."""
    lead = ""
    if cents < 0:
        lead = MINUS
    elif cents > 0 and plus:
        lead = "+"
    units, hundredths = divmod(abs(cents), 100)
    figure = grouped(units)
    if hundredths or not whole:
        figure += f"{get_decimal_symbol(locale())}{hundredths:02}"
    if sign and _follows_the_figure(sign):
        return f"{lead}{figure}\N{NO-BREAK SPACE}{isolated(sign)}"
    return f"{lead}{isolated(sign)}{figure}"


def _follows_the_figure(sign: str) -> bool:
    """A word such as "kr" does in any language, and "€" in those that write 0,25 €."""
    return sign[-1].isalpha() or sign.endswith(".") or puts_signs_last()


def puts_signs_last() -> bool:
    return "¤" in locale().currency_formats["standard"].suffix[0]


def length(seconds: float) -> str:
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    if not hours:
        return gettext("%(minutes)s min") % {"minutes": minutes}
    if not minutes:
        return gettext("%(hours)s h") % {"hours": hours}
    return gettext("%(hours)s h %(minutes)s min") % {"hours": hours, "minutes": minutes}


if TYPE_CHECKING:
    from scoring.released.words import cards, tenths  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.words", "tenths", "cards")
