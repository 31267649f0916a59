"""`make bench-evenings`: the tests' random evenings of one or two keepers, a thousand of them."""

import argparse
import tempfile

from tests.phone.evenings import play_evenings
from tests.phone.node import Node
from tests.phone.whole_evenings import WholeEvening
from tests.support.server import Server

parser = argparse.ArgumentParser(prog="make bench-evenings ARGS=")
parser.add_argument("evenings", nargs="?", type=int, default=1000)
evenings = parser.parse_args().evenings

with tempfile.TemporaryDirectory() as folder, Node("tabs.js") as node, Server(folder) as server:
    met = play_evenings(node, server, range(evenings))
    whole = play_evenings(node, server, range(evenings), WholeEvening)
print(f"In {evenings:,} evenings the stored rounds were exactly those played,")
print("and no run of waiting rounds earned a second question unless the other keeper went on.")
print(", ".join(f"{count:,} {what}" for what, count in met.most_common()))
print("In as many with every kind of entry that can wait, each was stored once and in order.")
print(", ".join(f"{count:,} {what}" for what, count in whole.most_common()))
