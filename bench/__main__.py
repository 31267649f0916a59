"""`make bench`. Name some of the parts to run only those."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from bench import crowd, growth, pages, phone, saves, spreadsheets

PARTS = {
    "saves": saves.run,
    "pages": pages.run,
    "phone": phone.run,
    "crowd": crowd.run,
    "growth": growth.run,
    "spreadsheets": spreadsheets.run,
}

parser = argparse.ArgumentParser(prog="make bench ARGS=")
parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
chosen = parser.parse_args().parts or list(PARTS)
if not set(chosen) <= set(PARTS):
    parser.error(f"the parts are {', '.join(PARTS)}")

print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
# Not the system's temporary folder, which may be in memory and so make every fsync free.
with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as scratch:
    for name in chosen:
        PARTS[name](Path(scratch).resolve() / name)
