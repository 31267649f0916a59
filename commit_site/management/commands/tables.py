from typing import Any

from django.core.management import CommandParser

from commit_site import database
from commit_site.management.base import PlainCommand
from scoring import links
from scoring.reading.history import tables_by_games
from scoring.rules.faults import plural


class Command(PlainCommand):
    help = "List the tables with their scorekeeper links."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="the server's, for the links")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        database.prepare()
        found = list(tables_by_games())
        for table in found:
            players = ", ".join(table.players.order_by("pk").values_list("name", flat=True)[:8])
            games = plural(table.game_count, "game")
            self.stdout.write(f"{table.name}: {games}" + (f", with {players}" if players else ""))
            for origin in links.origins(port):
                self.stdout.write(f"  {links.keeper_link(origin, table)}")
        if not found:
            self.stdout.write("There are no tables yet.")
