"""What stood out in a game or an evening. What many share tells nothing, and is left out."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import groupby

from scoring.reading.book import Book
from scoring.reading.sittings import Sitting
from scoring.rules.result import result_of
from scoring.rules.sheet import Line, Round
from scoring.words import highlights as words
from scoring.words.highlights import Highlight, RoundScore

MOST_SHOWN, MOST_SHARING = 4, 2
SHORTEST_STREAK, FEWEST_COMETS = 3, 2


def of_game(book: Book) -> list[Highlight]:
    return of_games([Sitting(book)])


def of_games(sittings: Sequence[Sitting]) -> list[Highlight]:
    """The most telling first."""
    currencies = sorted({one.book.sheet.rules.currency for one in sittings}, reverse=True)
    if len(currencies) == 1:
        currencies_apart = [best_hand(sittings)]
    else:
        currencies_apart = [best_hand(sittings, currency) for currency in currencies]
    found = [
        *currencies_apart,
        comeback(sittings),
        _most(_comets(sittings, "held"), FEWEST_COMETS, sittings, words.caught_with_the_comet),
        _most(_streaks(sittings), SHORTEST_STREAK, sittings, words.streak),
        _most(_comets(sittings, "played"), FEWEST_COMETS, sittings, words.played_the_comet),
    ]
    return [highlight for highlight in found if highlight][:MOST_SHOWN]


def best_hand(sittings: Sequence[Sitting], currency: str = "") -> Highlight | None:
    """None where every round was worth the same, as in a game for nothing but the pot."""
    hands: list[RoundScore] = []
    for number, sitting in _numbered(sittings):
        book = sitting.book
        if currency and book.sheet.rules.currency != currency:
            continue
        names = book.names
        for played in sitting.rounds:
            top = max(played.scores.values())
            seats = [seat for seat, score in played.scores.items() if score == top]
            hands += [RoundScore(names[seat], top, played.number, number) for seat in seats]
    scores = {hand.score for hand in hands}
    if len(scores) < 2:
        return None
    highest = max(scores)
    best = [hand for hand in hands if hand.score == highest]
    if not _stand_out({hand.name for hand in best}, sittings):
        return None
    return words.best_hand(best, currency)


def comeback(sittings: Sequence[Sitting]) -> Highlight | None:
    """The winner who was furthest behind, measured in usual hands, if by more than one."""
    furthest, found = 1.0, None
    for number, sitting in _numbered(sittings):
        book = sitting.book
        sheet, result = book.sheet, result_of(book.sheet)
        won = [max(played.scores.values()) for played in sheet.counted_rounds]
        if not result or len(result.winners) != 1 or not sum(won):
            continue
        (winner,) = result.winners
        behind = max(
            max(totals.values()) - totals[winner] if _was_dealt_in(winner, line) else 0
            for line, totals in sheet.running_totals()
        )
        # A hand for chips also costs the leader, so it closes a gap by more than it scores.
        lost = [min(0, *played.scores.values()) for played in sheet.counted_rounds]
        hands = behind * len(won) / (sum(won) - sum(lost))
        if hands > furthest:
            furthest, found = hands, words.comeback(book.names[winner], behind, number)
    return found


def _was_dealt_in(seat: int, line: Line) -> bool:
    return isinstance(line, Round) and seat in line.deal.seats


def _numbered(sittings: Sequence[Sitting]) -> list[tuple[int, Sitting]]:
    """A game that is alone needs no number."""
    return list(enumerate(sittings, int(len(sittings) > 1)))


def _comets(sittings: Sequence[Sitting], fate: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for sitting in sittings:
        names, facts = sitting.book.names, (played.facts for played in sitting.rounds)
        counts.update(names[f.comet_seat] for f in facts if f.comet == fate and f.comet_seat)
    return counts


def _streaks(sittings: Sequence[Sitting]) -> Counter[str]:
    longest: Counter[str] = Counter()
    for sitting in sittings:
        names = sitting.book.names
        for seat, run in groupby(played.facts.winner for played in sitting.rounds):
            if seat:
                longest[names[seat]] = max(longest[names[seat]], len(list(run)))
    return longest


def _most(
    counts: Counter[str],
    least: int,
    sittings: Sequence[Sitting],
    worded: Callable[[list[str], int], Highlight],
) -> Highlight | None:
    most = max(counts.values(), default=0)
    names = [name for name, count in counts.items() if count == most]
    if most < least or not _stand_out(names, sittings):
        return None
    return worded(names, most)


def _stand_out(names: Collection[str], sittings: Sequence[Sitting]) -> bool:
    everyone = {one.book.sitters[seat].player_id for one in sittings for seat in one.won}
    return len(names) <= MOST_SHARING and len(names) < len(everyone)
