"""A laptop on the table: `make run`, what is printed, and closing the terminal."""

import io
import os
import pty
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import ifaddr
import psutil
import pytest
import segno

from commit_site import welcome_text
from scoring import links
from scoring.models import Table
from tests.support.server import MANAGE, ROOT, Server, head_start, wait_until

TABLE = Table(name="Our table", keeper_secret="secret")
# By adapter. The one that phones can reach is the last.
LAPTOPS = {
    "libvirt": {"lo": "127.0.0.1", "virbr0": "192.168.122.1", "wlp3s0": "10.0.0.23"},
    "Docker, on a hotspot": {
        "docker0": "172.17.0.1",
        "br-5f": "192.168.16.1",
        "wlan0": "172.20.10.2",
    },
    "a VPN, on a cable": {"tun0": "10.8.0.6", "wg0": "192.168.9.2", "enp0s31": "172.16.4.9"},
    "a VPN of any name": {"office": "192.168.50.7", "wlo1": "10.1.1.8"},
    "macOS": {"bridge100": "192.168.64.1", "utun3": "10.2.0.2", "en0": "10.0.1.14"},
    "Windows": {
        "Hyper-V Virtual Ethernet Adapter": "192.168.208.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
        "TAP-Windows Adapter V9": "10.8.0.6",
        "Realtek PCIe GbE Family Controller": "169.254.3.4",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.23",
    },
}
# A Python that says it is 3.9, for whatever -c asks of it.
OLD_PYTHON = f"""#!{sys.executable}
import sys
sys.version_info = (3, 9, 18)
exec(sys.argv[2])
"""


@pytest.fixture
def printed_on(monkeypatch):
    def printed(laptop):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in laptop.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        return welcome_text.text(TABLE, "0.0.0.0", 8000, "utf-8")

    return printed


@pytest.mark.parametrize("laptop", LAPTOPS.values(), ids=LAPTOPS)
def test_the_code_has_the_home_network_and_the_other_addresses_are_on_offer(printed_on, laptop):
    *others, home = (f"http://{address}:8000/keep/?key=secret" for address in laptop.values())
    code = io.StringIO()
    segno.make(home, error="L").terminal(code, compact=True, border=2)
    links_first, advice = printed_on(laptop).split("If the phone can't connect:")
    assert code.getvalue() in links_first
    assert f"On a phone on this network:  {home}" in links_first
    for link in others:
        assert (link in advice) == (not link.startswith(("http://127.", "http://169.254.")))
    assert home.startswith(links.origins(8000)[2])


def test_with_a_name_the_code_has_it_and_the_address_is_the_second_choice(printed_on, monkeypatch):
    monkeypatch.setattr(links, "announced_name", links.home_name())
    by_name = f"http://{links.home_name()}:8000/keep/?key=secret"
    code = io.StringIO()
    segno.make(by_name, error="L").terminal(code, compact=True, border=2)
    links_first, advice = printed_on(LAPTOPS["libvirt"]).split("If the phone can't connect:")
    assert code.getvalue() in links_first
    assert links_first.index(by_name) < links_first.index("http://10.0.0.23:8000/keep/")
    assert "http://192.168.122.1:8000/keep/" in advice
    assert by_name.startswith(links.origins(8000)[1])


@pytest.mark.parametrize(
    ("platform", "firewall"),
    [("linux", "port 8000"), ("darwin", "Network > Firewall"), ("win32", "to Private")],
)
def test_it_says_what_to_try_on_this_system(printed_on, monkeypatch, platform, firewall):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        printed = printed_on({"en0": "192.168.1.5"})
    assert all(words in printed for words in (firewall, "guest network", "VPN", "hotspot"))


def test_with_no_network_it_says_so(printed_on):
    assert "No phone can reach this computer" in printed_on({"lo": "127.0.0.1"})


@contextmanager
def after_its_terminal_closed(server):
    window, terminal = pty.openpty()
    # setsid makes the terminal its own, as a terminal's program does for a shell.
    options = ["--no-browser", "--host", "127.0.0.1", f"--port={server.port}"]
    # The tests themselves may be under nohup, which the server would inherit.
    command = ["env", "--default-signal=HUP", "setsid", "--ctty", *server.program, *options]
    server.process = subprocess.Popen(
        command, env=server.environment, stdin=terminal, stdout=terminal, stderr=terminal
    )
    os.close(terminal)
    try:
        server.ready()
        os.close(window)
        yield
    finally:
        server.kill()


@pytest.mark.skipif(not psutil.LINUX, reason="This test needs Linux's setsid.")
def test_closing_the_terminal_stops_it_and_frees_the_port(tmp_path):
    server = Server(head_start(tmp_path))
    with after_its_terminal_closed(server):
        server.process.wait(20)
        wait_until(server.port_is_free)


def test_under_nohup_it_serves_on_after_a_hang_up(tmp_path):
    with Server(head_start(tmp_path), ["nohup", *MANAGE]) as server:
        main = psutil.Process(server.process.pid)
        workers = set(main.children())
        main.send_signal(signal.SIGHUP)
        wait_until(lambda: not workers & set(main.children()))
        server.ready()


def test_make_names_the_python_that_it_needs_and_then_sets_up_with_a_newer_one(tmp_path):
    def make(python):
        command = ["make", ".venv/installed", f"PYTHON={python}", "INSTALL=true"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    # As a try with the first release's Makefile left it.
    programs = tmp_path / ".venv" / "bin"
    programs.mkdir(parents=True)
    (programs / "pip").touch()
    (programs / "python").write_text(OLD_PYTHON)
    (programs / "python").chmod(0o700)

    refused = make(programs / "python")
    assert refused.returncode != 0
    assert "needs Python 3.11 or later" in refused.stdout
    # Setting pip up would be nearly all of this test's time.
    newer = tmp_path / "newer"
    newer.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@" --without-pip\n')
    newer.chmod(0o700)
    assert make(newer).returncode == 0
    assert (programs / "python").samefile(sys.executable)
