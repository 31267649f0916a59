import signal
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from commit_site import backups
from commit_site.management.base import PlainCommand, sqlite_only


class Command(PlainCommand):
    help = "Write a consistent copy of the database to FILE. Games can go on meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        sqlite_only()
        if not settings.DATABASE_FILE.exists():
            raise CommandError(f"There is no database in {settings.DATA_DIR} yet.")
        if file.exists():
            raise CommandError(f"{file} exists already. Choose a new name for the backup.")
        backups.recover()
        # Stopped by a timer or a shutdown, it removes its draft as it does for Ctrl+C.
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
        if fault := backups.damage(settings.DATABASE_FILE):
            raise CommandError(f"The database is damaged ({fault}), so a copy would be too.")
        try:
            backups.take(file)
        except OSError as error:
            raise CommandError(f"{file} can't be written: {error.strerror}.") from None
        self.stdout.write(
            f"Backed up to {file}. It holds the scorekeeper links, so keep it private."
        )
