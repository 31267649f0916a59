"""Writing tables: their players, sessions and links."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from scoring.ledger import evening_records, standings, tab, versions
from scoring.models import Player, Seat, Session, SessionPayment, Table, new_secret
from scoring.reading.history import SESSION_GAP, regulars
from scoring.reading.names import called, shared_seats, spare_seat
from scoring.rules import limits
from scoring.rules.faults import Fault
from scoring.words import badges
from scoring.words.text import alphabetical, isolated, name_key, spelling

# An evening further ahead was dated by a clock that was wrong then, and tonight is another.
CLOCK_PUT_BACK = timedelta(days=6)


class Refused(Exception):
    """Nothing was changed, for these faults. Its message is the first, as a sentence."""

    def __init__(self, *faults: Fault | str) -> None:
        self.faults = [Fault("", fault) if isinstance(fault, str) else fault for fault in faults]
        super().__init__(*(fault.message for fault in self.faults[:1]))


@contextmanager
def locked(table: Table) -> Iterator[None]:
    """The table's turn to write. One that was erased while this waited is 404."""
    with turn(table):
        if not Table.objects.filter(pk=table.pk).exists():
            raise Http404
        yield


@contextmanager
def turn(table: Table) -> Iterator[None]:
    """As `locked`, for a caller whose own first query shows that the table is still there."""
    with transaction.atomic():
        # SQLite has no row locks, but its transaction began by taking the only write lock.
        if connection.features.has_select_for_update:
            get_object_or_404(Table.objects.select_for_update(), pk=table.pk)
        yield


def create(founded_by: str = "", **details: str | int) -> Table:
    """Two sendings of one form, even at once, make one table."""
    if not founded_by:
        return Table.objects.create(**details)
    return Table.objects.get_or_create(founded_by=founded_by, defaults=details)[0]


def describe(table: Table, **details: str | int) -> None:
    """Set the name, the time zone or how seasons go."""
    with locked(table):
        Table.objects.filter(pk=table.pk).update(**details)
        if "name" in details:
            # The watch page names the table.
            versions.change(table.sessions.all())
        table.refresh_from_db()


def replace_keeper_link(table: Table, secret: str) -> None:
    describe(table, keeper_secret=secret, founded_by="")


def replace_members_link(table: Table) -> None:
    describe(table, member_secret=new_secret())


def erase(table: Table) -> None:
    with locked(table):
        table.delete()
        transaction.on_commit(_empty_the_write_ahead_log, robust=True)


def players_named(table: Table, names: Iterable[str], *, apart: bool = False) -> dict[str, Player]:
    """The table's players of these names, made where they are new.

    Two ways to type one name are one player, unless `apart`: an export may hold two such players.
    """
    keys = {name: name_key(name) for name in names}
    wanted = set(keys.values())
    known = {player.name_key: player for player in table.players.order_by("-merged", "-pk")}
    alike = {spelling(p.name): p for key, p in known.items() if not (apart and key in wanted)}
    found = {key: known[key] for key in wanted & known.keys()}
    new: dict[str, Player] = {}
    for name, key in keys.items():
        if key in found:
            continue
        if spelling(name) not in alike:
            new[key] = alike[spelling(name)] = Player(table=table, **_spelled(name))
        found[key] = alike.pop(spelling(name)) if apart else alike[spelling(name)]
    check_room(len(known) + len(new), len(known))
    looks = [player.look for player in known.values()]
    beside = [player.look for player in found.values() if player.pk]
    for player in new.values():
        player.colour, player.badge = badges.look_for(player.name, looks, beside)
        _tell_apart(
            player, [other for other in (*known.values(), *new.values()) if other.pk], looks
        )
        player.save()
        looks.append(player.look)
        beside.append(player.look)
    return {name: found[key] for name, key in keys.items()}


def _tell_apart(new: Player, others: list[Player], looks: list[badges.Look]) -> None:
    """Where a newcomer's name begins like another's, both badges show where they differ."""
    taken = {look.badge.casefold() for look in looks}
    for other in others:
        is_alike = other.name_key[: badges.ALIKE] == new.name_key[: badges.ALIKE]
        pair = is_alike and badges.told_apart(new.name, other.name)
        if pair and not (taken - {other.badge.casefold()}) & {one.casefold() for one in pair}:
            new.badge, other.badge = pair
            Player.objects.filter(pk=other.pk).update(badge=other.badge)
            looks.append(other.look)
            _redraw_pages_of(other)
            return


def check_room(players: int, players_now: int = 0) -> None:
    """Whether a table may grow to so many players. One that is past the limit still plays."""
    if players > max(players_now, limits.PLAYERS_IN_A_TABLE):
        raise Refused(Fault.of("table_full", "name", most=limits.PLAYERS_IN_A_TABLE))


def rename(player: Player, name: str) -> None:
    with locked(player.table):
        others = player.table.players.exclude(pk=player.pk)
        taken = called(player.table.players.all(), name)
        if taken == player:
            taken = None
        if taken:
            if regulars(player.table, even_deleted=True).contains(taken):
                raise Refused(Fault.of("name_taken", "name", name=isolated(taken.name)))
            # Only a seat that nobody plays in has that name, so the two trade names.
            Player.objects.filter(pk=taken.pk).update(name_key="")
        badge = badges.badge_for(name, others.values_list("badge", flat=True))
        Player.objects.filter(pk=player.pk).update(**_spelled(name), badge=badge)
        if taken:
            Player.objects.filter(pk=taken.pk).update(**_spelled(player.name))
            _redraw_pages_of(taken)
        if name != player.name:
            player.former_names.create(name=player.name, new_name=name, at=timezone.now())
        _redraw_pages_of(player)


def set_retired(player: Player, retired: bool) -> None:
    with locked(player.table):
        Player.objects.filter(pk=player.pk).update(retired=retired)


def merge(player: Player, into: Player) -> None:
    with locked(player.table):
        if player.table.players.filter(pk__in=[player.pk, into.pk]).count() < 2:
            raise Refused(Fault.of("merge_needs_two", "into"))
        # A game can't give one player two seats, so in a shared game one keeps the old name.
        spare = [_spare_seat(own, other) for own, other in shared_seats(player, into)]
        Seat.objects.filter(pk__in=[seat.pk for seat in spare]).delete()
        player.seats.update(player=into)
        for seat in spare:
            seat.player = player
        Seat.objects.bulk_create(spare)
        SessionPayment.objects.filter(payer=player).update(payer=into)
        SessionPayment.objects.filter(receiver=player).update(receiver=into)
        SessionPayment.objects.filter(payer=into, receiver=into).delete()
        Table.objects.filter(treasurer=player).update(treasurer=into)
        evening_records.merge(player.table, player.pk, into.pk)
        player.former_names.update(player=into)
        into.former_names.create(name=player.name, new_name=into.name, at=timezone.now())
        if spare:
            Player.objects.filter(pk=player.pk).update(merged=True)
        else:
            player.delete()
        standings.refresh_careers(into.table)
        tab.after_merge(into.table)
        _redraw_pages_of(into)


def not_before_tonight(table: Table, moment: datetime) -> datetime:
    """A clock that was put back leaves the evening in its future. Play goes on from there."""
    now = timezone.now()
    ahead = table.sessions.filter(played_at__gt=now, played_at__lt=now + CLOCK_PUT_BACK, past=False)
    return max([moment, *ahead.values_list("played_at", flat=True)])


def open_at(evenings: QuerySet[Session], moment: datetime) -> QuerySet[Session]:
    """Those that had not closed yet."""
    lately = moment - SESSION_GAP
    is_live = Q(played_at__gte=lately) | Q(reopened_at__gte=lately)
    return evenings.filter(is_live).exclude(closed_at__lte=moment)


def current_session(table: Table, now: datetime) -> Session:
    """The session that play at this moment belongs to."""
    # The upper bound passes over a session imported from a server whose clock was far out.
    evenings = table.sessions.filter(started_at__lte=now + SESSION_GAP, past=False)
    # A round that has waited on a phone goes into the evening that was finished after it.
    in_order = F("closed_at").asc(nulls_last=True), "-played_at"
    if found := open_at(evenings, now).order_by(*in_order).first():
        return found
    evening = table.sessions.create(started_at=now, played_at=now)
    evening_records.begin(evening)
    return evening


def describe_session(session: Session, title: str, note: str) -> None:
    with locked(session.table):
        versions.change(Session.objects.filter(pk=session.pk), title=title, note=note)


def replace_watch_link(session: Session) -> None:
    with locked(session.table):
        # The link of an earlier evening follows a game that was resumed from it.
        earlier = Session.objects.filter(resumed_games__session=session)
        for evening in {session.pk, *earlier.values_list("pk", flat=True)}:
            Session.objects.filter(pk=evening).update(watch_secret=new_secret())


def _spelled(name: str) -> dict[str, str | bytes]:
    return {"name": name, "name_key": name_key(name), "sort_key": alphabetical(name)}


def _spare_seat(own: Seat, other: Seat) -> Seat:
    if seat := spare_seat(own, other):
        return seat
    day = own.player.table.local(own.game.session.started_at).date()
    name, other_name = isolated(own.player.name), isolated(other.player.name)
    raise Refused(Fault.of("shared_a_game", "into", day=day, name=name, other=other_name))


def _redraw_pages_of(player: Player) -> None:
    versions.change_games(player.table.games.filter(seats__player=player))


def _empty_the_write_ahead_log() -> None:
    """SQLite overwrites deleted rows in the database, but its log keeps the pages as they were."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
