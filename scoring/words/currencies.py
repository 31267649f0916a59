"""Currency signs as people type them."""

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


def currency_key(sign: str) -> str:
    """Equal for two spellings of one currency, such as "kr" and "Kr.", or "€" and "EUR"."""
    key = name_key(sign).replace(".", "").replace(" ", "")
    return MEANS.get(key, key)
