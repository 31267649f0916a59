from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import IntegrityError, connection

from commit_site import backups, database
from commit_site.management.base import PlainCommand
from scoring.ledger import audit
from scoring.models import Game, Table
from scoring.rules.faults import plural


class Command(PlainCommand):
    help = "Check the database, replay every game, and compare the stored standings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rebuild", action="store_true", help="work the stored standings out again"
        )

    def handle(self, *args: Any, rebuild: bool, **options: Any) -> None:
        database.prepare()
        faults = self.database_faults()
        for table in Table.objects.all():
            if rebuild:
                audit.rebuild(table)
            faults += audit.faults_of(table)
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            advice = "" if rebuild else " `verify --rebuild` mends stored standings."
            raise CommandError(f"Found {plural(len(faults), 'fault')}.{advice}")
        self.stdout.write(f"Replayed {plural(Game.objects.count(), 'game')}. All is well.")

    def database_faults(self) -> list[str]:
        if not settings.DATABASE_URL and (fault := backups.damage(settings.DATABASE_FILE)):
            return [f"The database is damaged: {fault}"]
        try:
            connection.check_constraints()
        except IntegrityError as error:
            return [f"The database is inconsistent: {error}"]
        return []
