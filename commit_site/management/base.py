"""What the product's commands share."""

import sqlite3
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from commit_site import data_folder


class PlainCommand(BaseCommand):
    """Ends with a sentence, never a traceback, when the disk or the database fails."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
            super().execute(*args, **options)
        except BrokenPipeError:
            raise
        except OSError as error:
            self.stop(data_folder.unusable(settings.DATA_DIR, error))
        except (DatabaseError, sqlite3.Error) as error:
            self.stop(f"The database can't be used: {str(error).splitlines()[0]}")
        except CommandError as error:
            self.stop(str(error))

    def stop(self, sentence: str) -> None:
        self.stderr.write(sentence)
        sys.exit(1)


def sqlite_only() -> None:
    if settings.DATABASE_URL:
        raise CommandError(
            "This server uses PostgreSQL. Back it up with pg_dump, and restore it with pg_restore."
        )
