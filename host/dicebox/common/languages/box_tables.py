"""Turns the catalogues into modules for the box: a list of the languages, and a table for each.

shared_rules/i18n.py describes a table, and firmware/box/settings.py loads them.
"""

import gettext
from pathlib import Path

from dicebox.common import languages
from dicebox.common.errors import Problem
from shared_rules import i18n

_ON_THE_BOX = ("firmware/", "shared_rules/")


def write(folder: Path) -> list[Path]:
    names = languages.available()
    modules = {"languages.py": f"NAMES = {tuple(names.items())!r}\n"}
    for code in names:
        if code != languages.ENGLISH:
            modules[f"language_{code}.py"] = (
                f"TABLE = {_table(code)!r}\nPLURAL_FORMS = {_plural_forms(code)!r}\n"
            )
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in modules.items():
        (folder / name).write_text(source, encoding="utf-8")
    return [folder / name for name in modules]


def _table(code: str) -> tuple[bytes, ...]:
    buckets = [b""] * i18n.BUCKETS
    owners: dict[tuple[int, bytes], str] = {}
    for entry in languages.needed_by(code, *_ON_THE_BOX):
        english = entry.msgid_plural or entry.msgid
        forms = [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        index, key = i18n.locate(english)
        if (other := owners.setdefault((index, key), english)) != english:
            raise Problem(f"The box cannot tell {english!r} from {other!r}", "reword one of them")
        buckets[index] += key + "\t".join(forms).encode()
    return tuple(bucket + i18n.SEPARATOR for bucket in buckets)


def _plural_forms(code: str) -> bytes:
    header = languages.catalogue(code).metadata.get("Plural-Forms", "plural=n != 1")
    rule = gettext.c2py(header.partition("plural=")[2].partition(";")[0])
    return bytes(map(rule, range(200)))
