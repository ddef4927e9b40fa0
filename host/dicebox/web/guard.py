"""Keeps other web sites that are open in the same browser from reading or changing anything."""

from flask import Response, request

LOOPBACK_NAMES = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


def refuse_strangers() -> Response | None:
    if _is_ours():
        return None
    return Response("Only the dice box's own page may ask for this.\n", 403, mimetype="text/plain")


def _is_ours() -> bool:
    host = request.headers.get("Host", "")
    # Any other Host header means DNS rebinding.
    if host.partition(":")[0] not in LOOPBACK_NAMES:
        return False
    if request.origin or request.method not in ("GET", "HEAD"):
        return request.origin == f"http://{host}"
    # Browsers send no Origin for pictures, scripts and frames. A plain link to the page is harmless.
    return (
        request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        or request.headers.get("Sec-Fetch-Dest") == "document"
    )


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # An erased name must not linger in the browser.
    response.headers["Cache-Control"] = "max-age=60" if request.endpoint == "static" else "no-store"
    return response
