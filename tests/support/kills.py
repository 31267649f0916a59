"""SIGKILL at random moments, while keepers write as fast as they can."""

import http.client
import json
import random
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.visitors import HttpVisitor

KEEPERS = 8
ROUNDS_A_GAME = 30
# Several saves long, so that a kill is as likely at any point of one.
LONGEST_RUN_SECONDS = 0.15
NAMES = ["Ana", "Ben", "Cal", "Dee"]


class Keeper:
    """Posts the form, as a browser with no script does."""

    def __init__(self, port, seed):
        self.visitor, self.chance = HttpVisitor(port), random.Random(seed)
        self.game, self.unanswered, self.acknowledged = self.visitor.start(preset="chips"), None, []
        self.earlier = []

    def write_until_the_server_dies(self, saving):
        try:
            while True:
                self.unanswered = self._ticket(), self.chance.randint(1, 4)
                self._send()
                saving.set()
        except (OSError, http.client.HTTPException):
            return

    def _send(self):
        ticket, winner = self.unanswered
        self._save(ticket, winner)
        self.acknowledged.append(winner)
        self.unanswered = None

    def _ticket(self):
        return self.game.page()

    def _save(self, page, winner):
        answer = self.game.try_round({"winner": winner}, page)
        assert answer.status == 302, answer.text

    def check_and_retry(self):
        """Returns whether a round had been stored without its answer getting through."""
        stored, landed = stored_winners(self.game), False
        if self.unanswered:
            landed = stored == [*self.acknowledged, self.unanswered[1]]
            assert landed or stored == self.acknowledged
            self._send()
        else:
            assert stored == self.acknowledged
        # What the retry stored is checked after the next kill, or at the end.
        if len(self.acknowledged) > ROUNDS_A_GAME:
            self.earlier.append((self.game, self.acknowledged))
            self.game, self.acknowledged = self.visitor.start(preset="chips"), []
        return landed


class KeeperWithAnOutbox(Keeper):
    """Sends posts that have waited, as the table page does."""

    def _ticket(self):
        game = json.loads(self.game.page("news/").one("#answer"))["game"]
        return {"token": f"k0a0a0a0a-{secrets.token_hex(10)}", "seen": game["seen"]}

    def _save(self, ticket, winner):
        fields = {"winner": winner, "round": len(self.acknowledged) + 1, "age": 0}
        fields["csrfmiddlewaretoken"] = self.visitor.cookies["commit_csrf"]
        answer = self.visitor.post(self.game.url + "rounds/?waiting", fields | ticket, htmx=True)
        assert answer.status == 200, answer.text
        assert json.loads(answer.one("#answer"))["answered"] == [ticket["token"]]


def stored_winners(game):
    scores = [[played["scores"][name] for name in NAMES] for played in game.export["rounds"]]
    assert all(sorted(played) == [-1, -1, -1, 3] for played in scores)
    return [played.index(3) + 1 for played in scores]


def survive_kills(server, kills, seed=0):
    """Returns the rounds acknowledged, and how many of them had first lost their answer."""
    chance, lost_answers = random.Random(seed), 0
    kinds = [Keeper, KeeperWithAnOutbox] * (KEEPERS // 2)
    keepers = [kind(server.port, chance.random()) for kind in kinds]
    for _ in range(kills):
        saving = threading.Event()
        with ThreadPoolExecutor(KEEPERS) as pool:
            writing = [pool.submit(k.write_until_the_server_dies, saving) for k in keepers]
            # Counted from the first save, or a slow machine's kills would all come before it.
            began = saving.wait(30)
            time.sleep(chance.uniform(0, LONGEST_RUN_SECONDS))
            server.kill()
            for thread in writing:
                thread.result()
            assert began, "no round was saved"
            server.start()
            lost_answers += sum(pool.map(Keeper.check_and_retry, keepers))
    games = [pair for k in keepers for pair in [*k.earlier, (k.game, k.acknowledged)]]
    for game, acknowledged in games:
        assert stored_winners(game) == acknowledged
    # A round that was half there would leave stored standings that differ from the entries.
    verified = server.run("verify")
    assert verified.returncode == 0, verified.stdout
    return sum(len(acknowledged) for _, acknowledged in games), lost_answers
