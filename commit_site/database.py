"""Opening the database: refusing one that is damaged or too new, and upgrading an older one."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from commit_site import backups, locks
from scoring.ledger import standings, tables, upgrading, uploads
from scoring.models import Import, Table
from scoring.words import amounts

UPGRADE_LOCK = 1914


def prepare() -> None:
    """Leave the database ready for this release, or stop with a sentence."""
    with prepared():
        pass


@contextmanager
def prepared() -> Iterator[None]:
    """The same, and whatever else starts meanwhile waits until the block ends."""
    with _starting():
        if settings.DATABASE_URL:
            _prepare_postgresql()
        else:
            _prepare_sqlite(settings.DATABASE_FILE)
        upgrading.bring_all_up_to_date()
        _count_what_stopped_imports_stored()
        uploads.forget_old()
        yield
        # This also lets go of PostgreSQL's lock.
        connection.close()


def migrations_in(path: Path) -> set[str]:
    """Read without Django, whose connection would write to the file."""
    with backups.read_only(path) as database:
        if database.execute(
            "SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'"
        ).fetchone():
            rows = database.execute("SELECT name FROM django_migrations WHERE app = 'scoring'")
            return {name for (name,) in rows}
    return set()


def missing_from(applied: set[str], what: str) -> set[str]:
    """The migrations still to run. A database that knows more than this release is refused."""
    known = {name for app, name in MigrationLoader(None).disk_migrations if app == "scoring"}
    if applied - known:
        raise CommandError(
            f"{what} was written by a newer release of Commit Scorekeeper, and has been left "
            "untouched. Install that release or a later one."
        )
    return known - applied


@contextmanager
def out_of_use() -> Iterator[None]:
    """For a restore: no server is running, and one that starts waits until the block ends."""
    with _starting():
        if locks.is_served(settings.DATA_DIR):
            raise CommandError("The server is running. Stop it, then restore.")
        yield


def _starting() -> AbstractContextManager[None]:
    return locks.one_at_a_time(settings.DATA_DIR / "starting.lock")


def _count_what_stopped_imports_stored() -> None:
    """An import brings the careers up to date in its last turns, which these never reached."""
    stopped = Import.objects.filter(is_whole=False, undone=False)
    for table in Table.objects.filter(pk__in=stopped.values("table")):
        with tables.locked(table):
            standings.refresh_careers(table)


def _prepare_sqlite(path: Path) -> None:
    backups.recover()
    if not path.exists():
        path.touch(mode=0o600)
        _migrate()
        return
    latest = backups.latest()
    # SQLite takes an empty file for a new database, but one with backups was not always empty.
    if latest and not path.stat().st_size:
        fault: str | None = "it is empty"
    else:
        fault = backups.damage(path, "quick_check")
    if fault:
        advice = (
            f'Put the latest backup back with: commit-scorekeeper restore "{latest}"'
            if latest
            else "There is no backup in the data folder. Restore one of your own, if you have one."
        )
        raise CommandError(f"The database {path} is damaged ({fault}). {advice}")
    applied = migrations_in(path)
    if missing := missing_from(applied, f"The database {path}"):
        if applied and not _is_half_upgraded(applied):
            backups.take_before_upgrade(max(missing))
        _migrate()
    backups.forget_upgrade()


def _is_half_upgraded(applied: set[str]) -> bool:
    """If an upgrade was stopped before its first step, the older release may have served since."""
    before = backups.of_unfinished_upgrade()
    return before is not None and not backups.damage(before) and migrations_in(before) < applied


def _prepare_postgresql() -> None:
    with connection.cursor() as cursor:
        # App servers that start together take turns, until each closes its connection.
        cursor.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
    applied = MigrationRecorder(connection).applied_migrations()
    if missing_from({name for app, name in applied if app == "scoring"}, "The database"):
        _migrate()


def _migrate() -> None:
    had_a_tab = ("scoring", "0007_tab") in MigrationRecorder(connection).applied_migrations()
    call_command("migrate", verbosity=0, skip_checks=True)
    if not had_a_tab:
        for sentence in _debts_that_change():
            print(sentence, file=sys.stderr)


def _debts_that_change() -> Iterator[str]:
    for book, paid, stakes in upgrading.paid_at_another_value():
        table, names = book.game.table, book.names
        then, now = (
            amounts.worth(paid.chips, one) if one.chip_cents else amounts.chips(paid.chips)
            for one in (stakes, book.sheet.stakes)
        )
        yield (
            f"A debt changes with this upgrade. At “{table.name}”, in a game on "
            f"{table.local(book.game.played_at):%Y-%m-%d}, {names[paid.payer]} paid "
            f"{names[paid.receiver]} {then}. The chip value was changed afterwards, so that was "
            f"counted as {now}. It now counts as {then}. Check Settle up before anyone pays again."
        )
