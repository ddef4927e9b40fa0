"""Decides the language of a printable, and makes the links that change it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlencode

from flask import request

from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.common import languages
from dicebox.web.views.common import choice, her_settings


@dataclass(frozen=True)
class Language:
    code: str = languages.ENGLISH
    links: list[tuple[str, str, bool]] = field(default_factory=list)  # name, address, and whether chosen
    by_pupil: bool = False  # a pupil's home language comes before `code`
    of_class: SchoolClass | None = None  # set for a printable that can use home languages

    def of(self, pupil: Pupil) -> str:
        return pupil.language if self.by_pupil and pupil.language else self.code


def chosen(school_class: SchoolClass | None = None, pupils: Sequence[Pupil] = ()) -> Language:
    """The one that the address asks for, or else these pupils' home languages, or else the teacher's."""
    names = languages.available()
    asked = choice("language", ["", *names])
    code = asked or her_settings()["language"]
    if code not in names:
        code = languages.ENGLISH
    has_homes = any(pupil.language for pupil in pupils)
    shown = asked or ("" if has_homes else code)
    if has_homes:
        names = {"": "Each pupil’s home language"} | names
    links = [(name, _address(offered), offered == shown) for offered, name in names.items()]
    return Language(code, links, not asked, school_class)


def _address(code: str) -> str:
    others = [pair for pair in request.args.items(multi=True) if pair[0] != "language"]
    return f"{request.script_root}{request.path}?{urlencode([*others, ('language', code)])}"
