"""Fields that take input as people type it, and refuse it in the table's words."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from scoring.rules import limits
from scoring.words.amounts import grouped
from scoring.words.currencies import MISREAD, coin_in, coin_of
from scoring.words.numbers import LONGEST_NUMBER, is_in_thousands, whole_number
from scoring.words.text import isolated, tidy

_MONEY = re.compile(r"(\D*?)([.,]?\d(?:[\d., ']*\d)?)(?:[.,]-)?([^\d.,]\D*)?")
_PLAIN = re.compile(r"(\d*)(?:[.,](\d+))?")
# Thousands are told from decimals by a space, a second group, decimals after them, or the language.
_GROUPED = re.compile(r"([1-9]\d{0,2}([., '])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d\d?))?")
# The decimal and thousands marks of other scripts and keyboards.
_MARKS = str.maketrans(
    dict.fromkeys("\u066b\uff0e\u3002\uff61\u00b7\u2396", ".")
    | dict.fromkeys("\u060c\uff0c\u3001", ",")
    | dict.fromkeys("\u066c\u2019", "'")
)


class Text(forms.CharField):
    def __init__(self, most: int, **options: Any) -> None:
        super().__init__(**options)
        self.most = most

    def to_python(self, value: Any) -> str:
        text = tidy(value or "")
        if len(text) > self.most:
            message = ngettext(
                "At most %(most)s character fits here, not %(typed)s.",
                "At most %(most)s characters fit here, not %(typed)s.",
                self.most,
            )
            raise ValidationError(message % {"most": self.most, "typed": len(text)})
        return text


class WholeNumber(forms.Field):
    """Takes 1000, 1,000 and 1 000 alike."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})
    default_error_messages = {"required": _("Give a number.")}

    def __init__(self, most: int = limits.AMOUNT, least: int = 0, **options: Any) -> None:
        self.least, self.most = least, most
        super().__init__(**options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        """For a phone that checks the number with no server."""
        return {"data-most": str(self.most)}

    def to_python(self, value: Any) -> int | None:
        text = tidy(str("" if value is None else value))
        if not text:
            return None
        number = whole_number(text)
        if number is not None and self.least <= number <= self.most:
            return number
        bounds = {"least": grouped(self.least), "most": grouped(self.most)}
        raise ValidationError(gettext("Give a whole number from %(least)s to %(most)s.") % bounds)


class Price(NamedTuple):
    cents: int
    sign: str

    def beside(self, sign: str) -> "Price":
        """With the sign of its box or its tab, unless it was typed with one."""
        return Price(self.cents, self.sign or sign)


class Coins(NamedTuple):
    """A figure with pence or cents after it. What it is worth depends on the sign beside it."""

    hundredths: int
    coin: str
    typed: str

    def beside(self, sign: str) -> Price:
        # A table may have been counting in "p" as if that were a currency.
        if coin_of(sign) == self.coin:
            return Price(self.hundredths, sign)
        if self.hundredths % 100:
            raise _misread("mixed_coins", self.typed)
        if not sign and self.coin == "c":
            raise _misread("whose_cents", self.typed)
        if sign and coin_in(sign) != self.coin:
            raise _misread("other_currency", self.typed, sign)
        return Price(self.hundredths // 100, sign or "£")


def _misread(code: str, typed: str, sign: str = "") -> ValidationError:
    values = {"typed": isolated(typed), "sign": isolated(sign)}
    return ValidationError(gettext(MISREAD[code]) % values, code)


class Money(forms.Field):
    """Takes 0.25 and 0,25 alike, thousands that are clearly so, and a sign on either side."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})
    default_error_messages = {"required": _("Give an amount.")}

    def to_python(self, value: Any) -> Price | Coins | None:
        text = tidy(value or "")
        if not text:
            return None
        fits = len(text) <= LONGEST_NUMBER + limits.CURRENCY_SIGN
        match = fits and _MONEY.fullmatch(text.translate(_MARKS))
        if not match:
            raise self._unreadable()
        before, figure, after = match.groups("")
        # The dot of "Rs.50" may be the sign's or the amount's.
        is_unclear = before[-1:].isalpha() and not figure[0].isdigit()
        if is_unclear or not (_could_be_a_sign(before) and _could_be_a_sign(after)):
            raise self._unreadable()
        cents, before, after = self._cents(figure, text), tidy(before), tidy(after)
        coin = coin_of(after)
        if coin and not before:
            return Coins(cents, coin, text)
        # "£1.50p" is plain enough, but "£50p" is not.
        if coin and not re.search(r"[.,]\d\d$", figure):
            raise _misread("mixed_coins", text)
        are_two = before != after and _is_a_symbol(before) and _is_a_symbol(after)
        if (coin and coin_in(before) != coin) or (are_two and not coin):
            raise _misread("other_currency", text, before)
        return Price(cents, before or after)

    def _cents(self, figure: str, typed: str) -> int:
        if (plain := _PLAIN.fullmatch(figure)) and not is_in_thousands(figure):
            whole, decimals = plain.groups("")
        elif in_groups := _GROUPED.fullmatch(figure):
            whole, decimals = re.sub(r"\D", "", in_groups[1]), in_groups[3] or ""
        else:
            raise self._unreadable()
        if len(decimals) > 2:
            message = gettext(
                "“%(typed)s” could mean thousands or decimals. Give at most two decimals, "
                "and no mark between thousands."
            )
            raise ValidationError(message % {"typed": typed})
        return int(whole or 0) * 100 + int(decimals.ljust(2, "0"))

    def _unreadable(self) -> ValidationError:
        return ValidationError(gettext("Give an amount such as 0.25 or 0,25."))


def _is_a_symbol(sign: str) -> bool:
    return len(sign) == 1 and unicodedata.category(sign) == "Sc"


def _could_be_a_sign(text: str) -> bool:
    """Letters and symbols, as in "kr." and "S/". Any other mark may be part of the amount."""
    kinds = {unicodedata.category(character) for character in text if character not in "./ "}
    return all(kind[0] in "LM" or kind in ("Sc", "So") for kind in kinds)


class Choice(forms.ChoiceField):
    default_error_messages = {
        "required": _("Choose one."),
        "invalid_choice": _("Choose one of those offered."),
    }

    def to_python(self, value: Any) -> str:
        return tidy(str(value or "")).lower()


class Pick(forms.TypedChoiceField):
    """One of some players, by seat or by id."""

    default_error_messages = {
        "required": _("Choose a player."),
        "invalid_choice": _("Choose one of the players offered."),
    }

    def __init__(self, players: Iterable[tuple[int, str]], blank: str = "", **options: Any) -> None:
        choices = [("", blank or gettext("Choose")), *players]
        super().__init__(choices=choices, coerce=int, empty_value=None, **options)


class Day(forms.DateField):
    """A browser shows the day in its reader's way, but takes and sends it only in this one."""

    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]
    default_error_messages = {"invalid": _("Give a date as year-month-day, such as 2026-03-31.")}

    def validate(self, value: date | None) -> None:
        if value and not 1900 <= value.year < 3000:
            raise ValidationError(_("Give a date from 1900 to 2999."))
