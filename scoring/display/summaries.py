"""A game, and a whole session, summed up for the page and for paper."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from scoring.display import charts, settling
from scoring.display.standings import (
    Explained,
    ScoreSheet,
    Standing,
    explained,
    score_sheet,
    standings,
)
from scoring.reading.book import Book
from scoring.reading.debts import Kitty, Unit, by_unit
from scoring.rules.faults import plural
from scoring.rules.figures import Figures, figures_of
from scoring.rules.result import result_of, won_earlier
from scoring.words import amounts, log, results, rulebook
from scoring.words.text import listed


class GameSummary:
    """Each part is worked out only if the template shows it."""

    def __init__(self, book: Book) -> None:
        self.book, self.game, self.sheet, self.names = book, book.game, book.sheet, book.names
        self.result = result_of(book.sheet)

    def title(self) -> str:
        return rulebook.title(self.sheet.rules, self.sheet.preset)

    def headline(self) -> str:
        return results.headline(self.sheet, self.names)

    def margin(self) -> str:
        return results.margin(self.sheet)

    def day(self) -> datetime:
        return self.game.table.local(self.game.session.started_at)

    def length(self) -> str:
        return amounts.length(self.game.seconds)

    def as_text(self) -> str:
        day = self.day()
        return results.result_as_text(self.sheet, self.names, f"{day.day} {day:%B %Y}")

    def rules(self) -> list[str]:
        stakes = self.sheet.stakes
        played_with = [f"Played with {rulebook.stakes_in_full(stakes)}."]
        return [
            *rulebook.what_scores(self.sheet.rules),
            *(played_with if stakes.stack or stakes.chip_cents else []),
            *rulebook.changes_during(self.sheet),
        ]

    def latest_change(self) -> str:
        """What Undo would take back, if anything."""
        return log.latest_change(self.sheet, self.names) if self.sheet.before else ""

    def won_earlier(self) -> int | None:
        return won_earlier(self.sheet)

    def standings(self) -> list[Standing]:
        return list(standings(self.sheet, self.names).values())

    def last_round(self) -> Explained | None:
        return explained(self.sheet.last_round, self.names)

    def score_sheet(self) -> ScoreSheet:
        return score_sheet(self.sheet, self.names)

    def latest_rounds(self) -> ScoreSheet:
        return score_sheet(self.sheet, self.names, latest=True)

    def notes(self) -> list[str]:
        return list(results.notes(self.sheet, self.names))

    def absent(self) -> list[Standing]:
        return [s for s in self.standings() if s.absence] if self.sheet.seating.absent else []

    def chart(self) -> charts.Chart | None:
        return charts.game_chart(self.sheet, self.names)

    def settlement(self) -> settling.Settlement:
        return settling.game_settlement(self.book, settling.leavers(self.book))


class Totals(NamedTuple):
    name: str
    figures: Figures
    amounts: list[str]


@dataclass
class SessionSummary:
    books: list[Book]

    @cached_property
    def games(self) -> list[GameSummary]:
        return [GameSummary(book) for book in self.books]

    @cached_property
    def names(self) -> dict[int, str]:
        """By player."""
        return Kitty(Unit(False), self.books).names

    @cached_property
    def figures(self) -> dict[int, Figures]:
        """By player. The totals in these mix currencies, so only the counts are shown."""
        summed: dict[int, Figures] = defaultdict(Figures)
        for book in self.books:
            for seat, figures in figures_of(book.sheet).items():
                summed[book.sitters[seat].player_id] += figures
        return summed

    @cached_property
    def columns(self) -> dict[str, dict[int, str]]:
        """Points, chips and each currency, apart."""
        columns = {}
        if points := [book for book in self.books if not book.sheet.rules.for_chips]:
            scores = Kitty(Unit(False), points).nets
            columns["Points"] = {who: amounts.number(score) for who, score in scores.items()}
        chips = by_unit(book for book in self.books if book.sheet.rules.for_chips)
        for unit, kitty in sorted(chips.items()):
            nets = {who: settling.net_in(net, unit) for who, net in kitty.nets.items()}
            columns[f"Net {unit.name}"] = nets
        return columns

    def totals(self) -> list[Totals]:
        ordered = sorted(
            self.figures.items(), key=lambda pair: (-pair[1].wins, -pair[1].rounds_won)
        )
        return [
            Totals(
                self.names[who], figures, [column.get(who, "–") for column in self.columns.values()]
            )
            for who, figures in ordered
        ]

    def highlights(self) -> Iterator[str]:
        for currency in ("points", "chips"):
            yield from self._biggest_round(currency)
        for figure, sentence, noun in (
            ("rounds_won", "went out most", "round"),
            ("comets_played", "played the Comet most", "time"),
            ("comets_caught", "got caught with the Comet most", "time"),
        ):
            counts = {who: getattr(figures, figure) for who, figures in self.figures.items()}
            most = max(counts.values(), default=0)
            leaders = [self.names[who] for who, count in counts.items() if count == most]
            if most > 1 and len(leaders) <= 2:
                each = " each" if len(leaders) > 1 else ""
                yield f"{listed(leaders)} {sentence}: {plural(most, noun)}{each}."

    def _biggest_round(self, currency: str) -> Iterator[str]:
        scores = [
            (score, book.names[seat], played.number, place)
            for place, book in enumerate(self.books, 1)
            if book.sheet.rules.currency == currency
            for played in book.sheet.counted_rounds
            for seat, score in played.scores.items()
            if seat == played.facts.winner
        ]
        if scores:
            score, _, number, place = max(scores, key=lambda found: found[0])
            who = [name for won, name, *_ in scores if won == score]
            where = f"round {number}" + (f" of game {place}" if len(self.books) > 1 else "")
            where = where if len(who) == 1 else f"each of {len(who)} rounds"
            names = listed(dict.fromkeys(who))
            yield f"Biggest win in {currency}: {names}, {amounts.signed(score)} in {where}."
