"""Names and notes as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from scoring.words.language import gettext

SHORT_NAME = 14

# Controls, lone surrogates, direction marks and overrides, and zero-width padding.
# The joiners U+200C and U+200D stay: Persian and emoji are spelled with them.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\uffff]"
)
_SEPARATORS = re.compile("[,;\t\n\r\v\f\x85\u2028\u2029\uff0c\uff1b\u3001\u060c\u061b]")
# What one keyboard types where another types the key.
_SWAPPED = {
    "'": "`\xb4\u02b9\u02bb\u02bc\u05f3\u2018\u2019\u201a\u201b\u2032\uff07",
    '"': "\xab\xbb\u05f4\u201c\u201d\u201e\u2033",
    "-": "\u05be\u2010\u2011\u2012\u2013\u2014\u2015\u2212",
    "i": "\u0130\u0131",  # Turkish pairs its capitals and small letters the other way
    "\u015f": "\u0218\u0219",  # Romanian's comma, typed as a cedilla
    "\u0163": "\u021a\u021b",
    "\u064a": "\u06cc",  # Persian's yeh and kaf, typed as Arabic's
    "\u0643": "\u06a9",
}
UNSWAPPED = {typed: key for key, marks in _SWAPPED.items() for typed in marks}
_UNSWAP = str.maketrans(UNSWAPPED)
# Joiners, variation selectors, fillers and Arabic's stretching stroke.
_HIDDEN = re.compile(
    "[\u034f\u0640\u115f\u1160\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Letters that Unicode does not take apart into a plain letter and a mark.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "ð": "d", "đ": "d", "ħ": "h", "ł": "l", "ø": "o", "œ": "oe", "þ": "th"}
)


def tidy(text: str) -> str:
    """One line with single spaces, and nothing that could disturb the text around it."""
    line = " ".join(_UNSEEN.sub("", " ".join(text.split())).split())
    shows = any(unicodedata.category(character)[0] in "LNPS" for character in line)
    return unicodedata.normalize("NFC", line) if shows else ""


def split_names(text: str) -> list[str]:
    return [name for part in _SEPARATORS.split(text) if (name := tidy(part))]


def name_key(name: str) -> str:
    """Equal for "ana" and "Ana". No two players of a table share one."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def spelling(name: str) -> str:
    """Equal also where only a keyboard's marks differ, such as a straight and a curly apostrophe.

    Two stored players may share one, so their `name_key` is tried first.
    """
    key = _HIDDEN.sub("", name_key(name.translate(_UNSWAP)))
    # A phone turns two hyphens into a dash, and "İ" in small letters may keep its dot as a mark.
    key = re.sub("-+", "-", key).replace("i\u0307", "i")
    return " ".join(unicodedata.normalize("NFKC", key).split())


def alphabetical(name: str) -> bytes:
    """A sort key that puts Émile among the Es. Bytes, which every database orders alike."""
    parts = unicodedata.normalize("NFKD", spelling(name)).translate(_PLAIN_LETTERS)
    letters = "".join(part for part in parts if part.isalnum() or part == " ")
    return f"{letters}\0{name_key(name)}".encode()


def isolated(text: str) -> str:
    """Fence right-to-left text, which would otherwise pull nearby numbers across it."""
    if text.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text):
        return text
    return f"\u2068{text}\u2069"


def shortened(name: str, others: Iterable[str], badge: str) -> str:
    """For a line with little room. It never reads like the short form of another name."""
    if len(name) <= SHORT_NAME:
        return name
    taken = {form for other in others if other != name for form in (other, *_short_forms(other))}
    forms = _short_forms(name)
    return next((form for form in forms if form not in taken), f"{forms[0]} ({badge})")


def _short_forms(name: str) -> list[str]:
    first, *rest = name.split(" ")
    if len(first) > SHORT_NAME:
        first = first[: SHORT_NAME - 1] + "…"
    return [first, f"{first} {rest[-1][0]}"] if rest else [first]


def comma_joined(items: Iterable[str]) -> str:
    most, *rest = list(items) or [""]
    for item in rest:
        # Translators: joins the items of a list, as in "Ana, Ben".
        most = gettext("%(most)s, %(next)s") % {"most": most, "next": item}
    return most


def listed(items: Iterable[str]) -> str:
    *most, last = list(items) or [""]
    if not most:
        return last
    # Translators: ends a list, as in "Ana, Ben and Cal".
    return gettext("%(most)s and %(last)s") % {"most": comma_joined(most), "last": last}
