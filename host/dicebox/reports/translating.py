"""Translates templates. They are in English, except within `{% call in_language(code) %}`."""

import re
from collections.abc import Callable

from jinja2 import Environment
from markupsafe import escape

from dicebox.common import languages

_ESCAPED_TAG = re.compile(r"&lt;(/?b|br)&gt;")


def install(environment: Environment) -> None:
    environment.add_extension("jinja2.ext.i18n")
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_callables(  # type: ignore[attr-defined]
        gettext=_as_html(languages._),
        ngettext=_as_html(languages.ngettext),
        pgettext=_as_html(languages.pgettext),
        newstyle=True,
    )
    environment.globals.update(
        in_language=_in_language, lang=lambda: languages.current().replace("_", "-"), N_=languages.N_
    )


def _in_language(code: str, caller: Callable[[], str]) -> str:
    with languages.using(code):
        return caller()


def _as_html(translate: Callable[..., str]) -> Callable[..., str]:
    """Jinja trusts a translation as HTML. We trust only its <b> and <br>."""
    return lambda *message: _ESCAPED_TAG.sub(r"<\1>", str(escape(translate(*message))))
