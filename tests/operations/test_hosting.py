import http.client
import re
import secrets
import shutil
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from django.urls import resolve

from tests.operations.test_faults import is_refused_then_saved
from tests.support.rounds import out
from tests.support.server import ROOT, Server, free_port, head_start, wait_until
from tests.support.visitors import Game, HttpVisitor

KEY = secrets.token_urlsafe(50)
NGINX_SITE = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
MAKE_A_TABLE = ["/games/new/", "/games/past/", "/import/", "/tables/new/"]


@pytest.fixture
def two_servers(postgres, tmp_path):
    """Started together on one empty database, each with a folder of its own."""
    shared = {"DATABASE_URL": postgres.new_database(), "COMMIT_SECRET_KEY": KEY}
    servers = [Server(tmp_path / name, **shared) for name in "ab"]
    try:
        for server in servers:
            server.launch()
        yield [server.ready() for server in servers]
    finally:
        for server in servers:
            server.kill()


def test_two_app_servers_race_on_one_database(two_servers):
    game = HttpVisitor(two_servers[0].port).start(preset="chips")
    keepers = [Game(HttpVisitor(s.port, game.keeper.cookies), game.url) for s in two_servers * 3]
    with ThreadPoolExecutor(len(keepers)) as pool:
        for _ in range(5):
            one_form = game.page()
            repeats = pool.map(lambda k, page=one_form: k.try_round(out(1), page).status, keepers)
            assert list(repeats) == [302] * 6
            own_forms = [keeper.page() for keeper in keepers]
            rivals = pool.map(lambda k, page: k.try_round(out(2), page).status, keepers, own_forms)
            assert sorted(rivals) == [302] + [409] * 5
    assert game.totals == {"Ana": 10, "Ben": 10, "Cal": -10, "Dee": -10}
    assert two_servers[1].run("verify").returncode == 0
    assert {path.name for path in two_servers[0].data.glob("*") if path.suffix != ".lock"} == {
        "static"
    }
    assert two_servers[0].keeper_path == two_servers[1].keeper_path
    for command in ("backup", "restore"):
        assert "pg_dump" in two_servers[0].run(command, "file").stderr


def test_a_database_that_is_down(postgres, tmp_path):
    @contextmanager
    def down():
        postgres.stop()
        try:
            assert game.keeper.get("/health/").status == 503
            yield
        finally:
            postgres.start()

    hosted = {"DATABASE_URL": postgres.new_database(), "COMMIT_SECRET_KEY": KEY}
    with Server(head_start(tmp_path), **hosted) as server:
        game = HttpVisitor(server.port).start(preset="chips")
        is_refused_then_saved(game, down())


def test_the_deployment_check_is_clean(tmp_path):
    server = Server(tmp_path, COMMIT_PUBLIC_URL="https://commit.example.org", COMMIT_SECRET_KEY=KEY)
    checked = server.run("check", "--deploy", "--fail-level", "WARNING")
    assert checked.stdout == "System check identified no issues (0 silenced).\n"


class HttpsVisitor(HttpVisitor):
    def __init__(self, port, certificate):
        super().__init__(port)
        self.trust = ssl.create_default_context(cafile=certificate)
        self.headers = {"Origin": f"https://localhost:{port}"}

    def connect(self):
        return http.client.HTTPSConnection("localhost", self.port, context=self.trust, timeout=20)


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.fixture
def behind_nginx(tmp_path):
    """The site of docs/hosting.md, with only its ports, paths and name changed."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not (nginx and shutil.which("openssl")):
        pytest.skip("This test needs nginx and openssl. On Debian: apt-get install nginx openssl")
    port = free_port()
    server = Server(head_start(tmp_path / "data"), COMMIT_PUBLIC_URL=f"https://localhost:{port}")
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(f"openssl {certificate} {names}".split(), cwd=tmp_path, check=True)
    site = NGINX_SITE
    for documented, here in {
        "/etc/letsencrypt/live/commit.example.org": tmp_path,
        "/var/log/nginx": tmp_path,
        "commit.example.org": "localhost",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
    }.items():
        assert documented in site
        site = site.replace(documented, str(here))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {tmp_path}/pid; error_log stderr; events {{}}"
    (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch}\n{site} }}")
    with server, subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as proxy:
        try:
            wait_until(lambda: listens(port))
            yield server, HttpsVisitor(port, tmp_path / "fullchain.pem")
        finally:
            proxy.kill()


def test_the_documented_nginx_site(behind_nginx, tmp_path):
    server, keeper = behind_nginx
    game = keeper.start(preset="chips")
    page = game.page()
    assert "Save its scorekeeper link" in page.text
    assert page.headers["Strict-Transport-Security"].startswith("max-age=31536000")
    assert all("Secure" in cookie for cookie in page.headers.get_all("Set-Cookie"))
    assert game.play(out(1)).totals["Ana"] == 3
    kinds = ("watch", "members", "keeper")
    shared = [keeper.get(f"{game.session}share/?show={kind}").one("textarea") for kind in kinds]
    assert all(link.startswith(f"https://localhost:{keeper.port}/") for link in shared)
    links = game.links
    assert [keeper.get(link).status for link in links] == [200, 302]
    assert HttpVisitor(server.port).get("/").headers["Location"].startswith("https://localhost:")

    form = keeper.get("/games/new/")
    starts = [keeper.submit(form, "/games/new/", {"players": ""}).status for _ in range(15)]
    assert (starts[0], starts[-1]) == (422, 429)
    assert {url: keeper.post(url, {}).status for url in MAKE_A_TABLE} == dict.fromkeys(
        MAKE_A_TABLE, 429
    )
    assert game.play(out(1)).totals["Ana"] == 6

    server.kill()
    assert keeper.get(links[0]).status == 502
    logs = server.printed + server.log + "".join(p.read_text() for p in tmp_path.glob("*.log"))
    assert "/keep/" in logs
    assert not any(link.split("=")[1] in logs for link in links)


def test_the_nginx_site_limits_a_route_of_every_view_module_that_makes_a_table():
    limited = re.findall(r'"POST (\S+)" +\$binary_remote_addr', NGINX_SITE)
    founders = {
        f"scoring.views.{path.stem}"
        for path in ROOT.glob("scoring/views/*.py")
        if "tables.create(" in path.read_text()
    }
    assert limited == MAKE_A_TABLE
    # /import/ hands a spreadsheet on to this one. Its own routes make no table.
    handed_on = {"scoring.views.spreadsheets"}
    assert {resolve(url).func.__module__ for url in limited} | handed_on == founders
