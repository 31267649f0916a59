"""Currency signs as people type them."""

from scoring.words.language import gettext_noop
from scoring.words.text import name_key

# Only spellings that can mean one currency. "$" and "USD" stay apart, as do "kr" and "NOK".
_SPELLINGS = {
    "€": ("eur", "euro", "euros"),
    "£": ("gbp",),
    "₹": ("inr",),
    "₩": ("krw",),
    "₪": ("ils", "nis"),
    "₺": ("try", "tl"),
    "₴": ("uah", "грн"),
    "₽": ("rub",),
    "zł": ("pln", "zl"),
    "kč": ("czk", "kc"),
    "usd": ("us$",),
    "brl": ("r$",),
    "jpy": ("円", "yen"),
}
MEANS = {spelling: sign for sign, spellings in _SPELLINGS.items() for spelling in spellings}
PENCE, CENTS = ("p", "pence"), ("c", "¢", "ct", "cts", "cent", "cents")
# Besides any sign with a "$" in it.
HAVE_CENTS = ("€", "usd", "cad", "aud", "nzd", "brl", "mxn", "chf", "fr", "zar", "r")
MISREAD: dict[str, str] = {
    # Translators: what was typed is as in "0.50p" or "$20c".
    "mixed_coins": gettext_noop(
        "“%(typed)s” mixes small change with whole money. Give an amount such as 0.25 or 0,25."
    ),
    # Translators: what was typed is as in "20c".
    "whose_cents": gettext_noop("Say which currency “%(typed)s” is in, such as $ or €."),
    "other_currency": gettext_noop("“%(typed)s” is not an amount in %(sign)s."),
}


def currency_key(sign: str) -> str:
    """Equal for two spellings of one currency, such as "kr" and "Kr.", or "€" and "EUR"."""
    key = name_key(sign).replace(".", "").replace(" ", "")
    return MEANS.get(key, key)


def coin_of(sign: str) -> str:
    """ "p" or "c" if this is a way to write pence or cents."""
    key = currency_key(sign)
    return next((names[0] for names in (PENCE, CENTS) if key in names), "")


def coin_in(sign: str) -> str:
    """ "p" or "c" if that is a hundredth of this currency."""
    key = currency_key(sign)
    if key == "£":
        return "p"
    return "c" if "$" in key or key in HAVE_CENTS else ""
