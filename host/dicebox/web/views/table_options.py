"""The controls that class lists and gradebooks share: a file's encoding, and whether it has a header."""

from flask import request

from dicebox.sheets import decoding


def header_chosen() -> bool | None:
    return {"yes": True, "no": False}.get(request.args.get("header", ""))


def encoding_choices(used: str | None = None) -> dict[str, str]:
    """Returns labels by value for the Encoding list. The empty value leaves the encoding to be detected."""
    chosen = request.args.get("encoding")
    automatic = f"{decoding.describe(used)}, detected" if used and not chosen else "Detect it"
    names = [*decoding.ENCODINGS, chosen] if chosen else decoding.ENCODINGS
    return {"": automatic} | {name: decoding.describe(name) for name in names}
