"""Where each part of a picture goes. It grows downward, so that nothing is ever cut off.

SVG wraps no text, and the fonts are the reader's, so widths here are generous guesses.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from scoring.display.pictures import Picture, PictureRow

WIDTH, MARGIN, GAP = 360, 20, 8
LEFT, RIGHT = MARGIN, WIDTH - MARGIN
NAMES_LEFT = LEFT + 38
PIXELS_TO_A_UNIT = 3
# A picture can use no stylesheet. These are --c0 to --c11 of site.css.
COLOURS = (
    *("#ad4318", "#235fa4", "#7b3d94", "#0d6f73", "#7a5e00", "#a82c66"),
    *("#3b7020", "#4a49b8", "#6e4a34", "#4f5d6b", "#b3202c", "#1d3a5f"),
)
# No escape can carry these.
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_FENCE, _END_OF_FENCE, _JOINER = "\u2068", "\u2069", "\u200d"
_FLAG_HALF = re.compile("[\U0001f1e6-\U0001f1ff]")
_SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")
_EMS = (
    dict.fromkeys("ijlI.,:;'\u2019!· \xa0", 0.36)
    | dict.fromkeys("frt-()", 0.48)
    | dict.fromkeys("mwMW@%&ÆŒæœЖШЩЮМФЫжшщюмфы", 1.12)
    | {"\ufdfd": 10.0}
)


class Style(NamedTuple):
    size: int
    is_bold: bool = False
    is_serif: bool = False
    colour: str = "#f7f3e9"

    @property
    def leading(self) -> int:
        return round(self.size * 1.3)


SMALL, HIGHLIGHT = Style(12), Style(13, colour="#f8e7bd")
NAME, FIGURE = Style(17, is_bold=True), Style(20, is_bold=True, is_serif=True)
HEADLINES = [Style(size, is_bold=True, is_serif=True) for size in (32, 26, 20)]


class PlacedText(NamedTuple):
    words: str
    x: int
    y: int
    style: Style
    anchor: str = "start"


class Disc(NamedTuple):
    x: int
    y: int
    colour: str


@dataclass
class Layout:
    width: int = WIDTH
    height: int = MARGIN
    texts: list[PlacedText] = field(default_factory=list)
    discs: list[Disc] = field(default_factory=list)
    rules: list[int] = field(default_factory=list)

    def pixels(self) -> tuple[int, int]:
        return self.width * PIXELS_TO_A_UNIT, self.height * PIXELS_TO_A_UNIT

    def put(self, words: str, x: int, y: int, style: Style, anchor: str = "start") -> None:
        if words:
            self.texts.append(PlacedText(_NOT_XML.sub("", words), x, y, style, anchor))

    def write(self, words: str, style: Style, left: int = LEFT, right: int = RIGHT) -> None:
        """Below all that is there."""
        for line in _wrapped(words, style, right - left):
            self.put(line, left, self.height + style.size, style)
            self.height += style.leading


def layout_of(picture: Picture) -> Layout:
    layout = Layout()
    layout.write(picture.dateline, SMALL)
    fitting = (one for one in HEADLINES if _width(picture.headline, one) <= RIGHT - LEFT)
    layout.write(picture.headline, next(fitting, HEADLINES[-1]))
    layout.write(picture.about, SMALL)
    if picture.heading:
        layout.put(picture.heading, RIGHT, layout.height + SMALL.size, SMALL, "end")
        layout.height += SMALL.size
    layout.height += GAP
    widest = max((_width(row.figure, FIGURE) for row in picture.rows), default=0)
    right = max(RIGHT - widest - GAP, NAMES_LEFT + 3 * NAME.size)
    notes_fit = all(
        NAMES_LEFT + _width(row.name, NAME) + GAP + _width(row.note, SMALL) <= right
        for row in picture.rows
        if row.note
    )
    for row in picture.rows:
        _add_row(layout, row, right, notes_fit=notes_fit)
    for highlight in picture.highlights:
        layout.height += GAP // 2
        layout.write(highlight, HIGHLIGHT)
    layout.height += MARGIN
    return layout


def _add_row(layout: Layout, row: PictureRow, right: int, *, notes_fit: bool) -> None:
    top = layout.height
    layout.rules.append(top)
    layout.height += 10
    layout.write(row.name, NAME, NAMES_LEFT, right)
    if not notes_fit:
        layout.write(row.note, SMALL, NAMES_LEFT, right)
    layout.height += 10
    middle = (top + layout.height) // 2
    if notes_fit:
        layout.put(row.note, right, middle + 5, SMALL, "end")
    layout.put(row.figure, RIGHT, middle + 7, FIGURE, "end")
    disc = Disc(LEFT + 15, middle, COLOURS[row.look.colour])
    layout.discs.append(disc)
    size = min(13, 26 * 13 // max(1, _width(row.look.badge, Style(13))))
    layout.put(row.look.badge, disc.x, middle + round(size / 3), Style(size, True), "middle")


def _wrapped(text: str, style: Style, room: int) -> list[str]:
    """Broken between words, and within one only if no line could hold it."""
    lines = [""]
    for word in re.findall(r"[^ -]*-+ *|[^ -]+ *", text):
        for piece in [word] if _width(word.rstrip(), style) <= room else _letters(word):
            if lines[-1] and _width((lines[-1] + piece).rstrip(), style) > room:
                lines.append("")
            lines[-1] += piece
    fenced, still_open = [], 0
    for line in filter(None, lines):
        whole = _FENCE * still_open + line.strip()
        still_open = whole.count(_FENCE) - whole.count(_END_OF_FENCE)
        fenced.append(whole + _END_OF_FENCE * still_open)
    return fenced


def _letters(text: str) -> list[str]:
    """As a reader counts them: an accent stays with its letter, and an emoji in one piece."""
    letters: list[str] = []
    for character in text:
        last = letters[-1] if letters else ""
        is_mark = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
        ends_a_flag = _FLAG_HALF.fullmatch(last) and _FLAG_HALF.match(character)
        joins = is_mark or ends_a_flag or last.endswith(_JOINER) or _SKIN_TONE.match(character)
        if last and joins and character != _FENCE:
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _width(text: str, style: Style) -> int:
    return round(sum(map(_ems, text)) * style.size * (1 if style.is_bold else 0.88))


def _ems(character: str) -> float:
    kind = unicodedata.category(character)
    if character in _EMS:
        return _EMS[character]
    if kind in ("Mn", "Me", "Cf"):
        return 0
    if kind == "So" or unicodedata.east_asian_width(character) in "WF":
        return 1.4 if kind[0] == "S" else 1.14
    if kind == "Lu":
        return 0.82
    # The scripts of India and beyond have wider letters than Latin, Hebrew and Arabic.
    return 1.1 if kind == "Lo" and character >= "\u0900" else 0.68
