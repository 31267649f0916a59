from typing import Any

from django.core.management.commands import runserver

from commit_site import database


class Command(runserver.Command):
    help = "Serve for development, reloading on change. Prepares the database first."

    def handle(self, *args: Any, **options: Any) -> None:
        database.prepare()
        super().handle(*args, **options)
