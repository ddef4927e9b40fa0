"""gettext for the box. Texts are in English until `use` is given a table, which only the firmware does.

The laptop serves several languages at once, so it passes a `gettext` translations object instead. A function
that takes one has this module as its default.

The host's box_tables.py makes the tables. To save heap they have no English in them: a text is found
by its checksum, in one of BUCKETS strings of bytes. Each entry is SEPARATOR, a key, and the translation.
"""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Translations(Protocol):
        def gettext(self, __text: str) -> str: ...
        def ngettext(self, __one: str, __many: str, __count: int) -> str: ...


ENGLISH = "en"
BUCKETS = 16
SEPARATOR = b"\xff"  # neither UTF-8 nor a key has this byte

language = ENGLISH
_table: tuple[bytes, ...] = ()
_plural_forms = b""


def use(code: str, table: tuple[bytes, ...] = (), plural_forms: bytes = b"") -> None:
    """`plural_forms` gives the form for each count below 200. A larger one goes by its last two digits."""
    global language, _table, _plural_forms
    language, _table, _plural_forms = code, table, plural_forms


def locate(text: str) -> tuple[int, bytes]:
    """The text's bucket, and the four bytes that begin its entry."""
    checksum = crc32(text.encode())
    return (checksum >> 24) % BUCKETS, SEPARATOR + (checksum & 0x7F7F7F).to_bytes(3, "big")


def gettext(text: str) -> str:
    if not _table:
        return text
    index, key = locate(text)
    bucket = _table[index]
    found = bucket.find(key)
    if found < 0:
        return text
    start = found + len(key)
    return bucket[start : bucket.find(SEPARATOR, start)].decode()


_ = gettext


def ngettext(one: str, many: str, count: int) -> str:
    """A table has all the forms under `many`, with a tab between them."""
    forms = gettext(many)
    if forms == many:
        return one if count == 1 else many
    return forms.split("\t")[_plural_forms[count if count < 100 else 100 + count % 100]]


def N_(text: str) -> str:
    """Marks a text that is translated later, where it is shown."""
    return text
