"""A keeper's phone as the server meets it: form posts that wait, and go out as one run."""

import json
import secrets
from urllib.parse import urlencode

from tests.support.visitors import ClientVisitor, Game


class Outbox:
    def __init__(self, game):
        self.game, self.waiting, self.question = game, [], ""
        self.look()

    @classmethod
    def of_another_keeper(cls, game):
        other = ClientVisitor()
        other.get(game.links[1])
        return cls(Game(other, game.url))

    def look(self):
        """Hear how the game stands."""
        self.form = self.game.board().hidden("#round")
        self.seen = self.form["seen"]
        return self

    def add(self, route, fields=(), **more):
        """Gives the post's token."""
        token = self.form["token"][:10] + secrets.token_hex(8)
        self.waiting.append((route, {"token": token, "seen": self.seen} | dict(fields) | more))
        self.seen = token
        return token

    def play(self, *rounds):
        for facts in rounds:
            self.add("rounds/", facts)
        return self

    def send(self, answer="", *, is_heard=True):
        """Gives the server's page, with its JSON as `said`."""
        (route, first), *behind = self.waiting
        fields = first | {
            "csrfmiddlewaretoken": self.form["csrfmiddlewaretoken"],
            "then": [f"{route}?{urlencode(fields, doseq=True)}" for route, fields in behind],
        }
        if answer:
            fields |= {"answer": answer, "question": self.question}
        url = "/games/new/" if route == "new/" else self.game.url + route
        page = self.game.keeper.post(url + "?waiting", fields, htmx=True)
        assert page.status in (200, 409, 422), page.text
        page.said = json.loads(page.dom.css_first("#answer").text())
        if is_heard:
            self._hear(page.said)
        return page

    def _hear(self, said):
        self.question = said.get("question", "")
        self.waiting = [post for post in self.waiting if post[1]["token"] not in said["answered"]]
        if "began" in said:
            self.game = Game(self.game.keeper, f"/games/{said['began']}/")
        if "game" in said and not self.waiting:
            self.seen = said["game"]["seen"]
