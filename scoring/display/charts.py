"""Line charts as coordinates for an SVG template.

A line has its player's colour, but also a dash of its own and a label at its end, so that none
depends on colour.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.rules.faults import Names
from scoring.rules.sheet import Round, Sheet
from scoring.words import amounts
from scoring.words.badges import Look
from scoring.words.language import gettext
from scoring.words.text import comma_joined, isolated

# In the 360 units that templates/parts/chart.html is wide.
LEFT, RIGHT, TOP, BOTTOM = 34, 250, 10, 22
# Where labels are short, the lines go on further than RIGHT.
LABEL_HEIGHT, LABEL_LETTERS, LETTER_WIDTH, LABELS_END = 13, 11, 10, 346
# Each is drawn thick, and from the seventh line on thin.
DASHES = ("none", "7 3", "1.5 2.5", "9 2 2 2", "3.5 2.5", "12 2 1.5 2 1.5 2")
THICK, THIN = "1.9", "1"


class Series(NamedTuple):
    name: str
    values: Sequence[int]
    end: str
    look: Look | None = None


class Line(NamedTuple):
    look: Look | None
    dash: str
    width: str
    points: str
    label: str
    end_y: int
    label_y: int


@dataclass(frozen=True)
class Chart:
    description: str
    height: int
    right: int
    lines: tuple[Line, ...]
    levels: tuple[tuple[int, str], ...]
    marks: tuple[tuple[int, str], ...]
    # Those whose names are too long for a label, which has their badge's letters instead.
    key: tuple[Series, ...]


def game_chart(sheet: Sheet, names: Names, looks: Mapping[int, Look]) -> Chart | None:
    if not sheet.rounds_counted:
        return None
    series = [
        Series(names[seat], values, amounts.total(values[-1], sheet.rules), looks.get(seat))
        for seat, values in _running_totals(sheet).items()
    ]
    last = sheet.rounds_dealt
    step = _round_step(last / 6)
    marks = {n: str(n) for n in range(step, last + 1, step)}
    return chart(series, marks, gettext("Running totals by round"))


def chart(
    series: list[Series],
    marks: dict[int, str],
    title: str,
    write: Callable[[int], str] = amounts.number,
) -> Chart:
    """`marks` labels some positions along the bottom, and `write` words a value at the side."""
    height = max(170, len(series) * LABEL_HEIGHT + TOP + BOTTOM)
    values = [0, *(value for one in series for value in one.values)]
    step = _round_step((max(values) - min(values)) / 5)
    low, high = min(values), max(*values, min(values) + 1)
    levels = range(low + -low % step, high + 1, step)
    last = len(series[0].values) - 1

    labels = [f"{_label(one)} {one.end}".strip() for one in series]
    right = max(RIGHT, LABELS_END - LETTER_WIDTH * max(map(len, labels)))

    def x(position: int) -> int:
        return round(LEFT + (right - LEFT) * position / last)

    def y(value: int) -> int:
        return round(TOP + (height - TOP - BOTTOM) * (high - value) / (high - low))

    ordered = sorted(enumerate(series), key=lambda pair: -pair[1].values[-1])
    label_ys = _spread([y(one.values[-1]) for _, one in ordered], height - BOTTOM)
    lines = [
        Line(
            one.look,
            DASHES[index % len(DASHES)],
            THICK if index < len(DASHES) else THIN,
            " ".join(f"{x(position)},{y(value)}" for position, value in enumerate(one.values)),
            labels[index],
            y(one.values[-1]),
            label_y,
        )
        for (index, one), label_y in zip(ordered, label_ys, strict=True)
    ]
    ends = comma_joined(f"{one.name} {one.end or write(one.values[-1])}" for _, one in ordered)
    return Chart(
        # Translators: a chart read aloud. %(ends)s is as in "Ana 12, Ben 7".
        gettext("%(title)s, ending at %(ends)s") % {"title": title, "ends": ends},
        height,
        right,
        tuple(lines),
        tuple((y(level), write(level)) for level in levels),
        tuple((x(position), label) for position, label in marks.items()),
        tuple(one for _, one in ordered if one.look and _label(one) != one.name),
    )


def _running_totals(sheet: Sheet) -> dict[int, list[int]]:
    """By seat, from before the first round. An adjustment counts with the round before it."""
    after: dict[int, Mapping[int, int]] = {0: {}}
    number = 0
    for line, totals in sheet.running_totals():
        if isinstance(line, Round):
            number = line.number
        after[number] = totals
    return {seat: [totals.get(seat, 0) for totals in after.values()] for seat in sheet.totals}


def _label(series: Series) -> str:
    """A name is never cut short, since two could then read the same."""
    if len(series.name) <= LABEL_LETTERS:
        return series.name
    return isolated(series.look.badge) if series.look else ""


def _round_step(least: float) -> int:
    """1, 2, 5, 10, 20, 50 and so on."""
    power: int = 10 ** math.floor(math.log10(max(least, 1)))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


def _spread(wanted: list[int], floor: int) -> list[int]:
    """Labels as near their lines as they can be without touching."""
    placed: list[int] = []
    for y in wanted:
        placed.append(max(y, placed[-1] + LABEL_HEIGHT) if placed else y)
    return [min(y, floor - LABEL_HEIGHT * (len(placed) - 1 - i)) for i, y in enumerate(placed)]
