"""The daily backup: taken when the server starts, and on each new day while it serves."""

import logging
import sqlite3
import threading
import time
from datetime import UTC, date, datetime

from django.conf import settings

from commit_site import backups

logger = logging.getLogger(__name__)

KEPT = 10
# It looks at the clock, since a wait for midnight would stand still while a laptop sleeps.
LOOK_EVERY_SECONDS: float = 600


def today() -> date:
    return datetime.now(UTC).date()


def back_up() -> None:
    """Take today's, unless it is there. A failure is no reason to stop serving."""
    name = f"daily-{today()}"
    if settings.DATABASE_URL:
        return
    try:
        if not backups.named(name).exists():
            if fault := backups.damage(settings.DATABASE_FILE, "quick_check"):
                # Its copies would push the good ones out.
                logger.error("The database is damaged (%s), so it was not backed up today.", fault)
                return
            backups.take_once(name)
        _remove_the_oldest(but=name)
    except (OSError, sqlite3.Error) as error:
        logger.error("Today's backup failed (%s). Serving without it.", error)


def keep_backing_up() -> None:
    """Not for a process that will fork: SQLite's state must not cross a fork."""

    def for_ever() -> None:
        while True:
            time.sleep(LOOK_EVERY_SECONDS)
            back_up()

    threading.Thread(target=for_ever, name="daily backup", daemon=True).start()


def _remove_the_oldest(but: str) -> None:
    others = sorted(path for path in backups.folder().glob("daily-*.sqlite3") if path.stem != but)
    for old in others[: -(KEPT - 1)]:
        old.unlink(missing_ok=True)
