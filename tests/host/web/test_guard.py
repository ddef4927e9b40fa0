"""The app refuses requests from other sites, escapes names, and limits uploads."""

import io
import re

import pytest

from dicebox.classroom import classes, sessions
from dicebox.exports import report_file
from dicebox.web.app import create_app
from tests.support import school

ELSEWHERE = "http://elsewhere.test"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.test"},
        {"Host": "localhost.elsewhere.test:80"},
        {"Origin": ELSEWHERE},
        {"Origin": "http://localhost:81"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_another_site_cannot_read(teacher, headers):
    for address in ("/", "/report", "/files/backup", "/sample/report", "/static/page.js"):
        assert teacher.get(address, headers=headers).status_code == 403


def test_a_plain_link_from_elsewhere_opens_the_page_but_no_frame_can(teacher):
    reply = teacher.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert reply.status_code == 200
    assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]


@pytest.mark.parametrize("headers", [{}, {"Origin": "null"}, {"Origin": ELSEWHERE}])
def test_another_site_cannot_use_any_action(teacher, hub, db, played, headers):
    actions = [rule.rule for rule in create_app(hub).app.url_map.iter_rules() if "POST" in rule.methods]
    assert "/classes/<int:class_number>/erase" in actions
    for action in actions:
        assert teacher.post(re.sub("<.*?>", "1", action), headers=headers).status_code == 403
    assert classes.all_classes(db) == [played]


def test_a_name_stays_text_on_every_page(teacher, db):
    name = '"><b id=x>=1+1'
    school.build(db, 200, 1, [school.Child(name, misconception="swapped"), school.Child("Bo")], name, weeks=1)
    game = sessions.select(db)[0].id
    addresses = (
        "/ /classes /classes/1 /sessions /report /report/1/1 /print /print/wall/1 /print/practice/1/1 /files"
    )
    pages = [
        teacher.visit(each).text for each in (*addresses.split(), "/files/gradebook", f"/sessions/{game}")
    ]
    pages += [teacher.send("/classes/list", name=name, names=name).text, report_file.render(db)]
    for page in pages:
        assert "&lt;b id=x&gt;=1+1" in page
        assert "<b id=x>" not in page


@pytest.mark.parametrize("address", ["/classes/list", "/files/gradebook?class=1"])
def test_a_file_over_the_limit_is_refused_and_changes_nothing(teacher, db, played, address):
    reply = teacher.send(address, name="4B", file=(io.BytesIO(b"Ana\n" * 1_500_000), "big.csv"))
    assert "larger than 5 MB" in reply.words
    assert classes.all_classes(db) == [played]
