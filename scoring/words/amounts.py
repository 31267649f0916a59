"""Numbers as they are written on a score sheet."""

from scoring.rules.faults import plural
from scoring.rules.ruleset import Rules
from scoring.words.text import isolated

MINUS = "\N{MINUS SIGN}"


def number(amount: int) -> str:
    return f"{MINUS}{-amount}" if amount < 0 else str(amount)


def signed(amount: int) -> str:
    return f"+{amount}" if amount > 0 else number(amount)


def total(amount: int, rules: Rules) -> str:
    """Chips are a net, so they carry a sign."""
    return signed(amount) if rules.for_chips else number(amount)


def in_currency(amount: int, rules: Rules) -> str:
    return plural(amount, "chip" if rules.for_chips else "point")


def decimal(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"


def money(cents: int, sign: str, *, plus: bool = False) -> str:
    lead = MINUS if cents < 0 else "+" * (plus and cents > 0)
    figure = decimal(abs(cents))
    if sign[-1:].isalpha() or sign.endswith("."):
        return f"{lead}{figure}\N{NO-BREAK SPACE}{isolated(sign)}"
    return f"{lead}{isolated(sign)}{figure}"


def length(seconds: float) -> str:
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    if not hours:
        return f"{minutes} min"
    return f"{hours} h {minutes} min" if minutes else f"{hours} h"
