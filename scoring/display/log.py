"""A game's log: its entries, its evenings' payments and its players' changes of name."""

from datetime import datetime
from typing import NamedTuple

from scoring.display.settling import in_unit
from scoring.models import FormerName
from scoring.reading.book import Book
from scoring.reading.tab import payments_of
from scoring.words import log
from scoring.words import tab as words
from scoring.words.language import gettext
from scoring.words.text import isolated


class LogLine(NamedTuple):
    at: datetime
    sentence: str
    is_undone: bool = False


def lines_of(book: Book) -> list[LogLine]:
    """The latest first."""
    told = zip(book.log, log.whole(book.sheets, book.names), strict=True)
    lines = [LogLine(row.at, *line) for row, line in told]
    began, game = book.log[0].at, book.game
    players = [sitter.player_id for sitter in book.sitters.values()]
    for former in FormerName.objects.filter(player__in=players, at__gte=began).order_by("pk"):
        names = {"old": isolated(former.name), "new": isolated(former.new_name)}
        lines.append(LogLine(former.at, gettext("%(old)s is now called %(new)s.") % names))
    evenings = (*game.earlier_sessions.all(), game.session) if book.sheet.rules.for_chips else ()
    for made in (made for evening in evenings for made in payments_of(evening)):
        row = made.row
        if row and made.at >= began and {row.payer_id, row.receiver_id} & set(players):
            pair = isolated(row.payer.name), isolated(row.receiver.name)
            lines.append(
                LogLine(made.at, words.made(row.kind, *pair, in_unit(row.amount, made.unit)))
            )
    return sorted(lines, key=lambda line: line.at)[::-1]
