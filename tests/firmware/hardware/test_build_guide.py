"""Follows hardware.md for each of its builds, and checks the result against the Pico's description."""

import re
import runpy
from collections import Counter

from tests.support.project import ROOT

GUIDE = (ROOT / "hardware.md").read_text(encoding="utf-8")
DRAWING = runpy.run_path(str(ROOT / "docs/hardware/draw_wiring.py"))
PARTS = DRAWING["PARTS"]
HEADER = DRAWING["HEADER"]
HOLE = re.compile(r"([a-j])(\d+)")
BATTERY_LEAD = [
    {"batteries red", "fuse one"},
    {"fuse other", "power-switch one"},
    {"power-switch other", "diode plain-end"},
    {"diode striped-end", "VSYS"},
]


def table_rows(heading):
    tables = re.findall(rf"^\| {heading} \|.*\n\|[-|]+\n((?:\|.*\n)+)", GUIDE, re.MULTILINE)
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in "".join(tables).splitlines()]


def wires():
    """Every pair of things that the builder joins."""
    for position, name in enumerate(HEADER, 1):
        yield name, f"c{position}" if position <= 20 else f"h{41 - position}"
    yield from table_rows("From")
    for name, legs, *leads in table_rows("Button"):
        for leg, row in zip(("one", "other"), legs.split(" and "), strict=True):
            yield f"{name} {leg}", f"g{row}"
        for lead in leads:
            yield lead.split(" to ")


def strip_of(end):
    hole = HOLE.fullmatch(end)
    return (
        (hole[1] <= "e", hole[2]) if hole else (end,) if end.startswith(("`", "ground ", "strip ")) else end
    )


def nets(wires):
    """The sets of legs that end up joined, leaving out those joined to nothing."""
    joined = {}
    for wire in wires:
        net = {member for end in map(strip_of, wire) for member in joined.get(end, {end})}
        joined.update(dict.fromkeys(net, net))
    legs = {frozenset(member for member in net if isinstance(member, str)) for net in joined.values()}
    return {net for net in legs if len(net) > 1}


def bus(part):
    return {line: PARTS[part][line.lower()] for line in ("SDA", "SCL")}


def test_following_the_steps_builds_the_circuit_that_the_firmware_expects():
    modules = ("display", "sensor", "clock", "vibration")
    grounded = [f"{part} GND" for part in modules] + [f"{name} other" for name in PARTS["buttons"]]
    keypad = PARTS["keypad"]["rows"] + PARTS["keypad"]["columns"]
    expected = [
        {"3V3", "+ rail", *(f"{part} VCC" for part in modules)},
        {"GND", "− rail", "buzzer −", "batteries black", *grounded},
        *({f"GP{pin}", f"display {line}", f"sensor {line}"} for line, pin in bus("i2c_display").items()),
        *({f"GP{pin}", f"clock {line}"} for line, pin in bus("clock").items()),
        *({f"GP{number}", f"{name} one"} for name, number in PARTS["buttons"].items()),
        *({f"GP{number}", f"keypad {socket}"} for socket, number in enumerate(keypad, 1)),
        {f"GP{PARTS['vibration']['pin']}", "vibration DO"},
        {f"GP{PARTS['buzzer']['pin']}", "resistor one"},
        {"resistor other", "buzzer +"},
        *BATTERY_LEAD,
    ]
    assert bus("accelerometer") == bus("i2c_display")
    assert nets(wires()) == set(map(frozenset, expected))


def test_no_hole_is_used_twice_or_lies_under_the_pico():
    holes = [end for wire in wires() for end in wire if HOLE.fullmatch(end)]
    assert len(holes) == len(set(holes))
    assert not [hole for hole in holes if hole[0] in "defg" and int(hole[1:]) <= 21]


def screwed_wires():
    for leads, screws in table_rows("Lead"):
        if leads.endswith("two ends"):
            yield screws.split(", ")
        else:
            yield from zip(leads.split(", "), screws.split(", "), strict=True)


def terminals():
    """What the guide calls each screw of a Terminal PiCowbell, with the Pico's name for it."""
    printed = [f"`{name.removeprefix('GP').replace('VSYS', 'VS')}`" for name in HEADER]
    for at, name in enumerate(HEADER):
        if name == "GND":
            yield from ((name, f"ground beside {printed[beside]}") for beside in (at - 1, at + 1))
        else:
            yield name, printed[at]


def test_the_battery_box_is_the_same_circuit():
    assert bus("i2c_display") == {"SDA": 4, "SCL": 5}  # the terminal board's QT socket
    expected = [
        {"GND", "batteries black", *(f"{name} other" for name in PARTS["buttons"])},
        *({f"GP{number}", f"{name} one"} for name, number in PARTS["buttons"].items()),
        *BATTERY_LEAD,
    ]
    assert nets([*terminals(), *screwed_wires()]) == set(map(frozenset, expected))


def test_each_screw_holds_one_wire():
    ends = Counter(end for wire in screwed_wires() for end in wire)
    grounds = [HEADER.index("GP" + end.split("`")[1]) for end in ends if end.startswith("ground ")]
    screws = [at for near in grounds for at in (near - 1, near + 1) if HEADER[at] == "GND"]
    assert len(set(screws)) == len(grounds)
    assert all(count == (2 if end.startswith("strip ") else 1) for end, count in ends.items())


def test_the_pin_table_matches_the_wiring():
    expected = [[label, name, str(HEADER.index(name) + 1)] for name, (label, _) in DRAWING["uses"]().items()]
    assert table_rows("Wire") == expected


def test_the_picture_is_up_to_date():
    assert (ROOT / "docs/hardware/wiring.svg").read_text(encoding="utf-8") == DRAWING["picture"]()
