"""A game, and a whole session, summed up for the page and for paper."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from scoring.display import charts, highlights, settling
from scoring.display.evening import Night, night_of
from scoring.display.standings import (
    Explained,
    ScoreSheet,
    Standing,
    explained,
    score_sheet,
    standings,
)
from scoring.models import Session
from scoring.reading.book import Book
from scoring.reading.sittings import Sitting, sittings_of
from scoring.rules.entries import Corrected, Recorded
from scoring.rules.replay import taking_back
from scoring.rules.result import result_of, won_earlier
from scoring.rules.ruleset import Rules
from scoring.words import amounts, dates, log, results, rulebook
from scoring.words import evening as words
from scoring.words.highlights import Highlight
from scoring.words.language import gettext
from scoring.words.table_page import word
from scoring.words.text import isolated

# What fits across a printed sheet's heading, counting each name's longest word and its gap.
LETTERS_ACROSS = 100
FEW_DIFFERENCES = 2


class RuleSet(NamedTuple):
    heading: str
    sentences: list[str]


class GameSummary:
    """Each part is worked out only if the template shows it."""

    def __init__(self, book: Book, sitting: Sitting | None = None) -> None:
        """`sitting` is the evening's part of it, where that is all that is to be shown."""
        self.sitting = sitting or Sitting(book)
        self.book, self.game, self.sheet, self.names = book, book.game, book.sheet, book.names
        self.result = result_of(book.sheet)

    def title(self) -> str:
        return rulebook.title(self.sheet.rules, self.sheet.preset)

    def headline(self) -> str:
        return results.headline(self.sheet, self.names)

    def headline_so_far(self) -> str:
        """For paper, which outlasts a game in play."""
        if self.result:
            return self.headline()
        # Translators: %(headline)s is as in "Ana is ahead" or "All level".
        return gettext("%(headline)s, so far") % {"headline": self.headline()}

    def margin(self) -> str:
        return results.margin(self.sheet)

    def outcome(self) -> dict[str, str]:
        has_winners = self.result and self.result.winners
        return {"headline": self.headline(), "margin": self.margin() if has_winners else ""}

    def day(self) -> datetime:
        return self.game.table.local(self.game.session.started_at)

    def length(self) -> str:
        return amounts.length(self.game.seconds)

    @cached_property
    def settlements(self) -> list[settling.Settlement]:
        evening = self.game.session
        return (
            settling.on_the_night(evening, sittings_of(evening))
            if self.sheet.rules.for_chips
            else []
        )

    def as_text(self) -> str:
        return results.result_as_text(self.sheet, self.names, dates.day(self.day()))

    def rules(self) -> list[str]:
        stakes = self.sheet.stakes
        sentences = rulebook.what_scores(self.sheet.rules)
        if stakes.stack or stakes.chip_cents:
            # Translators: %(stakes)s is as in "a starting stack of 20".
            played_with = gettext("Played with %(stakes)s.")
            sentences.append(played_with % {"stakes": rulebook.stakes_in_full(stakes)})
        return sentences + rulebook.changes_during(self.sheet)

    def undo(self) -> dict[str, object] | None:
        """What Undo would take back, if anything."""
        sheet, entry = self.sheet, self.sheet.entry
        if sheet.before is None:
            return None
        title, number = word("undo_change"), sheet.rounds_dealt
        if isinstance(entry, Recorded):
            title = word("undo_round", number=number)
        elif isinstance(entry, Corrected):
            title = word("undo_correction", number=entry.number)
        offers_round = not isinstance(entry, Recorded) and taking_back(sheet)
        return {
            "title": title,
            "what": log.latest_change(sheet, self.names),
            "instead": word("undo_instead", number=number) if offers_round else "",
            "round": number,
        }

    def ended_earlier(self) -> str:
        return results.ended_earlier(self.sheet)

    def table_size(self) -> str:
        return results.table_size(self.sheet)

    def won_earlier(self) -> int | None:
        return won_earlier(self.sheet)

    def standings(self) -> list[Standing]:
        return list(standings(self.book).values())

    def last_round(self) -> Explained | None:
        return explained(self.sheet.last_round, self.names)

    def score_sheet(self) -> ScoreSheet:
        whole = score_sheet(self.book)
        return replace(whole, rows=whole.rows[len(whole.rows) - len(self.sitting.lines) :])

    def latest_rounds(self) -> ScoreSheet:
        return score_sheet(self.book, latest=True)

    def notes(self) -> list[str]:
        return list(results.notes(self.sheet, self.names))

    def absent(self) -> list[Standing]:
        return [standing for standing in self.standings() if standing.absence]

    def chart(self) -> charts.Chart | None:
        return charts.game_chart(self.sheet, self.names, self.book.looks)

    def about(self) -> str:
        stakes, parts = self.sheet.stakes, [self.game.title if self.game.past else self.title()]
        if stakes.chip_cents and not self.game.past:
            parts.append(words.a_chip(amounts.worth(1, stakes)))
        if rounds := len(self.sitting.rounds):
            parts.append(amounts.rounds(rounds))
        if self.sitting.before and self.sitting.before.rounds_dealt:
            parts.append(words.begun_earlier(self.sitting.before.rounds_dealt + 1))
        return " · ".join(parts)

    def highlights(self) -> list[Highlight]:
        return highlights.of_game(self.book)

    def names_fit_across(self) -> bool:
        """On paper. If not, they are turned on their side, and so never split."""
        names = (self.names[seat].replace("-", " ") for seat in self.sheet.totals)
        widths = (max(map(len, name.split(" "))) + 1 for name in names)
        return sum(max(width, 7) for width in widths) <= LETTERS_ACROSS


@dataclass
class SessionSummary:
    session: Session
    sittings: list[Sitting]

    @property
    def books(self) -> list[Book]:
        return [sitting.book for sitting in self.sittings]

    @cached_property
    def games(self) -> list[GameSummary]:
        return [GameSummary(sitting.book, sitting) for sitting in self.sittings]

    @cached_property
    def night(self) -> Night:
        return night_of(self.session, self.sittings)

    @cached_property
    def settlements(self) -> list[settling.Settlement]:
        return [] if self.session.past else settling.on_the_night(self.session, self.sittings)

    @cached_property
    def has_rounds(self) -> bool:
        """An evening of past games has only totals: no times, rules or sheets."""
        return any(book.sheet.rounds_dealt for book in self.books)

    def highlights(self) -> list[Highlight]:
        return highlights.of_games(self.sittings)

    def rule_sets(self) -> list[RuleSet]:
        """Each once, and then what changed in the course of any game."""
        numbers: dict[Rules, list[int]] = defaultdict(list)
        changes = []
        for number, book in enumerate(self.books, 1):
            if not book.sheet.rounds_dealt:
                continue
            numbers[book.sheet.rules].append(number)
            if changed := rulebook.changes_during(book.sheet):
                changes.append(RuleSet(words.changes_in(number), changed))
        told = []
        in_full: dict[Rules, int] = {}
        for rules, games in numbers.items():
            sentences = _as_an_earlier_game(rules, in_full)
            if not sentences:
                sentences, in_full[rules] = rulebook.what_scores(rules), games[0]
            told.append(RuleSet(words.rules_of(games, len(self.books)), sentences))
        return told + changes

    def as_text(self) -> str:
        """A few lines for the group chat."""
        session, table = self.session, self.session.table
        day = dates.full_day(table.local(session.started_at))
        dateline = words.dateline(isolated(session.title or table.title), day)
        paragraphs = [f"{dateline}\n{self.night.headline}", "\n".join(self.night.as_lines())]
        return _with_payments(paragraphs, self.settlements)


def _with_payments(paragraphs: list[str], settlements: list[settling.Settlement]) -> str:
    return "\n\n".join([*paragraphs, *(one.debts_as_text for one in settlements if one.owed)])


def _as_an_earlier_game(rules: Rules, earlier: dict[Rules, int]) -> list[str]:
    """One sentence, if these are nearly the rules of a game that is spelled out already."""
    for other, number in earlier.items():
        differences = rulebook.differences(other, rules)
        if other.currency == rules.currency and 0 < len(differences) <= FEW_DIFFERENCES:
            return [words.as_in_game(number, differences)]
    return []
