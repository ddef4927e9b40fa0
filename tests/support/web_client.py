"""A client for the Flask app, for the tests that need no browser."""

from html.parser import HTMLParser
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from werkzeug.test import Client


def with_cookies():
    """A `urlopen` for a running server, with a cookie jar of its own."""
    return build_opener(ProxyHandler({}), HTTPCookieProcessor()).open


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
