"""What any release offered to programs, this one offers too. test_frozen.py does the same for stored data."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from dicebox.web.app import create_app
from dicebox.web.hub import Hub
from shared_rules import dice
from tests.formats import surface

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(HERE.glob("offered/*.json")), ids=lambda path: path.stem)
def offered(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def within(now, then):
    """`now`, less the keys that have been added since."""
    if isinstance(then, dict):
        return {key: within(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [within(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_commands_and_flags(offered):
    assert set(offered["flags"]) - surface.flags() == set()


def test_json(offered):
    assert within(surface.answers(), offered["answers"]) == offered["answers"]


def test_routes(offered, laptop):
    assert set(offered["routes"]) - surface.routes(create_app(Hub(laptop))) == set()


def test_the_names_and_arguments_of_the_rules(offered):
    now = surface.rules()
    for name, arguments in offered["rules"].items():
        kept, added = now[name][: len(arguments)], now[name][len(arguments) :]
        assert all(new in (old, old + "=") for old, new in zip(arguments, kept, strict=True)), name
        assert all(new.endswith("=") for new in added), name


def test_a_new_name_is_promised_only_if_the_manual_lists_it(offered, monkeypatch):
    monkeypatch.setattr(dice.DiceSet, "weigh", lambda self, grams=1: None, raising=False)
    name = "shared_rules.dice.DiceSet.weigh"
    unlisted = surface.promised_rules("See `shared_rules.dice` and `shared_rules.dice.DiceSet`.")
    assert name not in unlisted and offered["rules"].keys() <= unlisted.keys()
    assert surface.promised_rules(f"`{name}(grams)`")[name] == ["self", "grams="]


def test_every_name_that_the_manual_lists_exists():
    assert surface.promised_rules(surface.MANUAL.read_text(encoding="utf-8")).keys() <= surface.rules().keys()
    with pytest.raises(LookupError, match="no_such_name"):
        surface.promised_rules("`shared_rules.dice.no_such_name`")


def test_the_manuals_example_prints_what_it_says():
    manual = surface.MANUAL.read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    printed = subprocess.check_output([sys.executable, "-c", example], text=True)
    assert printed.splitlines() == re.findall(r"  # (.*)", example)
