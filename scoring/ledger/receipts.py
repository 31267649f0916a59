"""Keeping the answer to a post that did not simply become a game's next entry."""

from itertools import takewhile

import msgspec

from scoring.ledger import games
from scoring.ledger.tickets import Ticket
from scoring.models import Game, Receipt
from scoring.reading.book import Book, Logged, book_of
from scoring.reading.receipts import DroppedRun, Receipts
from scoring.rules.entries import Joined, Recorded, SatOut
from scoring.rules.merge import Keep, Merge, MergePlan


def keep(
    receipts: Receipts, token: str, number: int, *, dropped: bool = False, run: str = ""
) -> None:
    """Note that the game's entry of this number stands for the token."""
    book = receipts.book
    entry = book.log[number - 1].id
    Receipt.objects.create(game=book.game, token=token, entry=entry, dropped=dropped, run=run)
    receipts.kept[token] = entry, dropped


def keep_beginning(game: Game, token: str) -> None:
    """Note that a post began this game, or joined it."""
    if token:
        # A rematch opens with those who sit out, all at one moment.
        log = book_of(game).log
        opening = list(takewhile(lambda row: _is_of_the_opening(row, log[0]), log))
        Receipt.objects.get_or_create(game=game, token=token, defaults={"entry": opening[-1].id})


def _is_of_the_opening(row: Logged, first: Logged) -> bool:
    is_seating = isinstance(row.entry, Joined | SatOut) and not row.fingerprint
    return row is first or (is_seating and row.at == first.at)


def store_merged(
    receipts: Receipts,
    mine: Book,
    merge: Merge,
    plan: MergePlan,
    kept: Keep | None,
    tokens: list[str],
) -> None:
    """Store a plan's entries, and a receipt for each of the posts that made `mine`."""
    book = receipts.book
    if plan.steps:
        for seat in sorted(mine.sitters.keys() - book.sitters.keys()):
            games.give_seat(book, mine.sitters[seat].name)
    stands_as: dict[str, int] = {}
    for entry, own in plan.steps:
        row = mine.log[own - 1] if own > merge.base else None
        if row:
            games.append(book, entry, Ticket(row.token, "", row.fingerprint), row.at)
            stands_as[row.token] = len(book.log)
        else:
            # Dated no later than it must be, so that the entries after it keep their own times.
            games.append(book, entry, now=book.log[-1].at)
    for step in merge.my_agreed:
        same_hand = book.sheet.round(step.rounds_dealt)
        if same_hand and isinstance(step.entry, Recorded):
            stands_as[mine.log[step.entry_number - 1].token] = same_hand.entry_number

    goes_on_at = _goes_on_at(book, merge, kept)
    dropped = _dropped(merge) if kept == "theirs" else []
    lost = {mine.log[number - 1].token for number in dropped}
    rounds = {row.token for row in mine.log if isinstance(row.entry, Recorded)}
    for token in tokens:
        number = stands_as.get(token, goes_on_at) if token in rounds else goes_on_at
        run = DroppedRun.of(mine, merge.base, dropped) if dropped and token == tokens[-1] else None
        text = msgspec.json.encode(run).decode() if run else ""
        keep(receipts, token, number, dropped=token in lost, run=text)


def _goes_on_at(book: Book, merge: Merge, kept: Keep | None) -> int:
    """The entry that a later post follows, if its phone had not yet heard of this merge.

    That phone has gone on from its own last round, so it may have entered the other's later ones.
    """
    mine = merge.mine[-1]
    if kept:
        their_next = book.sheet.round(mine.rounds_dealt + 1) if kept == "theirs" else None
        return their_next.entry_number - 1 if their_next else len(book.log)
    if book.sheet.rounds_dealt == mine.rounds_dealt:
        return len(book.log)
    if merge.their_agreed and merge.agreed == mine.rounds_dealt:
        return merge.their_agreed[-1].entry_number
    stored = [step for step in mine.steps() if step.entry_number <= merge.base][-1]
    return merge.base if stored is merge.mine[merge.base - 1] else stored.entry_number


def _dropped(merge: Merge) -> list[int]:
    """The numbers of my entries that keeping theirs leaves out."""
    own = [step for step in merge.my_agreed + merge.my_rest if step.entry_number > merge.base]
    return [step.entry_number for step in own if merge.is_left_out(step)]
