"""The `commit-scorekeeper` command: Django's command line, which serves by default."""

import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

USAGE = """\
usage: commit-scorekeeper [COMMAND]

  serve [--host H] [--port N]  keep score (the default)
        [--no-browser]         without opening this computer's browser
  demo                         fill a separate table with made-up evenings
  tables                       list the tables and their scorekeeper links
  backup FILE                  copy the database, also during play
  restore FILE                 put a backup in the database's place
  verify [--rebuild]           check every game and the database

COMMAND --help says more. `help` lists Django's own commands."""


def main() -> None:
    _write_any_name()
    arguments = sys.argv[1:]
    if arguments in (["-h"], ["--help"]):
        print(USAGE)
        return
    if not arguments or arguments[0].startswith(("--host", "--port", "--no-browser")):
        arguments.insert(0, "serve")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "commit_site.settings")
    if arguments[0] == "serve":
        os.environ["COMMIT_COLLECTED_STATIC"] = "1"
    try:
        # Django would hide a fault in the settings behind "Unknown command".
        from commit_site import settings  # noqa: F401
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(["commit-scorekeeper", *arguments])


def _write_any_name() -> None:
    """Windows would write a file or a pipe in cp1252, which has no QR code and no Łucja."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
