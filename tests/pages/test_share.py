"""Share asks what the other person may do, and shows that one link."""

import pytest

from scoring.models import Session, Table


def secrets_in(page):
    table = Table.objects.get()
    secrets = {
        "watch": Session.objects.get().watch_secret,
        "members": table.member_secret,
        "keeper": table.keeper_secret,
    }
    return [kind for kind, secret in secrets.items() if secret.encode() in page.content]


@pytest.mark.parametrize("htmx", [False, True])
def test_each_answer_shows_its_own_link_and_the_keepers_warns_first(keeper, chips, htmx):
    url = chips.table + "share/"
    choices = keeper.get(url).dom.css(".may a")
    watch, members, warning = (keeper.get(url + one.attributes["href"], htmx) for one in choices)
    keepers = keeper.get(url + warning.attribute(".buttons a", "href"), htmx)
    pages = [watch, members, warning, keepers]
    assert [secrets_in(page) for page in pages] == [["watch"], ["members"], [], ["keeper"]]
    assert [len(page.all(".qr")) for page in pages] == [1, 1, 0, 1]
    chosen = [page.one(".may [aria-current]") for page in pages]
    assert chosen == ["Watch", "See history", "Keep score", "Keep score"]
    assert all("change or erase everything" in page.one(".warn") for page in pages[2:])
    assert {b"<title>" in page.content for page in pages} == {not htmx}


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("", "watch"),
        ("?show=%00", "watch"),
        ("?show=members", "members"),
        ("?show=keeper", "keeper"),
    ],
)
def test_an_address_opens_at_its_link(keeper, chips, query, shown):
    for holder in chips.table, chips.session:
        assert secrets_in(keeper.get(f"{holder}share/{query}")) == [shown]


@pytest.mark.parametrize("kind", ["watch", "members", "keeper"])
def test_stopping_a_link_changes_that_one_alone_and_shows_the_new_one(keeper, chips, kind):
    old = {one: chips.link(one) for one in ("watch", "members", "keeper")}
    page = keeper.get(f"{chips.table}share/?show={kind}")
    answer = keeper.submit(page, page.attribute(".stop form", "action"))
    assert [one for one in old if chips.link(one) != old[one]] == [kind]
    assert secrets_in(keeper.get(answer.headers["Location"])) == [kind]
