"""Copies of the SQLite database.

Always through SQLite's backup API: a file copy misses what is in the write-ahead log, and a
file copied over a crashed database gets the old log replayed into it.
"""

import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

from django.conf import settings

DAILY_KEPT = 10


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=20))


def damage(path: Path, check: str = "integrity_check") -> str | None:
    """What is wrong with a database file, if anything."""
    try:
        with read_only(path) as database:
            verdict: str = database.execute(f"PRAGMA {check}(1)").fetchone()[0]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return str(error)
        raise
    return None if verdict == "ok" else verdict.splitlines()[-1]


def take(target: Path) -> None:
    """A consistent copy that only its owner can read. It appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch) / "draft"
        draft.touch(mode=0o600)
        with read_only(settings.DATABASE_FILE) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        draft.replace(target)


def take_daily() -> None:
    _take_once(f"daily-{date.today()}")
    for old in sorted(folder().glob("daily-*.sqlite3"))[:-DAILY_KEPT]:
        old.unlink()


def take_before_upgrade(to: str) -> Path:
    # Stamped, since the same upgrade can come round again after a restore.
    return _take_once(f"before-upgrade-{_stamp()}-to-{to}")


def latest() -> Path | None:
    whole = [*folder().glob("daily-*.sqlite3"), *folder().glob("before-*.sqlite3")]
    return max(whole, key=os.path.getmtime, default=None)


def put_back(backup: Path) -> Path | None:
    """Make `backup` the database, and return where the one that it replaces is kept."""
    live, kept = settings.DATABASE_FILE, None
    if live.exists() and not damage(live):
        kept = _take_once(f"before-restore-{_stamp()}")
    elif live.exists():
        # The backup API can't read it. Set it aside as it is, log and all.
        folder().mkdir(mode=0o700, exist_ok=True)
        kept = folder() / f"damaged-{_stamp()}.sqlite3"
        live.rename(kept)
        for part in live.parent.glob(f"{live.name}-*"):
            part.rename(kept.with_name(part.name.replace(live.name, kept.name)))
    with read_only(backup) as source, closing(sqlite3.connect(live)) as target:
        source.backup(target)
    live.chmod(0o600)
    return kept


def _take_once(name: str) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    target = folder() / f"{name}.sqlite3"
    if not target.exists():
        take(target)
    return target


def _stamp() -> str:
    return datetime.now().strftime("%Y-%m-%d-%H%M%S-%f")
