"""Following and replacing links."""

import pytest

from tests.support.visitors import ClientVisitor

AS_PASTED = ["{}", " {} ", "{}.", "({})", "Here: <{}>, see you!", "“{}”.", "{}&utm_source=chat"]


def paste(phone, text):
    return phone.client.get("/keep/", {"key": text}, follow=True)


@pytest.mark.parametrize("pasted", AS_PASTED)
def test_a_pasted_link_opens_what_it_is_a_link_to(points, pasted):
    watch, keep = (pasted.format("http://cards.test" + link) for link in points.links)
    phone = ClientVisitor()
    assert paste(phone, watch).redirect_chain == [(points.links[0], 302)]
    assert phone.get(points.url).status == 404
    paste(phone, keep)
    assert phone.get(points.url).status == 200


def test_a_link_that_a_chat_gave_a_full_stop_opens(points):
    assert [ClientVisitor().get(link + ".").status for link in points.links] == [200, 302]


def test_a_link_with_a_letter_too_many_or_too_few_does_not(points):
    wrong = [mangled for link in points.links for mangled in (link + "x", link[:-1])]
    assert {ClientVisitor().get(link).status for link in wrong} == {404}


def test_a_keeper_who_never_hears_that_their_link_was_replaced_is_still_in(keeper, points):
    table, other = points.table, ClientVisitor()
    old_link, name = points.links[1], "keeper_" + table.split("/")[2]
    other.get(old_link)
    assert other.get(table + "share/").status == 200
    old = keeper.client.cookies[name].value
    keeper.fill_in(table + "share/?show=keeper", action=table + "keeper-link/")
    keeper.client.cookies[name] = old

    assert "Ana" in keeper.get("/").text
    assert keeper.client.cookies[name].value != old
    assert points.page().status == 200
    assert (other.get(points.url).status, other.get(old_link).status) == (404, 404)


def test_replacing_a_link_says_so(keeper, points):
    links = (points.session, "watch", "watch"), (points.table, "keeper", "scorekeeper")
    for holder, kind, name in links:
        answer = keeper.fill_in(f"{holder}share/?show={kind}", action=f"{holder}{kind}-link/")
        assert f"The {name} link is replaced." in keeper.get(answer.headers["Location"]).text


def test_a_link_with_a_wrong_letter_is_not_said_to_be_replaced(points):
    for link in (*points.links, points.link("members")):
        page = ClientVisitor().get(link[:-1] + ("b" if link.endswith("a") else "a"))
        assert (page.status, "may be mistyped or replaced" in page.text) == (404, True)
