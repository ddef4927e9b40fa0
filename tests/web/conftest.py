from html.parser import HTMLParser

import pytest
from werkzeug.test import Client

from dicebox.desktop.server import serving
from dicebox.web.app import create_app
from dicebox.web.hub import Hub
from tests.support import school


@pytest.fixture
def played(db):
    """Class 4A, number 1. Child 03 leaves remainders out."""
    return school.build(db, turns=600, pupils=school.children(8), weeks=3)


@pytest.fixture
def hub(laptop):
    with Hub(laptop) as hub:
        yield hub


class Words(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.pieces = []
        self.feed(page)

    def handle_data(self, data):
        self.pieces.append(data)


class Teacher(Client):
    """Asks as the page itself does, and follows where it leads. A reply's `words` are its text."""

    at = "/"

    def visit(self, address):
        return self._read(self.get(address, follow_redirects=True))

    def send(self, address, **fields):
        headers = {"Origin": "http://localhost", "Referer": f"http://localhost{self.at}"}
        fields = {name.rstrip("_").replace("_", "-"): value for name, value in fields.items()}
        return self._read(self.post(address, data=fields, headers=headers, follow_redirects=True))

    def _read(self, reply):
        if reply.mimetype == "text/html":
            self.at = reply.request.script_root + reply.request.full_path
            reply.words = " ".join("".join(Words(reply.text).pieces).split())
        return reply


@pytest.fixture
def teacher(hub):
    return Teacher(create_app(hub))


@pytest.fixture
def page(browser, hub):
    """A small laptop with a touch screen. A script error, or a request to elsewhere, fails the test."""
    faults = []
    with serving(create_app(hub)) as port:
        address = f"http://127.0.0.1:{port}"
        with browser.new_context(
            base_url=address, viewport={"width": 1024, "height": 640}, has_touch=True
        ) as tabs:
            page = tabs.new_page()
            page.on("pageerror", faults.append)
            page.on(
                "console", lambda note: "Content Security Policy" in note.text and faults.append(note.text)
            )
            page.on("request", lambda asked: asked.url.startswith(address) or faults.append(asked.url))
            yield page
    assert not faults
