"""`make bench-kills`: the tests' SIGKILL trial, 200 times over."""

import tempfile
from pathlib import Path

from tests.support.kills import KEEPERS, survive_kills
from tests.support.server import Server

KILLS = 200

with (
    tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder,
    Server(Path(folder).resolve()) as server,
):
    acknowledged, lost_answers = survive_kills(server, KILLS)
print(
    f"{KILLS} kills under {KEEPERS} keepers: all {acknowledged:,} acknowledged rounds are there "
    f"once. {lost_answers} had been stored with their answer lost, and were sent again."
)
