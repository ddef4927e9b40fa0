"""A language reaches every branch of every printable, and each sheet is in the language that is due."""

import re
from dataclasses import replace
from datetime import date
from html import unescape
from itertools import product

import pytest

from dicebox.classroom import classes, erase, house_settings, roster
from dicebox.common import languages
from dicebox.reports import choosing, progress, teaching
from dicebox.reports.choosing import Choosing
from dicebox.reports.evidence import Rate
from dicebox.reports.growth import Growth
from dicebox.reports.judgement import Mended, Need
from dicebox.reports.levels import level_of
from dicebox.reports.steps import STEPS
from dicebox.web.views.printables import IN_ENGLISH, SHEETS
from shared_rules.setting_table import BY_NAME
from tests.support.first_tries import MIXED, answers, play
from tests.support.made_up_language import english_in
from tests.support.school import Box

EVERY_NEED = [
    *(Need("mistake", 5, 10, name) for name in teaching.MISTAKES if name != "other"),
    Need("divisor", 5, 10, divisor=7),
    *(Need(topic, 5, 10) for topic in ("remainders", "division", "damult", "card-dice", "")),
]
WAYS = [
    Choosing(Rate(0, 30), Rate(0, 8)),
    Choosing(Rate(30, 30), Rate(0, 8)),
    Choosing(Rate(30, 30), Rate(8, 8)),
]


def sheets(teacher, address):
    """Each sheet's language, and all that can be seen or heard on it."""
    reply = teacher.visit(address)
    assert reply.status_code == 200, address
    return [
        (code, " ".join(unescape(re.sub(r'<[^>]*?(?:aria-label="([^"]*)"[^>]*)?>', r" \1 ", html)).split()))
        for code, html in re.findall(r'<article [^>]*lang="([^"]*)">(.*?)</article>', reply.text, re.S)
    ]


def spoken(teacher, address):
    return [code for code, _ in sheets(teacher, address)]


def level_at(step):
    """Of a pupil who is always right at this step. At -1, they are never right."""
    return level_of(answers([STEPS[max(0, step)].example.word], ("+" if step >= 0 else "x") * 20))


@pytest.fixture
def every_finding(db, monkeypatch):
    """A class with no Latin letter in its names, whose pupils between them have all that parents may read."""
    count = len(EVERY_NEED)
    made = roster.make_class(db, "4", [f"楓 {number}" for number in range(count + 7)])
    box, given = Box(), answers(MIXED, "x" * 10 + "+" * 20)
    for number in range(1, count + 5):
        play(box, [number], given)
    play(box, [count + 5], given[-1:])
    play(box, [count + 6], given[:10])
    box.sync(db)
    db.execute("UPDATE boxes SET simulated = 1")
    erase.erase_pupil(db, classes.find_pupil(db, made, 1))
    true_report = progress.of_class

    def with_findings(own):
        at = own.pupil.number - 1
        if at < count:
            need = replace(EVERY_NEED[at], examples=given[:2])
            mended = [Mended(need, Rate(5, 5), given[:2], date.max, True)]
            level = level_at(at % 10 - 1)
            growth = Growth(level_at(-1), level, [None, "improved", "slipped"][at % 3])
            needs = [need] * (5 if at == 1 else 1)
            return replace(own, needs=needs, all_mended=mended, choosing=WAYS[at % 3], growth=growth)
        if at in (count + 3, count + 4) and own.figures.last_played:
            own.figures.last_played = own.figures.last_played._replace(not_before=None)
        growth = Growth(level_at(6), level_at(6)) if at == count else own.growth
        return replace(own, needs=[], choosing=Choosing(Rate(), Rate()), growth=growth)

    def full_report(*arguments):
        report = true_report(*arguments)
        return replace(report, pupils=[with_findings(own) for own in report.pupils])

    monkeypatch.setattr(progress, "of_class", full_report)
    monkeypatch.setattr("dicebox.reports.plans.of_class", lambda *_: {})


def test_a_made_up_language_reaches_every_branch_with_no_english_left(teacher, db, every_finding, made_up):
    seen = []

    def read(address, answer_keys=0):
        found = sheets(teacher, f"/print/{address}")
        codes = [code for code, _ in found]
        assert codes == [made_up] * max(1, len(found) - answer_keys) + ["en"] * answer_keys, address
        seen.extend(text for code, text in found if code == made_up)

    house_settings.remember(db, {"language": made_up})
    for days in ("", "from=2025-01-01", "to=2030-01-01", "from=2025-01-01&to=2030-01-01"):
        read(f"parents/1?{days}")
    read("parents/1/1")
    read("wall/1")
    read("certificates/1")
    rules = [
        {"dice": "3d6", "ones": "yes", "rounds": "off"},
        {"dice": "4d6", "form": "fraction", "ending": BY_NAME["ending"].choices[1][0], "faces": "678"},
        {"dice": "3d10", "form": "decimal", "ones": "no", "rounds": "2", "roller": "players"},
        {"dice": "4d10", "form": "choose"},
    ]
    for chosen in rules:
        house_settings.remember(db, chosen)
        for name in SHEETS.keys() - IN_ENGLISH:
            read(name)
        read("practice/1?pupil=1&pupil=9", answer_keys=1)
    for chosen, (lesson, pupil) in product(
        rules[:3], zip(choosing.WAYS, ["", "pupil=1", "pupil=2"], strict=True)
    ):
        house_settings.remember(db, chosen)
        read(f"rolls/1/{lesson}?{pupil}", answer_keys=1)

    everything = " ".join(seen)
    assert english_in(everything) == set()
    entries = languages.needed_by(
        made_up, "host/dicebox/web/templates/print/", "host/dicebox/reports/templates/"
    )
    assert len(entries) > 150

    def is_shown(text):
        return all(part.strip() in everything for part in re.split(r"%\(\w+\)s|%%|<.*?>", text))

    unseen = [
        each for each in entries if not any(map(is_shown, each.msgstr_plural.values() or [each.msgstr]))
    ]
    assert [each.msgid for each in unseen] == []


def test_the_controls_and_the_teachers_pages_stay_in_english(teacher, db, played, made_up):
    house_settings.remember(db, {"language": made_up})
    assert "Dividing by 1" in teacher.visit("/print/division-rules").words
    assert spoken(teacher, "/print/six-lessons") == ["en"]
    assert "All games so far" in teacher.visit("/report/1/3").words


def test_one_click_changes_the_language_and_keeps_the_other_choices(page):
    page.goto("/print/division-rules?ones=no")
    page.get_by_role("link", name="Español").click()
    with page.expect_navigation():
        page.get_by_label("Rounds").select_option("1")
    said = page.locator(".sheet").inner_text()
    assert "¡No vale dividir entre 1!" in said and "Jueguen 1 ronda." in said


def test_one_job_prints_each_pupils_home_language(teacher, db, played):
    teacher.send("/classes/1/languages", language_2="es", language_3="en")
    three = "pupil=1&pupil=2&pupil=3"
    assert spoken(teacher, f"/print/parents/1?{three}") == ["en", "es", "en"]
    assert spoken(teacher, f"/print/practice/1?{three}") == ["en", "es", "en", "en", "en"]
    assert spoken(teacher, f"/print/rolls/1/habit?{three}") == ["en", "es", "en", "en"]
    assert spoken(teacher, f"/print/parents/1?{three}&language=en") == ["en"] * 3
    assert "19 de sept. de 2025" in sheets(teacher, "/print/parents/1/3?language=es")[0][1]
    house_settings.remember(db, {"language": "es"})
    assert spoken(teacher, f"/print/parents/1?{three}") == ["es", "es", "en"]
    assert teacher.visit("/print/parents/1?language=xx").status_code == 404


def test_a_language_whose_catalogue_has_gone_prints_in_english(teacher, db, played, made_up, monkeypatch):
    teacher.send("/classes/1/languages", language_2=made_up)
    monkeypatch.delenv("DICEBOX_LANGUAGES")
    house_settings.remember(db, {"language": "es"})
    ((code, text),) = sheets(teacher, "/print/parents/1/2")
    assert code == "en" and "How it is going" in text
    assert "is not installed" in teacher.send("/classes/1/languages", language_1="es").words
