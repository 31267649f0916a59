"""Which player a name means, and which two players may be one person."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

from scoring.models import Player, Seat
from scoring.reading.book import Sitter, book_of
from scoring.words.text import name_key, spelling


def called(players: Iterable[Player], name: str) -> Player | None:
    """The player with this very name, or else the first whose name is another way to type it."""
    key, spelled = name_key(name), spelling(name)
    alike = [player for player in players if spelling(player.name) == spelled]
    return min(alike, key=lambda p: (p.name_key != key, p.merged, p.pk), default=None)


def seat_called(sitters: Mapping[int, Sitter], name: str) -> int | None:
    """As `called`, among the seats of one game."""
    key, spelled = name_key(name), spelling(name)
    alike = [seat for seat, sitter in sitters.items() if spelling(sitter.name) == spelled]
    return min(alike, key=lambda seat: name_key(sitters[seat].name) != key, default=None)


def lookalikes(players: Iterable[Player]) -> list[tuple[Player, Player]]:
    """Pairs with one spelling who could be merged, the earlier of the two first."""
    alike: dict[str, list[Player]] = defaultdict(list)
    for player in sorted(players, key=lambda player: player.pk):
        alike[spelling(player.name)].append(player)
    pairs = [pair for same in alike.values() for pair in pairwise(same)]
    return [pair for pair in pairs if all(spare_seat(*seats) for seats in shared_seats(*pair))]


def shared_seats(player: Player, other: Player) -> list[tuple[Seat, Seat]]:
    """Their two seats in each game that they share."""
    theirs = {seat.game_id: seat for seat in other.seats.filter(game__seats__player=player)}
    own = player.seats.filter(game__seats__player=other).select_related("game")
    return [(seat, theirs[seat.game_id]) for seat in own]


def spare_seat(own: Seat, other: Seat) -> Seat | None:
    """Of two seats in one game, one that counts for nothing. With none, they are two people."""
    for seat in (own, other):
        if _is_unused(seat):
            return seat
    return own if own.game.deleted else None


def _is_unused(seat: Seat) -> bool:
    if seat.rank is None:
        return True
    if seat.rounds or seat.games or seat.total:
        return False
    return seat.game.finished or book_of(seat.game).sheet.seating.absence(seat.number) == "left"
