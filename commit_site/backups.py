"""Copies of the SQLite database.

Always through SQLite's backup API: a file copy misses what is in the write-ahead log, and a
file copied over a crashed database gets the old log replayed into it.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from django.conf import settings

from commit_site import locks


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def named(name: str) -> Path:
    return folder() / f"{name}.sqlite3"


def read_only(path: Path) -> "closing[sqlite3.Connection]":
    # Not Path.as_uri: SQLite refuses the host that it writes for a Windows network drive.
    uri = f"file:{quote(bytes(path.resolve()))}?mode=ro"
    return closing(sqlite3.connect(uri, uri=True, timeout=20))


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


def recover() -> None:
    """Clear up after a backup or a restore that was killed."""
    live = settings.DATABASE_FILE
    with _drafting():
        _remove_noted_draft()
    if live.exists() and Path(f"{live}-journal").exists():
        # Only a connection that may write rolls a journal back. Damage is for `damage` to tell.
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(live)) as database:
            database.execute("PRAGMA schema_version")


def take(target: Path) -> None:
    """A consistent copy that only its owner can read. It appears whole or not at all."""
    with _copy_of(settings.DATABASE_FILE, target.parent) as draft:
        draft.replace(target)


def take_once(name: str) -> Path:
    """A copy in the data folder, unless it has one of that name."""
    folder().mkdir(mode=0o700, exist_ok=True)
    target = named(name)
    if not target.exists():
        take(target)
    return target


def take_before_upgrade(to: str) -> Path:
    # Stamped, since the same upgrade can come round again after a restore.
    backup = take_once(f"before-upgrade-{_stamp()}-to-{to}")
    _upgrade_note().write_text(backup.stem)
    return backup


def of_unfinished_upgrade() -> Path | None:
    """The backup from before an upgrade that was killed, or that failed."""
    if not _upgrade_note().exists():
        return None
    backup = named(_upgrade_note().read_text())
    return backup if backup.exists() else None


def forget_upgrade() -> None:
    # On a read-only disk, even removing a file that is not there fails.
    if _upgrade_note().exists():
        _upgrade_note().unlink()


def latest() -> Path | None:
    whole = [*folder().glob("daily-*.sqlite3"), *folder().glob("before-*.sqlite3")]
    return max(whole, key=os.path.getmtime, default=None)


def put_back(backup: Path) -> Path | None:
    """Make `backup` the database, and return where the one that it replaces is kept."""
    live = settings.DATABASE_FILE
    forget_upgrade()
    if live.exists() and live.stat().st_size and not damage(live):
        kept = take_once(f"before-restore-{_stamp()}")
        # One transaction, so a kill leaves the old database or the new one.
        with read_only(backup) as source, closing(sqlite3.connect(live)) as target:
            target.execute("PRAGMA fullfsync=ON")
            source.backup(target)
        live.chmod(0o600)
        return kept
    with _copy_of(backup, live.parent) as draft:
        damaged = _set_aside(live)
        draft.replace(live)
    return damaged


def _set_aside(live: Path) -> Path | None:
    """Move away what the backup API can't read, as it is, log and all."""
    folder().mkdir(mode=0o700, exist_ok=True)
    kept = folder() / f"damaged-{_stamp()}.sqlite3"
    # Even with no database beside it, since a log would be replayed into the next one.
    for part in live.parent.glob(f"{live.name}-*"):
        part.rename(kept.with_name(part.name.replace(live.name, kept.name)))
    if not live.exists():
        return None
    return live.rename(kept)


@contextmanager
def _copy_of(original: Path, place: Path) -> Iterator[Path]:
    """A whole copy in the folder `place`, which is removed unless the block moves it."""
    draft = _draft_in(place)
    with _drafting():
        _remove_noted_draft()
        _remove(draft)
        # When the data folder's disk is full, a backup to another matters more than the note.
        with suppress(OSError):
            _note().write_bytes(bytes(place.resolve()))
        try:
            draft.touch(mode=0o600)
            with read_only(original) as source, closing(sqlite3.connect(draft)) as copy:
                # With no journal, a draft is one file at every moment of the copying.
                copy.execute("PRAGMA journal_mode=OFF")
                copy.execute("PRAGMA fullfsync=ON")
                source.backup(copy)
                # The copy took on the original's write-ahead log, which a backup must not need.
                copy.execute("PRAGMA journal_mode=DELETE")
            yield draft
        finally:
            _remove(draft)
            _remove_noted_draft()


def _draft_in(place: Path) -> Path:
    """Always the same for one data folder, so that what a kill left behind is found again."""
    owner = sha256(bytes(settings.DATA_DIR)).hexdigest()[:8]
    return place / f".commit-draft-{owner}"


def _note() -> Path:
    """Says which folder a draft is in, for as long as there is one."""
    return settings.DATA_DIR / "draft-folder"


def _upgrade_note() -> Path:
    """Names the backup from before an upgrade, until that upgrade is done."""
    return settings.DATA_DIR / "upgrading-from"


def _remove_noted_draft() -> None:
    if _note().exists():
        place = Path(os.fsdecode(_note().read_bytes()))
        # That disk may be read-only by now, which must not stop the server.
        with suppress(OSError):
            _remove(_draft_in(place))
        _note().unlink()


def _remove(draft: Path) -> None:
    for part in draft.parent.glob(f"{draft.name}*"):
        part.unlink()


def _drafting() -> AbstractContextManager[None]:
    return locks.one_at_a_time(settings.DATA_DIR / "backup.lock")


def _stamp() -> str:
    return datetime.now().strftime("%Y-%m-%d-%H%M%S-%f")
