"""Starts or updates a language's catalogue, and lists its faults: `make language CODE=es`."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import PoFileError, read_po, write_po

from dicebox.common import languages

_ROOT = Path(__file__).parents[2]
_FOLDERS = ("firmware", "shared_rules", "host")
_METHODS = {".py": "python", ".html": "jinja2.ext:babel_extract", ".js": "javascript"}
_OPTIONS = {"silent": "false", "trimmed": "true", "newstyle_gettext": "true"}  # for Jinja
_PLACEHOLDER_OR_TAG = re.compile(r"%(?:\(\w+\))?[-\d.]*[a-z%]?|</?\w+>")


def extract(root: Path = _ROOT) -> Catalog:
    """Every marked message, with the files that use it. Line numbers would change with every edit."""
    found = Catalog()
    for folder in _FOLDERS:
        for name in sorted(path.relative_to(root).as_posix() for path in (root / folder).rglob("*.*")):
            if method := _METHODS.get(Path(name).suffix):
                for _line, message, comments, context in extract_from_file(
                    method, root / name, DEFAULT_KEYWORDS, ["Translators:"], _OPTIONS, strip_comment_tags=True
                ):
                    found.add(message, locations=[(name, 0)], auto_comments=comments, context=context)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=110, include_lineno=False)


def update(path: Path, source: Catalog) -> None:
    """A translation whose English has gone moves to the end of the file, to be reused or deleted."""
    if path.exists():
        catalogue = read(path)
    else:
        locale = Locale.parse(path.stem)
        catalogue = Catalog(locale, header_comment=f"# {locale.english_name}", project="dicebox", fuzzy=False)
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.obsolete = {key: old for key, old in catalogue.obsolete.items() if any(_forms(old.string))}
    write(path, catalogue)


def faults(path: Path, source: Catalog) -> Iterator[str]:
    try:
        catalogue = read(path)
    except PoFileError as error:
        yield f"unreadable: {error}"
        return
    for wanted in filter(lambda message: message.id, source):
        found = catalogue.get(_forms(wanted.id)[0], wanted.context)
        if fault := _fault(found, wanted, catalogue) if found else "missing":
            yield f"{fault}: {wanted.id!r}"
    unused = [
        message
        for message in catalogue
        if message.id and not source.get(_forms(message.id)[0], message.context)
    ]
    for message in (*unused, *catalogue.obsolete.values()):
        yield f"unused: {message.id!r}"


def _fault(found: Message, wanted: Message, catalogue: Catalog) -> str:
    if not all(_forms(found.string)):
        return "a plural form is missing" if any(_forms(found.string)) else "missing"
    if found.fuzzy:
        return "fuzzy"
    if found.id != wanted.id or set(dict(found.locations)) != set(dict(wanted.locations)):
        return "out of date"  # the box and the pupils' page pick their messages by file
    if errors := found.check(catalogue):
        return str(errors[0])
    # Babel lets a translation leave out a named placeholder.
    allowed = [set(_PLACEHOLDER_OR_TAG.findall(text)) for text in _forms(wanted.id)]
    if any(set(_PLACEHOLDER_OR_TAG.findall(text)) not in allowed for text in _forms(found.string)):
        return "its placeholders or tags differ"
    return ""


def _forms(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text] if isinstance(text, str) else text or [""]


def main(code: str) -> None:
    try:
        path = languages.FOLDER / f"{Locale.parse(code)}.po"
    except (ValueError, UnknownLocaleError):
        sys.exit(f'"{code}" is not a language\'s code. Give one such as fr or pt_BR.')
    if path.stem == languages.ENGLISH:
        sys.exit("English is in the source, and needs no catalogue.")
    source = extract()
    try:
        update(path, source)
    except PoFileError as error:
        sys.exit(f"{path} was not changed, as it cannot be read: {error}")
    found = list(faults(path, source))
    print(*found, f"{path} has {len(found)} left to fix." if found else f"{path} is complete.", sep="\n")


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]))
