import os
import sys
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from commit_site import (
    announcing,
    assets,
    daily_backup,
    database,
    locks,
    open_browser,
    server,
    welcome_text,
)
from commit_site.management.base import PlainCommand
from scoring import links
from scoring.ledger import tables
from scoring.reading.history import tables_by_games


class Command(PlainCommand):
    help = "Set up the data folder and the database, print the links, open a browser, and serve."

    def add_arguments(self, parser: CommandParser) -> None:
        # At home, phones must be able to reach it. Hosted, only the proxy should.
        host = "127.0.0.1" if settings.PUBLIC_URL else "0.0.0.0"
        parser.add_argument("--host", default=host, help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--no-browser", action="store_true", help="don't open the welcome page")

    def handle(self, *args: Any, host: str, port: int, no_browser: bool, **options: Any) -> None:
        if (
            settings.PUBLIC_URL
            and settings.DATABASE_URL
            and not os.environ.get("COMMIT_SECRET_KEY")
        ):
            raise CommandError("Set COMMIT_SECRET_KEY to a long random key that all servers share.")
        listener = server.listen(host, port)
        listening, port = listener.getsockname()[:2]
        announce = None
        if announcing.is_wanted(listening):
            links.announced_name = links.home_name()
            announce = announcing.Announcer(links.announced_name, listening, port).start
        with database.prepared():
            locks.mark_as_served(settings.DATA_DIR)
            daily_backup.back_up()
            assets.collect()
            if settings.PUBLIC_URL:
                self.stderr.write(f"Serving {settings.PUBLIC_URL} from {host}, port {port}.", str)
            else:
                self.print_links(host, port)
        if not (no_browser or settings.PUBLIC_URL):
            # The socket is open already, so the browser's request waits for the first worker.
            open_browser.show(welcome_text.page_link(host, port))
        server.Server(listener, announce).run()

    def print_links(self, host: str, port: int) -> None:
        table = tables_by_games().filter(is_demo=False).first() or tables.create()
        self.stdout.write(welcome_text.text(table, host, port, sys.stdout.encoding))
        self.stdout.flush()
