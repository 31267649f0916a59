from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from commit_site import backups, database
from commit_site.management.base import PlainCommand, sqlite_only


class Command(PlainCommand):
    help = "Put the backup FILE in the database's place, keeping what it replaces."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        sqlite_only()
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        if fault := backups.damage(file):
            raise CommandError(f"{file} is not a whole backup ({fault}). Nothing was changed.")
        if not (applied := database.migrations_in(file)):
            raise CommandError(f"{file} is not a Commit Scorekeeper backup. Nothing was changed.")
        database.missing_from(applied, str(file))
        with database.out_of_use():
            backups.recover()
            kept = backups.put_back(file)
        self.stdout.write(f"Restored {file}.")
        if kept:
            self.stdout.write(f"The database that it replaced is kept as {kept}.")
        self.stdout.write(
            "Links that were replaced since this backup work again. "
            "Replace them once more under Share."
        )
