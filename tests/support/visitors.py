"""Someone using the product with no JavaScript: through Django's test client, or over HTTP."""

import http.client
import json
import secrets
from functools import cached_property
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from django.apps import apps
from django.conf import settings
from django.http import HttpRequest
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

CURRENT_TABLE = "commit_table"


def spoken(node):
    return " ".join(node.text(separator=" ").split())


class Page:
    def __init__(self, status, headers, content):
        self.status, self.headers, self.content = status, headers, content

    @cached_property
    def dom(self):
        return LexborHTMLParser(self.content.decode())

    @cached_property
    def shown(self):
        """Without the slots that a script may fill later."""
        dom = self.dom.clone()
        for node in reversed(dom.css("[hidden]")):
            node.decompose()
        return dom

    @property
    def text(self):
        return spoken(self.shown.body)

    @property
    def json(self):
        return json.loads(self.content)

    def all(self, selector):
        return [spoken(node) for node in self.shown.css(selector)]

    def one(self, selector):
        (found,) = self.all(selector)
        return found

    @property
    def deal(self):
        """Who deals, who leads and what to deal, on a table page."""
        names = dict(zip(self.all(".standing .role"), self.all(".standing .name"), strict=True))
        return names["deals"], names["plays first"], self.one("#deal")

    def attribute(self, selector, name):
        return self.dom.css_first(selector).attributes[name]

    def hidden(self, form="form[method=post]"):
        inputs = self.dom.css_first(form).css("input[type=hidden]")
        return {node.attributes["name"]: node.attributes.get("value") or "" for node in inputs}

    @property
    def taps(self):
        """What the round form has checked, zeroes aside."""
        checked = [node.attributes for node in self.dom.css("#round .players input[checked]")]
        return {found["name"]: found["value"] for found in checked if found["value"] != "0"}


class Visitor:
    def get(self, url, htmx=False):
        return self.request("GET", url, None, {"HX-Request": "true"} if htmx else {})

    def post(self, url, data, htmx=False):
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        headers |= {"HX-Request": "true"} if htmx else {}
        return self.request("POST", url, urlencode(data, doseq=True), headers)

    def upload(self, content):
        """Import a file, and give the page that says how it went."""
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        return self.post_import(self.get("/import/").hidden() | {"file": content})

    def post_import(self, fields):
        """A value that is bytes goes as a file."""
        body = b""
        for name, value in fields.items():
            is_file = isinstance(value, bytes)
            heading = f'name="{name}"' + '; filename="export.json"' * is_file
            body += f"--part\r\nContent-Disposition: form-data; {heading}\r\n\r\n".encode()
            body += (value if is_file else value.encode()) + b"\r\n"
        headers = {"Content-Type": "multipart/form-data; boundary=part"}
        answer = self.request("POST", "/import/", body + b"--part--\r\n", headers)
        return self.get(answer.headers["Location"]) if answer.status == 302 else answer

    def submit(self, page, action, data=(), **options):
        """Post the page's form for `action`, with its hidden fields."""
        form = f'form[action="{action}"]'
        if not page.dom.css_first(form):
            form = f'form:has([formaction="{action}"])'
        return self.post(action, page.hidden(form) | dict(data), **options)

    def fill_in(self, url, data=(), action=None, **options):
        return self.submit(self.get(url), action or url, data, **options)

    @property
    def table(self):
        return self.get("/").attribute("#menu a:last-child", "href")

    def answer(self, question, choice):
        """Tap one of the answers to a question that came as a page of its own."""
        form = question.dom.css_first("form.question")
        fields = [node.attributes for node in form.css("input[type=hidden]")]
        pairs = [(field["name"], field.get("value") or "") for field in fields]
        return self.post(form.attributes["action"], [*pairs, ("answer", choice)])

    def start(self, players="Ana, Ben, Cal, Dee", preset="points", **rules):
        typed = {"players": players, "preset": preset, **rules}
        answer = self.post("/games/new/", self.new_game_form() | typed)
        assert answer.status == 302, answer.text
        return Game(self, answer.headers["Location"])

    def new_game_form(self):
        return self.get("/games/new/").hidden('form[action="/games/new/"]')

    def round_form(self, game):
        return game.board().hidden("#round")

    def session_of(self, game):
        return game.board().attribute('#menu a[href$="/share/"]', "href").removesuffix("share/")


class Game:
    """A game as its keeper meets it."""

    def __init__(self, keeper, url):
        self.keeper, self.url = keeper, url

    def page(self, path=""):
        return self.keeper.get(self.url + path)

    def board(self):
        """The table page without its panels and blanks, which take most of its time."""
        return self.keeper.get(self.url, htmx=True)

    def try_round(self, facts, page=None, **options):
        return self.keeper.submit(page or self.board(), self.url + "rounds/", facts, **options)

    def play(self, *rounds):
        for facts in rounds:
            form = self.keeper.round_form(self)
            answer = self.keeper.post(self.url + "rounds/", form | facts)
            assert answer.status == 302, answer.all(".error, .warn")
        return self

    def attempt(self, path, data=(), on=None):
        """Post the form for `path`, from the page `on` if that is another."""
        return self.keeper.fill_in(self.url + (path if on is None else on), data, self.url + path)

    def do(self, path, data=(), on=None):
        answer = self.attempt(path, data, on)
        assert answer.status == 302, answer.all(".error, .warn")
        return answer

    def seats(self, action, **data):
        return self.do(f"players/{action}/", data, on="players/")

    @property
    def export(self):
        return self.page("export.json").json

    @property
    def totals(self):
        return {player["name"]: player["total"] for player in self.export["players"]}

    @property
    def session(self):
        return self.keeper.session_of(self)

    @property
    def table(self):
        return self.keeper.table

    @property
    def links(self):
        """The paths of the watch link and of the keeper link."""
        return [self.link(kind) for kind in ("watch", "keeper")]

    def link(self, kind):
        """The path of the link that Share shows for "watch", "members" or "keeper"."""
        shown = self.keeper.get(f"{self.session}share/?show={kind}").one("textarea")
        return "/" + shown.split("/", 3)[3]


class ClientVisitor(Visitor):
    """It posts a new game or a round without drawing the page first, which would triple the time.

    tests/pages/test_rounds.py checks that it posts what the page would.
    """

    def __init__(self, languages=None):
        """`languages` are those that the browser asks for."""
        headers = {"Accept-Language": languages} if languages else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def request(self, method, url, body, headers):
        kind = headers.pop("Content-Type", "")
        response = self.client.generic(method, url, body or "", kind, headers=headers)
        return Page(response.status_code, response.headers, response.getvalue())

    def new_game_form(self):
        return self._ticket()[0] | {"token": secrets.token_urlsafe(18), "time_zone": ""}

    def round_form(self, game):
        # Not at the top, since the benchmarks import this module with no Django set up.
        from scoring.ledger.tickets import new_token
        from scoring.reading.book import book_of

        book = book_of(self._stored(game))
        self.client.cookies[CURRENT_TABLE] = book.game.table.public_id
        csrf, request = self._ticket()
        return csrf | {
            "token": new_token(request),
            "seen": book.log[-1].id,
            "round": str(book.sheet.next_deal.number),
            "version": book.game.version,
        }

    @property
    def table(self):
        return f"/tables/{self.client.cookies[CURRENT_TABLE].value}/"

    def session_of(self, game):
        return f"/sessions/{self._stored(game).session.public_id}/"

    def _stored(self, game):
        games = apps.get_model("scoring", "Game").objects.select_related("table", "session")
        return games.get(public_id=game.url.split("/")[2])

    def _ticket(self):
        """As drawing any form does: spend the waiting messages, and give out a CSRF cookie."""
        cookies, request = self.client.cookies, HttpRequest()
        cookies.pop("messages", None)
        if settings.CSRF_COOKIE_NAME not in cookies:
            cookies[settings.CSRF_COOKIE_NAME] = secrets.token_hex(16)
        secret = request.META["CSRF_COOKIE"] = cookies[settings.CSRF_COOKIE_NAME].value
        return {"csrfmiddlewaretoken": secret}, request


class HttpVisitor(Visitor):
    def __init__(self, port, cookies=None, timeout=40):
        self.port, self.cookies, self.timeout = port, dict(cookies or {}), timeout
        self.headers = {}

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=self.timeout)

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def request(self, method, url, body, headers):
        connection = self.connect()
        try:
            sent = self.headers | headers | {"Cookie": self.cookie_header}
            connection.request(method, url, body, sent)
            response = connection.getresponse()
            for header in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: found.value for name, found in SimpleCookie(header).items()}
            return Page(response.status, response.headers, response.read())
        finally:
            connection.close()
