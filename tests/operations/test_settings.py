"""Settings that are wrong name their cause."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from commit_site import database_url
from tests.support.server import Server, head_start
from tests.support.visitors import HttpVisitor

BROWSER = {"Sec-Fetch-Site": "none"}


@pytest.mark.parametrize("password", ["se/cret", "12/cret", "/cret", "se#cret", "1?cret", "[cret"])
def test_a_sign_in_the_database_password_is_named_and_the_password_is_not(password):
    with pytest.raises(ImproperlyConfigured, match="In the password, write / as %2F") as refusal:
        database_url.parse(f"postgresql://commit:{password}@localhost/commit")
    assert "cret" not in str(refusal.value)


def test_a_password_that_is_written_as_advised_is_read():
    read = database_url.parse("postgresql://commit:a%2F%3F%23%5B%5D@localhost:5433/scores")
    assert (read["PASSWORD"], read["PORT"], read["NAME"]) == ("a/?#[]", 5433, "scores")
    assert database_url.parse("postgresql://localhost:5433/scores?user=a@b")["NAME"] == "scores"


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setattr(database_url, "find_spec", lambda name: None)
    with pytest.raises(ImproperlyConfigured, match=r'pip install "\.\[postgres\]"'):
        database_url.parse("postgresql://localhost/commit")


def test_sqlite_flushes_the_drive_itself_as_macos_needs(tmp_path):
    ask = "from django.db import connection as c; print(*c.cursor().execute('PRAGMA fullfsync'))"
    assert Server(tmp_path).run("shell", "--no-imports", "-c", ask).stdout == "(1,)\n"


def test_at_home_an_https_proxy_that_does_not_say_so_is_named(server):
    keeper = HttpVisitor(server.port)
    keeper.headers = {"Origin": f"https://127.0.0.1:{server.port}"}
    refused = keeper.fill_in("/games/new/", {"players": "Ana, Ben"})
    assert refused.status == 403
    assert "X-Forwarded-Proto" in refused.text

    keeper.headers["X-Forwarded-Proto"] = "https"
    keeper.start()
    form = keeper.get("/games/new/")
    keeper.cookies.clear()
    assert "Allow cookies" in keeper.submit(form, "/games/new/").text


def test_hosted_a_browser_is_told_of_the_header_and_not_sent_round_in_circles(tmp_path):
    with Server(head_start(tmp_path), COMMIT_PUBLIC_URL="https://localhost") as server:
        visitor = HttpVisitor(server.port)
        for scheme, status in {"https": 200, "http": 301}.items():
            visitor.headers = BROWSER | {"X-Forwarded-Proto": scheme}
            assert visitor.get("/").status == status
        visitor.headers = BROWSER
        assert visitor.get("/health/").status == 200
        assert "X-Forwarded-Proto" not in server.log
        answer = visitor.get("/")
        assert (answer.status, b"X-Forwarded-Proto: https" in answer.content) == (502, True)
        assert "X-Forwarded-Proto" in server.log
