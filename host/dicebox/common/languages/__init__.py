"""The languages of what children and parents see. Each is one gettext catalogue here, such as `es.po`."""

import gettext
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path

import polib

ENGLISH = "en"
FOLDER = Path(__file__).parent
_current = ContextVar("language", default=ENGLISH)


def available() -> dict[str, str]:
    """Each language's code and its own name, with English first."""
    names = {}
    for code in (ENGLISH, *_files()):
        # Translators: the name of your own language, such as "Español", and not your word for English.
        names[code] = translations(code).pgettext("this language", "English")
    return names


def catalogue(code: str) -> polib.POFile:
    """It is shared, so do not change it."""
    return _read(_files()[code])


def needed_by(code: str, *paths: str) -> list[polib.POEntry]:
    """The translated messages of some files or folders of the source, such as "firmware/"."""
    entries = catalogue(code).translated_entries()
    return [entry for entry in entries if any(path.startswith(paths) for path, _line in entry.occurrences)]


def translations(code: str) -> gettext.NullTranslations:
    """A code that has no catalogue gives English."""
    path = None if code == ENGLISH else _files().get(code)
    return _compiled(path) if path else gettext.NullTranslations()


@contextmanager
def using(code: str) -> Iterator[None]:
    """Sets the language of `_`, `ngettext` and `pgettext`, for this thread only."""
    token = _current.set(code if code in _files() else ENGLISH)
    try:
        yield
    finally:
        _current.reset(token)


def current() -> str:
    return _current.get()


def _(message: str) -> str:
    return translations(current()).gettext(message)


def ngettext(one: str, many: str, number: int) -> str:
    return translations(current()).ngettext(one, many, number)


def pgettext(context: str, message: str) -> str:
    return translations(current()).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message that is translated later."""
    return message


def _files() -> dict[str, Path]:
    return _catalogues_in(FOLDER, Path(os.environ.get("DICEBOX_LANGUAGES") or FOLDER))


@cache
def _catalogues_in(*folders: Path) -> dict[str, Path]:
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.po"))}


@cache
def _read(path: Path) -> polib.POFile:
    return polib.pofile(str(path), encoding="utf-8")


@cache
def _compiled(path: Path) -> gettext.GNUTranslations:
    return gettext.GNUTranslations(BytesIO(_read(path).to_binary()))
