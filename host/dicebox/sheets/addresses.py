"""Reads names that come with mail addresses, as in `Reyes, Ana <ana@example.org>`."""

import re
from email.utils import parseaddr, unquote

ADDRESS = re.compile(r"[<(\[](?:mailto:)?([^\s<>()\[\]@]+@[^\s<>()\[\]@]+)[>)\]]")
_OTHER_HEADERS = re.compile(r"^(From|Sent|Date|Subject): .*\n?", re.MULTILINE)


def recipients(text: str) -> list[str]:
    """Splits a mail's To line into its recipients. Returns none for any other text.

    `email.utils.getaddresses` would cut `Reyes, Ana` in two, as mail programs show it without quotes.
    """
    text = _OTHER_HEADERS.sub("", text).lstrip()
    if not re.match(rf"[^\n\t]*{ADDRESS.pattern}( *[;,]\s*| )([^\n\t]|\n[ \t])*@", text[:500]):
        return []
    text = re.sub(r"(?m)^[^\W\d]{1,10} ?: ", "", text)  # `To: ` or `Cc: `, in any language
    return [part.strip(" ,\r\n") for part in re.sub(r"(@[\w.-]+[>)\],])", r"\1;", text).split(";")]


def split(cell: str) -> tuple[str, str]:
    """Returns the name, and the address if there is one."""
    if not (found := ADDRESS.search(cell)) or found.end() < len(cell):
        return cell, ""
    return unquote(cell[: found.start()].strip(" '")), parseaddr(found[1])[1]
