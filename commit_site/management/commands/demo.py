from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from commit_site import database
from commit_site.management.base import PlainCommand
from scoring import demo, links


class Command(PlainCommand):
    help = "Fill a separate table with made-up evenings, and print its link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="the server's, for the link")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        database.prepare()
        table = demo.table()
        self.stdout.write(f"“{table.name}” is ready. With the server running, open:")
        for origin in links.origins(port):
            self.stdout.write(f"  {links.keeper_link(origin, table)}")
        if not settings.PUBLIC_URL:
            self.stdout.write(f"If the server is not on port {port}, name its port with --port.")
