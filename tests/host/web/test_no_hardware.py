"""The teacher's page for a lesson on pupils' own computers."""

import io

import pytest

from dicebox.classroom import roster, sessions
from dicebox.common.errors import NotPersisted
from dicebox.sync.pupil_files import read_card
from tests.support.pupils_computer import Computer, card_of


@pytest.fixture
def school_class(db):
    return roster.make_class(db, "4A", ["Ann Ash", "Bo <b>Birch", "Cy Cole"])


def test_a_card_goes_out_as_a_file_and_a_link_and_its_games_come_back(page, school_class, tmp_path):
    page.goto("/")
    page.get_by_role("link", name="I have no boxes").click()
    page.get_by_label("Rounds").fill("")
    page.get_by_label("Language").select_option("Español")
    page.get_by_label("Address of the pupils").fill("school.example")
    page.get_by_role("button", name="Make the card").click()
    assert "is not a web address" in page.get_by_role("alert").inner_text()
    page.get_by_label("Address of the pupils").fill("https://school.example/")
    page.get_by_role("button", name="Make the card").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the card").click()
    card = download.value.path().read_bytes()
    assert page.get_by_label("this link").input_value().endswith("/#" + read_card("It", card).fragment())
    assert {"ones": "no", "rounds": "off", "language": "es"}.items() <= read_card("It", card).settings.items()

    (tmp_path / "a folder").mkdir()
    (tmp_path / "film").write_bytes(bytes(21_000_000))
    for number in (1, 2):
        (tmp_path / str(number)).write_bytes(Computer(number, card).lesson().hand_in())
    files = [str(tmp_path / name) for name in ("1", "a folder", "film", "2")]
    mouse = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        dragged = {"items": [], "files": files, "dragOperationsMask": 1}
        mouse.send("Input.dispatchDragEvent", {"type": kind, "x": 400, "y": 100, "data": dragged})
    assert "in 2 games, by Ann Ash, Bo <b>Birch." in page.get_by_role("status").inner_text()
    refused = page.get_by_role("alert").inner_text()
    assert '"film" is too big' in refused and '"a folder" is a folder' in refused
    assert page.get_by_text("Handed in nothing (1): Cy Cole.").is_visible()

    page.get_by_label("Or paste").fill(f"Dear Miss,\n{Computer(3, card).lesson().page.hand_in().code}\nBye")
    page.get_by_role("button", name="Take them in").click()
    page.get_by_role("status").get_by_text("by Cy Cole").wait_for()


def test_nothing_is_given_out_or_said_to_be_in_until_it_is_saved(teacher, db, laptop, school_class):
    def refuse(is_only_copy=False):
        raise NotPersisted("Not saved")

    data, laptop.persist = Computer(1, card_of(db)).lesson().hand_in(), refuse
    teacher.visit("/no-hardware")
    seen = teacher.send("/no-hardware/card", class_=school_class.id).words
    assert seen.count("Not saved") == 1 and "is ready" not in seen
    seen = teacher.send("/no-hardware/hand-ins", file=(io.BytesIO(data), "a")).words
    assert "Not saved" in seen and "new turns" not in seen and "Ann" not in seen
    del laptop.persist
    assert "(1): Ann Ash" in teacher.visit("/no-hardware").words


def test_a_huge_file_sent_whole_does_not_stop_the_others(teacher, db, school_class):
    files = [(bytes(21_000_000), "film"), (Computer(1, card_of(db)).lesson().hand_in(), "a")]
    sent = teacher.send("/no-hardware/hand-ins", file=[(io.BytesIO(data), name) for data, name in files])
    assert '"film" is too big' in sent.words and len(sessions.select(db)) == 1
    assert "Not plugged in" not in teacher.visit("/boxes").words


def test_the_form_remembers_the_game_and_her_form_and_keeps_a_wrong_address(teacher, school_class):
    assert '"practice" selected' in teacher.visit("/no-hardware").text
    for address, said in (("forms.example/x", "is not a form"), ("https://forms.example/x", "is ready")):
        page = teacher.send("/no-hardware/card", class_=school_class.id, game="damult", form_address=address)
        assert said in page.words and '"damult" selected' in page.text and f'value="{address}"' in page.text


def test_pasted_codes_go_in_and_a_cut_one_is_asked_for_until_she_gives_up(teacher, db, school_class):
    card = card_of(db)
    whole, cut = (Computer(number, card).lesson().page.hand_in().code for number in (1, 2))
    teacher.visit("/no-hardware")
    page = teacher.send("/no-hardware/hand-ins", pasted=f"{whole}\n{cut[:255]}")
    assert "by Ann Ash" in page.words and "Ask Bo <b>Birch (4A) for the file" in page.words
    assert cut[:255] in page.text
    assert "ask pupil 2 (4A) for the file" in teacher.visit("/classes").words
    teacher.send("/no-hardware/gaps/c00000000002")
    assert "for the file" not in teacher.visit("/no-hardware").words


def test_a_first_visit_leads_there(teacher):
    assert 'href="/no-hardware"' in teacher.visit("/").text.partition("<main")[2]
    assert "Add a class first" in teacher.visit("/no-hardware").words
