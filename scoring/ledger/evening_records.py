"""Writing what an evening brings forward. It follows the tab until the evening closes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec
from django.db.models import Q
from django.utils import timezone

from scoring.models import SESSION_GAP, Game, Seat, Session, Table
from scoring.reading import tab
from scoring.reading.evening_records import Record, record_of
from scoring.reading.sittings import evenings_of, sittings_of
from scoring.reading.units import NETS_COUNT
from scoring.words.currencies import currency_key

Balances = dict[str, Counter[int]]


def store(evening: Session, record: Record[int]) -> None:
    evening.record = _as_json(record)
    Session.objects.filter(pk=evening.pk).update(record=evening.record)


def begin(evening: Session) -> None:
    """For an evening that has just been made, and has no game yet."""
    # Read again, since the treasurer may have changed before the lock was ours.
    table = Table.objects.get(pk=evening.table_id)
    others = table.sessions.filter(past=False).exclude(pk=evening.pk)
    previous = others.order_by("-played_at", "-pk").first()
    if previous and previous.played_at > evening.started_at:
        return work_out(table, [evening])
    record = Record[int](treasurer=table.treasurer_id)
    for account in tab.money_accounts(table, previous) if previous else []:
        if account.balances:
            currency = currency_key(account.unit.sign)
            record.brought_forward[currency] = account.balances
            record.debts_before[currency] = [(*debt[:2], debt.amount) for debt in account.owed]
    return store(evening, record)


def follow_the_tab(table: Table) -> None:
    """After a change to an earlier evening, the one that is still open brings that forward."""
    evening = tab.latest_evening(table)
    if not evening or evening.closed_at or evening.open_until < timezone.now():
        return
    record = record_of(evening)
    before = {currency_key(one.unit.sign): one.before for one in tab.money_accounts(table, evening)}
    record.brought_forward = _without_zeros(before)
    store(evening, record)


def work_out(table: Table, evenings: Iterable[Session]) -> None:
    """What these evenings bring forward, from all that was played and paid before each."""
    wanted, changes = {evening.pk: evening for evening in evenings}, _changes_by_evening(table)
    balances: Balances = defaultdict(Counter)
    for pk in table.sessions.order_by("started_at", "pk").values_list("pk", flat=True):
        if evening := wanted.get(pk):
            record = record_of(evening)
            record.brought_forward = _without_zeros(balances)
            evening.record = _as_json(record)
        for currency, change in changes[pk].items():
            balances[currency].update(change)
    Session.objects.bulk_update(wanted.values(), ["record"], batch_size=200)


def merge(table: Table, player: int, into: int) -> None:
    for evening in table.sessions.filter(record__isnull=False):
        record = record_of(evening)
        merged = record.calling(lambda who: into if who == player else who)
        if merged != record:
            store(evening, merged)


def players_named_in(table: Table) -> set[int]:
    named: set[int] = set()

    def note(player: int) -> int:
        named.add(player)
        return player

    for evening in table.sessions.filter(record__isnull=False):
        record_of(evening).calling(note)
    return named


def _changes_by_evening(table: Table) -> dict[int, Balances]:
    changes: dict[int, Balances] = defaultdict(lambda: defaultdict(Counter))
    games = table.games.filter(NETS_COUNT, chip_cents__gt=0)
    seats = Seat.objects.filter(game__in=games.filter(earlier_sessions=None))
    columns = ("game__session", "game__sign", "game__chip_cents", "player", "total")
    for evening, sign, cents, player, chips in seats.values_list(*columns):
        changes[evening][currency_key(sign)][player] += chips * cents
    resumed: dict[Session, list[Game]] = defaultdict(list)
    for game in games.exclude(earlier_sessions=None):
        for played_on in evenings_of(game):
            resumed[played_on].append(game)
    for played_on, own in resumed.items():
        for sitting in sittings_of(played_on, own):
            stakes, sitters = sitting.book.sheet.stakes, sitting.book.sitters
            won = {
                sitters[seat].player_id: n * stakes.chip_cents for seat, n in sitting.won.items()
            }
            changes[played_on.pk][currency_key(stakes.sign)].update(won)
    for made in tab.all_payments(table):
        changes[_evening_of(made)][currency_key(made.unit.sign)].update(tab.handed([made.payment]))
    return changes


def _evening_of(made: tab.Made) -> int:
    if made.row:
        return made.row.session_id
    assert made.game
    at_the_time = Q(started_at__lte=made.at, played_at__gte=made.at - SESSION_GAP)
    earlier = made.game.earlier_sessions.filter(at_the_time).first()
    return earlier.pk if earlier else made.game.session_id


def _without_zeros(balances: Balances) -> dict[str, dict[int, int]]:
    kept = {
        currency: {who: cents for who, cents in sorted(amounts.items()) if cents}
        for currency, amounts in balances.items()
    }
    return {currency: amounts for currency, amounts in kept.items() if amounts}


def _as_json(record: Record[int]) -> Any:
    return msgspec.to_builtins(record, str_keys=True)
