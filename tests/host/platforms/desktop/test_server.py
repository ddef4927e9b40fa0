"""Starting and quitting the local web server, and the secret that keeps other accounts out of it."""

import html
import re
import socket
import threading
import webbrowser
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, url2pathname

import pytest

from dicebox.classroom import classes, roster
from dicebox.common.locks import locked
from dicebox.platforms.desktop import Desktop
from dicebox.platforms.desktop.secret import for_command_line
from tests.support.laptop import Laptop
from tests.support.patient import HUNG_S
from tests.support.web_client import with_cookies


def bookmark(address):
    return f"http://{urlsplit(address).netloc}/"


def post(fetch, address, path, form=b""):
    return fetch(Request(bookmark(address) + path, form, {"Origin": bookmark(address).rstrip("/")}))


def is_refused(fetch, request):
    try:
        fetch(request).close()
    except HTTPError as reply:
        with reply:
            return reply.code == 403 and b"Open Dice Box again" in reply.read()
    return False


@contextmanager
def running(laptop, *command):
    """Yields the address that the command opens, and presses Quit afterwards."""
    program = threading.Thread(target=laptop.run, args=command, daemon=True)
    program.start()
    address = laptop.shown.get(timeout=HUNG_S)
    try:
        yield address
    finally:
        (fetch := with_cookies())(address).close()
        with post(fetch, address, "quit") as reply:
            assert b"Dice Box has stopped" in reply.read()
        program.join(HUNG_S)
    assert not program.is_alive()


@pytest.mark.parametrize("command", [[], ["virtual"]], ids=["page", "virtual box"])
def test_only_a_browser_that_has_opened_the_printed_address_gets_in(laptop, db, capsys, command):
    made = roster.make_class(db, "4A", ["Ana Ash"])
    with running(laptop, *command) as address:
        start, stranger, teacher = bookmark(address), with_cookies(), with_cookies()
        for path in ("", "files/backup", "virtual", "sample/report", "?token=", "?token=%C3%A9"):
            assert is_refused(stranger, start + path)
        assert is_refused(stranger, address[:-1])
        erase = f"id={made.id}&confirmed=yes".encode()
        assert is_refused(lambda path: post(stranger, address, path, erase), "classes/1/erase")
        assert classes.all_classes(db) == [made]
        with teacher(address) as reply:
            assert reply.url == address.partition("?")[0]
        with teacher(address + "&class=1") as reply:
            assert reply.url.endswith("?class=1")
        with teacher(start + "files/backup") as reply:
            assert b"Ana Ash" in reply.read()
    assert address in capsys.readouterr().out


def test_a_second_start_opens_the_first_and_a_bookmark_outlives_both(laptop, capsys):
    teacher = with_cookies()
    with running(laptop) as address:
        teacher(address).close()
        laptop.run()
        assert laptop.shown.get(timeout=HUNG_S) == address
        assert f"already running at {address}" in capsys.readouterr().out
    with running(laptop):
        assert not is_refused(teacher, bookmark(address))


def test_one_browser_can_use_two_data_folders_but_each_has_its_own_secret(laptop, tmp_path):
    teacher = with_cookies()
    with running(laptop) as first, running(Laptop(tmp_path / "other")) as second:
        teacher(first).close()
        assert is_refused(teacher, bookmark(second))
        teacher(second).close()
        assert not is_refused(teacher, bookmark(first))


def test_a_port_that_is_taken_is_passed_over_and_the_secret_that_it_may_have_heard_is_dropped(laptop):
    with running(laptop) as old:
        pass
    with ExitStack() as stack:
        with suppress(OSError):  # another test's connection may have taken it first
            stack.enter_context(socket.create_server(("127.0.0.1", urlsplit(old).port)))
        new = stack.enter_context(running(laptop))
        assert bookmark(new) != bookmark(old)
        assert is_refused(with_cookies(), f"{bookmark(new)}?{urlsplit(old).query}")


def test_a_second_start_opens_no_port_that_the_first_does_not_hold(laptop, home):
    laptop.start_up_s = 0
    with locked(home / "page.lock"):
        (home / "page.port").write_text("50000")
        assert "already running" in laptop.run()
    assert laptop.shown.empty()


@pytest.mark.parametrize("is_snap", [False, True])
def test_the_browsers_command_line_has_no_secret(home, tmp_path, monkeypatch, is_snap):
    opened, address = [], "http://127.0.0.1:50000/virtual?token=abc123"
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    for folder in ("Downloads", "snap") if is_snap else ("Downloads",):
        (tmp_path / folder).mkdir()
    Desktop(home).show(address)
    page = Path(url2pathname(urlsplit(opened[0]).path))
    assert "abc123" not in opened[0]
    assert html.unescape(re.search('url=(.*?)"', page.read_text())[1]) == address
    assert (page.parent, page.stat().st_mode & 0o077) == (tmp_path / "Downloads" if is_snap else home, 0)


def test_a_browser_gets_from_that_file_to_the_page(browser, laptop, home):
    with running(laptop) as address, browser.new_context() as tabs:
        page = tabs.new_page()
        assert page.goto(bookmark(address)).status == 403
        page.goto(for_command_line(address, home))
        page.wait_for_url(bookmark(address), timeout=HUNG_S * 1000)
        assert "Welcome" in page.inner_text("main")
