"""How a game stands or ended, in words."""

from collections.abc import Iterator

from scoring.rules.faults import Names, plural
from scoring.rules.result import leaders, ranks, result_of, tied_at_the_target, won_earlier
from scoring.rules.sheet import Sheet
from scoring.words import rulebook
from scoring.words.amounts import total
from scoring.words.text import listed


def who_won(winners: list[str]) -> str:
    if not winners:
        return "Ended with no winner"
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}"


def headline(sheet: Sheet, names: Names) -> str:
    if result := result_of(sheet):
        return who_won([names[seat] for seat in result.winners])
    ahead = leaders(sheet.totals)
    if len(ahead) == len(sheet.totals):
        return "All level"
    return f"{listed(names[seat] for seat in ahead)} {'is' if len(ahead) == 1 else 'are'} ahead"


def margin(sheet: Sheet) -> str:
    first, second = sorted(sheet.totals.values(), reverse=True)[:2]
    rounds = plural(sheet.rounds_counted, "round")
    lead = f", by {first - second}" if first > second else ""
    return f"{total(first, sheet.rules)} {sheet.rules.currency} in {rounds}{lead}"


def result_as_text(sheet: Sheet, names: Names, day: str) -> str:
    standings = [
        f"{rank}. {names[seat]} {total(sheet.totals[seat], sheet.rules)}"
        for seat, rank in ranks(sheet.totals).items()
    ]
    game = rulebook.title(sheet.rules, sheet.preset)
    return "\n".join(
        [f"Commit, {day}: {game}", f"{headline(sheet, names)}: {margin(sheet)}.", *standings]
    )


def notes(sheet: Sheet, names: Names) -> Iterator[str]:
    """What the table should know, though none of it stops play."""
    if number := won_earlier(sheet):
        yield (
            f"The target was reached after round {number}. The later rounds still count: "
            "strike them if the game should have ended there."
        )
    if result_of(sheet):
        return
    if tied_at_the_target(sheet):
        level = listed(names[seat] for seat in leaders(sheet.totals))
        yield f"{level} are level at the top, so play goes on."
    deal = sheet.next_deal
    for seat in deal.seats:
        if (stack := sheet.stack(seat)) is not None and stack < deal.rules.ante:
            yield f"{names[seat]}'s stack can't cover the ante. Top up under Menu, Chips."
    if not sheet.rounds_dealt and (note := rulebook.table_size_note(deal.rules, len(deal.seats))):
        yield note
