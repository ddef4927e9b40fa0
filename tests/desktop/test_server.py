"""Starting and quitting the local web server."""

import socket
import threading
from urllib.request import ProxyHandler, Request, build_opener

from dicebox.desktop import server
from dicebox.web.app import create_app
from tests.support.patient import HUNG_S

fetch = build_opener(ProxyHandler({})).open


def test_a_second_start_finds_the_first_and_quit_ends_it(laptop, capsys):
    first = threading.Thread(target=laptop.run, daemon=True)
    first.start()
    address = laptop.shown.get(timeout=HUNG_S)
    assert address.startswith("http://127.0.0.1:")
    laptop.run()
    assert laptop.shown.get(timeout=HUNG_S) == address
    assert f"already running at {address}" in capsys.readouterr().out
    with fetch(Request(address + "quit", b"", {"Origin": address.rstrip("/")})) as reply:
        assert b"Dice Box has stopped" in reply.read()
    first.join(HUNG_S)
    assert not first.is_alive()


def test_a_port_that_is_taken_is_passed_over(hub):
    with (
        socket.create_server(("127.0.0.1", 0)) as other,
        server.serving(create_app(hub), other.getsockname()[1]) as port,
    ):
        assert port != other.getsockname()[1]
        with fetch(f"http://127.0.0.1:{port}/") as reply:
            assert b"Welcome" in reply.read()
