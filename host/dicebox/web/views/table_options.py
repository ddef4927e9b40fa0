"""The controls that class lists and gradebooks share: a file's encoding, its header and its rows."""

import re

from flask import request
from werkzeug.datastructures import MultiDict

from dicebox.sheets import decoding


def header_chosen(fields: MultiDict[str, str]) -> bool | None:
    return {"yes": True, "no": False}.get(fields.get("header", ""))


def row_answers(fields: MultiDict[str, str]) -> dict[int, str]:
    """What the teacher has said of each row."""
    return {
        int(name[4:]): said for name, said in fields.items() if said and re.fullmatch(r"row-[0-9]{1,6}", name)
    }


def encoding_choices(used: str | None = None) -> dict[str, str]:
    """Returns labels by value for the Encoding list. The empty value leaves the encoding to be detected."""
    chosen = request.args.get("encoding")
    automatic = f"{decoding.describe(used)}, detected" if used and not chosen else "Detect it"
    names = [*decoding.ENCODINGS, chosen] if chosen else decoding.ENCODINGS
    return {"": automatic} | {name: decoding.describe(name) for name in names}
