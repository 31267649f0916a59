"""The `.local` name. No test here sends multicast, or listens beyond loopback."""

import os
import re
import signal
import socket
import sys
import time

import pytest
import zeroconf

from commit_site import announcing
from scoring import links
from tests.support.server import ROOT, Server, head_start, wait_until
from tests.support.visitors import ClientVisitor, HttpVisitor

NAME = "commit-abc123.local"
WITH_MULTICAST = (sys.executable, str(ROOT / "tests" / "operations" / "multicast.py"))
A_RECORD, INTERNET = 1, 1


class Network:
    """Stands in for zeroconf's responder, and knows what a phone would be told."""

    def __init__(self):
        self.addresses, self.told, self.joins, self.fault = ["192.0.2.7"], {}, 0, None

    def __call__(self, interfaces):
        self.joins += 1
        assert interfaces == self.addresses[:1]
        return self

    def register_service(self, service, **_):
        if self.fault:
            raise self.fault
        self.told = {service.server: service.parsed_addresses()}

    def close(self):
        self.told = {}


@pytest.fixture
def network(monkeypatch):
    network = Network()
    monkeypatch.setattr(zeroconf, "Zeroconf", network)
    monkeypatch.setattr(links, "home_addresses", lambda: network.addresses)
    return network


@pytest.fixture
def announcer(network):
    return announcing.Announcer(NAME, "0.0.0.0", 8000)


def test_the_name_is_short_and_is_the_data_folders_own(settings):
    first = links.home_name()
    assert re.fullmatch(r"commit-[0-9a-f]{6}\.local", first)
    settings.SECRET_KEY = "another folder's"
    assert links.home_name() != first


@pytest.mark.parametrize(
    ("listening", "public_url", "wanted"),
    [
        ("0.0.0.0", "", True),
        ("192.0.2.7", "", True),
        ("127.0.0.1", "", False),
        ("127.0.1.1", "", False),
        ("::1", "", False),
        ("0.0.0.0", "https://commit.example.org", False),
    ],
)
def test_it_is_announced_only_at_home_and_for_phones(settings, listening, public_url, wanted):
    settings.PUBLIC_URL = public_url
    assert announcing.is_wanted(listening) == wanted


def test_the_name_follows_the_likeliest_address(network, announcer):
    for addresses in (["192.0.2.7", "172.17.0.1"], ["192.0.2.7"], ["192.0.2.8"], [], ["192.0.2.8"]):
        network.addresses = addresses
        announcer.look()
        assert network.told == ({f"{NAME}.": addresses[:1]} if addresses else {})
    assert network.joins == 3


def test_it_is_announced_anew_after_the_lid_was_shut(network, announcer, monkeypatch):
    announcer.look()
    later = time.time() + 600
    monkeypatch.setattr(time, "time", lambda: later)
    announcer.look()
    announcer.look()
    assert (network.joins, network.told) == (2, {f"{NAME}.": ["192.0.2.7"]})


@pytest.mark.parametrize("fault", [OSError(19, "No such device"), zeroconf.EventLoopBlocked()])
def test_a_failure_is_said_once_and_tried_again(network, announcer, caplog, fault):
    network.fault = fault
    announcer.look()
    announcer.look()
    (said,) = caplog.messages
    assert said.endswith("Use a link with the IP address.")
    network.fault = None
    announcer.look()
    assert network.told == {f"{NAME}.": ["192.0.2.7"]}


def test_zeroconf_itself_answers_a_question_for_the_name(monkeypatch):
    """With one loopback socket in place of its own, and what it would multicast dropped."""

    class UnicastOnly(zeroconf.Zeroconf):
        def async_send(self, out, addr=None, *how, **more):
            if addr == "127.0.0.1":
                super().async_send(out, addr, *how, **more)

    own, phone = (socket.socket(type=socket.SOCK_DGRAM) for _ in range(2))
    with own, phone:
        for end in (own, phone):
            end.bind(("127.0.0.1", 0))
        addresses = ["192.0.2.7"]
        monkeypatch.setattr("zeroconf._core.create_sockets", lambda *_, **__: (None, [own]))
        monkeypatch.setattr(zeroconf, "Zeroconf", UnicastOnly)
        monkeypatch.setattr(links, "home_addresses", lambda: addresses)
        announcer = announcing.Announcer(NAME, "0.0.0.0", 8000)
        question = zeroconf.DNSOutgoing(0, multicast=False)
        question.add_question(zeroconf.DNSQuestion(f"{NAME}.", A_RECORD, INTERNET))
        try:
            announcer.look()
            phone.settimeout(10)
            phone.sendto(question.packets()[0], own.getsockname())
            answer = zeroconf.DNSIncoming(phone.recv(1500)).answers()[0]
        finally:
            addresses.clear()
            announcer.look()
        assert (answer.name, socket.inet_ntoa(answer.address)) == (f"{NAME}.", "192.0.2.7")
        assert own.fileno() == -1


def test_the_share_page_gives_the_name_at_the_laptop_and_a_phone_its_own_way_in(
    db, network, monkeypatch
):
    monkeypatch.setattr(links, "announced_name", NAME)
    game = ClientVisitor().start()
    for host, shared in {"localhost": NAME, NAME: NAME, "192.0.2.7": "192.0.2.7"}.items():
        page = game.keeper.client.get(
            game.session + "share/", headers={"Host": f"{host}:8000"}, SERVER_NAME="0.0.0.0"
        )
        assert page.content.count(f"http://{shared}:8000/".encode()) == 1


def made_up_network(folder, *marks):
    (folder / "addresses").write_text("192.0.2.7")
    for name in ("announced", *marks):
        (folder / name).touch()


def laptop(folder, *marks):
    made_up_network(folder, *marks)
    return Server(head_start(folder), WITH_MULTICAST, PYTHONPATH=str(ROOT))


def announced(server, count):
    def lines():
        found = (server.data / "announced").read_text().splitlines()
        return len(found) >= count and [line.split(" ", 1) for line in found]

    return wait_until(lines)


def test_one_worker_announces_the_printed_name_and_another_takes_over(tmp_path):
    with laptop(tmp_path) as server:
        name = re.search(r"On a phone on this network: +http://(\S+\.local):", server.printed)[1]
        announced(server, 1)
        (tmp_path / "new").write_text("192.0.2.8")
        (tmp_path / "new").replace(tmp_path / "addresses")
        workers, said = zip(*announced(server, 3), strict=True)
        assert said == (
            f"{name}. 192.0.2.7 {server.port}",
            "withdrew 192.0.2.7",
            f"{name}. 192.0.2.8 {server.port}",
        )
        (worker,) = {int(worker) for worker in workers}
        assert worker != server.process.pid
        assert server.log == ""

        os.kill(worker, signal.SIGKILL)
        assert announced(server, 4)[3][1] == said[2]
        server.stop()
        assert name in server.start().printed


def test_with_no_multicast_it_serves_and_offers_the_address(tmp_path):
    with laptop(tmp_path, "no-multicast") as server:
        (line,) = wait_until(lambda: server.log).splitlines()
        assert "can't be announced" in line
        assert f"http://192.0.2.7:{server.port}{server.keeper_path}" in server.printed
        assert HttpVisitor(server.port).get(server.keeper_path).status == 302


def test_on_loopback_alone_it_announces_nothing(tmp_path):
    with laptop(tmp_path, "on-loopback") as server:
        assert ".local:" not in server.printed
        assert (tmp_path / "announced").read_text() == ""
        assert not (tmp_path / "announcing.lock").exists()
