"""Keeps the computer's other accounts out of the page, as any of them can connect to a loopback port.

The address that is printed holds a secret. A browser that opens it gets a cookie, so bookmarks work too.
"""

import hashlib
import html
import re
import secrets
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode, urlsplit

import platformdirs
from werkzeug import Request, Response
from werkzeug.utils import redirect

from dicebox.common.errors import Problem
from dicebox.common.files import replacing

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication

PARAMETER = "token"
_COOKIE_LIFE = timedelta(days=400)  # the longest that Chrome allows. Each start renews it
_REFUSAL = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Dice Box</title>
<body style="font: 1.1rem/1.5 system-ui, sans-serif; max-width: 34rem; margin: 4rem auto; padding: 1rem">
<h1>Open Dice Box again</h1>
<p>This page holds pupils’ names, so it opens only for the person who started it.</p>
<p>Double-click the <b>Dice Box</b> icon on your desktop, or type <b>dicebox</b> in a terminal.
Your bookmark will then work again.</p>
<p>To use another browser, copy the whole address that <b>dicebox</b> prints.</p>
"""


def new() -> str:
    return secrets.token_hex(24)


def is_well_formed(token: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{48}", token))


def required(app: "WSGIApplication", token: str) -> "WSGIApplication":
    """Wraps `app`, so that it sees only requests that have the cookie."""
    # A browser shares cookies between ports, so two data folders' pages need different names for theirs.
    cookie = "dicebox-" + hashlib.sha256(token.encode()).hexdigest()[:8]

    def is_right(given: str) -> bool:
        return secrets.compare_digest(given.encode(), token.encode())

    @Request.application
    def guarded(request: Request) -> "WSGIApplication":
        if is_right(request.args.get(PARAMETER, "")):
            # The redirect takes the secret out of the address bar, which a projector may show.
            rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != PARAMETER])
            reply = redirect(f"{request.base_url}?{rest}".removesuffix("?"), 303)
            reply.set_cookie(cookie, token, max_age=_COOKIE_LIFE, httponly=True, samesite="Lax")
        elif any(map(is_right, request.cookies.getlist(cookie))):
            return app
        else:
            reply = Response(_REFUSAL, 403, mimetype="text/html")
        reply.headers["Cache-Control"] = "no-store"
        return reply

    return guarded


def for_command_line(address: str, home: Path) -> str:
    """A link that leads to `address` through a private file, as every account can read a command line."""
    parts = urlsplit(address)
    path = _folder_for_browser(home) / f".open-dicebox{parts.path.rstrip('/').replace('/', '-')}.html"
    try:
        with replacing(path, home) as draft:
            draft.write_text(
                f'<!doctype html><meta http-equiv="refresh" content="0; url={html.escape(address)}">'
                f'<title>Dice Box</title><a href="{html.escape(address)}">Open Dice Box</a>\n'
            )
    except Problem:  # the disk is full, but the browser probably has the cookie from last time
        return parts._replace(query="").geturl()
    return path.absolute().as_uri()


def _folder_for_browser(home: Path) -> Path:
    """Ubuntu's browsers are snaps, which cannot read ~/.local or /tmp."""
    if (Path.home() / "snap").is_dir() and (downloads := platformdirs.user_downloads_path()).is_dir():
        return downloads
    return home
