"""Making a class card."""

from pathlib import Path

import pytest

from dicebox.classroom import classes, roster, years
from dicebox.classroom.house_settings import house_settings, remember
from dicebox.common.errors import Problem
from dicebox.reports import plans
from dicebox.sync import class_cards
from dicebox.sync.pupil_files import read_card
from tests.support.pupils_computer import card_of

NAMES = ["Alexandra Okafor", "Zoë Li", "Bo A"]


@pytest.fixture
def school_class(db):
    return roster.make_class(db, "4A", NAMES)


def test_it_carries_what_a_sync_would_and_the_settings_that_printables_then_follow(
    dicebox, db, school_class, wired_box
):
    plans.overrule(db, classes.pupils(db, school_class)[1], 5, "swapped")
    remember(db, {"sign": "colon", "target": "150"})
    class_cards.set_page_address(db, " https://school.example/dice page.html#an-old-card ")
    said = dicebox("class-card", "card.txt", "--class", "4a", "rounds=8", "dice=4d6")
    card = read_card("It", Path("card.txt").read_bytes())
    wired_box.plug_into(db)
    assert (card.listed.line(), [card.steps.encode()]) == (wired_box.classes, [*wired_box.steps.values()])
    assert (card.steps.of("2").step, card.steps.of("2").focus) == (5, "swapped")
    assert card.settings == {"ones": "no", "rounds": "8", "dice": "4d6", "sign": "colon", "target": "150"}
    assert card.settings.items() <= house_settings(db).items()
    address, fragment = said.split()[-1].split("#")
    assert (address, read_card("It", fragment.encode()).file()) == (
        "https://school.example/dice%20page.html",
        card.file(),
    )


@pytest.mark.parametrize("wrong", ["rounds=0", "colour=red", "rounds", "class=3", "display=sh1106"])
def test_a_bad_setting_writes_no_card(dicebox, school_class, wrong):
    assert wrong.partition("=")[0] in dicebox("class-card", "card.txt", "--class", "4A", wrong, fails=True)
    assert not Path("card.txt").exists()


def test_a_card_that_cannot_be_saved_or_is_of_a_finished_class_changes_nothing(dicebox, db, school_class):
    Path("folder").mkdir()
    for place in ("no/card.txt", "folder"):
        assert "Cannot write" in dicebox("class-card", place, "--class", "4A", "dice=4d6", fails=True)
    for place in (db.home / "dicebox.sqlite", "rounds=8"):
        assert str(place) in dicebox("class-card", place, "--class", "4A", fails=True)
    years.finish(db, school_class)
    assert "is finished" in dicebox("class-card", "card.txt", "--class", "4A", "dice=4d6", fails=True)
    assert house_settings(db)["dice"] == "3d6"


def test_it_can_name_a_game_and_a_form(dicebox, school_class):
    address = "https://forms.example/r?id=a%20b#c"
    dicebox("class-card", "card.txt", "--class", "4A", "--game", "practice", "--form-address", address)
    card = read_card("It", Path("card.txt").read_bytes())
    assert (card.game, card.form_address) == ("practice", address)


@pytest.mark.parametrize(
    ("game", "address", "said"),
    [
        ("all-play", "", "not a game for one player: choose from division, practice"),
        ("quick", "", "not a game for one player"),
        *(
            ("", address, "https://")
            for address in ("http://a.example", "https://", "https://a b", "a.example")
        ),
    ],
)
def test_only_a_game_for_one_and_an_https_form_will_do(db, school_class, game, address, said):
    with pytest.raises(Problem, match=said):
        class_cards.make(db, school_class, {}, game, address)


def test_a_later_card_is_newer_even_if_the_clock_has_gone_back(db, laptop, school_class):
    first = read_card("It", card_of(db))
    laptop.says = first.made - 3600
    assert read_card("It", card_of(db)).serial > first.serial


@pytest.mark.parametrize(
    "typed", ["school.example/page", "javascript:alert(1)", "https://", "https://[", "#x"]
)
def test_only_an_address_is_taken_for_one(db, typed):
    with pytest.raises(Problem, match="is not a web address"):
        class_cards.set_page_address(db, typed)
