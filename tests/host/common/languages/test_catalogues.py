"""Every catalogue matches the source, and each kind of fault in one is found."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from jinja2 import Environment

from dicebox.common import languages
from dicebox.reports import translating
from host.tools import update_language as tool

SOURCES = {
    "firmware/screen.py": 'ngettext("%(n)s die", "%(n)s dice", n)',
    "host/sheet.html": '{{ _("<b>Go</b>, %(name)s!", name=name) }}',
    "host/page.js": 'say(_("Done"));',
}
GERMAN = """msgid ""
msgstr ""
"Language: de\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"Content-Type: text/plain; charset=utf-8\\n"

#: firmware/screen.py
#, python-format
msgid "%(n)s die"
msgid_plural "%(n)s dice"
msgstr[0] "ein Wurf: %(n)s"
msgstr[1] "%(n)s Würfel"

#: host/sheet.html
#, python-format
msgid "<b>Go</b>, %(name)s!"
msgstr "<b>Los</b>, %(name)s!"

#: host/page.js
msgid "Done"
msgstr "Fertig"
"""


@pytest.fixture
def source(tmp_path):
    for name, text in SOURCES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tool.extract(tmp_path)


@pytest.fixture
def german(tmp_path, monkeypatch):
    monkeypatch.setenv("DICEBOX_LANGUAGES", str(tmp_path))
    (tmp_path / "de.po").write_text(GERMAN, encoding="utf-8")
    return tmp_path / "de.po"


def change(path, old, new):
    path.write_text(GERMAN.replace(old, new), encoding="utf-8")


def test_every_catalogue_is_complete_and_current():
    source = tool.extract()
    found = {path.name: list(tool.faults(path, source)) for path in languages.FOLDER.glob("*.po")}
    assert "es.po" in found
    assert found == {name: [] for name in found}, "`make language CODE=...` lists these too"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"Fertig"', '""', "missing"),
        ('#: host/page.js\nmsgid "Done"\nmsgstr "Fertig"', "", "missing"),
        ('msgid "Done"', '#, fuzzy\nmsgid "Done"', "fuzzy"),
        ('"Fertig"', '"Fertig"\n\nmsgid "Old"\nmsgstr "Alt"', "unused"),
        ('"Fertig"', '"Fertig"\n\n#~ msgid "Old"\n#~ msgstr "Alt"', "unused"),
        ("Los</b>, %(name)s", "Los</b>, %(Name)s", "unknown named placeholder"),
        ("Los</b>, %(name)s", "Los</b>, %(name)d", "incompatible format"),
        ("Los</b>, %(name)s", "Los</b>", "placeholders"),
        ("Los</b>", "Los", "tags differ"),
        ("Fertig", "100 %", "placeholders"),
        ("%(n)s Würfel", "Würfel", "placeholders"),
        ('msgstr[1] "%(n)s Würfel"', "", "a plural form is missing"),
        ('Würfel"', 'Würfel"\nmsgstr[2] "%(n)s"', "more translations than num_plurals"),
        ("#: host/page.js", "#: host/other.js", "out of date"),
        ("%(n)s dice", "%(n)s dies", "out of date"),
    ],
)
def test_each_fault_is_found(german, source, old, new, fault):
    assert not list(tool.faults(german, source))
    change(german, old, new)
    (found,) = tool.faults(german, source)
    assert fault in found


def test_an_update_starts_a_language_and_loses_no_translation(german, source, tmp_path):
    tool.update(tmp_path / "pl.po", source)
    assert len(tool.read(tmp_path / "pl.po")["%(n)s die"].string) > 2
    assert [each.partition(":")[0] for each in tool.faults(tmp_path / "pl.po", source)] == ["missing"] * 3
    change(german, "Done", "Finished")
    tool.update(german, source)
    assert list(tool.faults(german, source)) == ["missing: 'Done'", "unused: 'Finished'"]
    once = german.read_bytes()
    tool.update(german, source)
    assert german.read_bytes() == once and b"Fertig" in once


def test_a_language_exists_because_its_file_does(german):
    assert next(iter(languages.available())) == "en" and "de" in languages.available()
    assert [each.msgid for each in languages.needed_by("de", "firmware/")] == ["%(n)s die"]
    assert languages.translations("../de").gettext("Done") == "Done"


def template(text):
    environment = Environment(autoescape=True)
    translating.install(environment)
    return environment.from_string(text)


def test_a_users_text_and_a_translators_stay_text(german):
    change(german, "Los</b>,", "Los</b> <i>&</i>")
    page = template("{% call in_language('de') %}" + SOURCES["host/sheet.html"] + "{% endcall %}")
    assert page.render(name="<b>%s") == "<b>Los</b> &lt;i&gt;&amp;&lt;/i&gt; &lt;b&gt;%s!"


def test_each_thread_has_its_own_language(german):
    page = template("{% call in_language(code) %}{{ meet() }}{{ _('Done') }}{{ meet() }}{% endcall %}")
    both = Barrier(2)
    with ThreadPoolExecutor(2) as threads:
        said = threads.map(lambda code: page.render(code=code, meet=lambda: "" * both.wait(60)), ["de", "en"])
        assert list(said) == ["Fertig", "Done"]
