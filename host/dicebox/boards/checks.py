"""The keys of a board's description, and its checks. A failed check raises ValueError with the cause."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import combinations
from typing import Any

from dicebox.common.text import quoted, tidy

Table = dict[str, Any]

NEEDED_BUTTONS = ("ROLL", "LEFT", "RIGHT", "OK", "BACK")
INPUTS = (*NEEDED_BUTTONS, *"0123456789")
_RP2_PINS = range(30)
_RP2_ADC_PINS = range(26, 30)
_I2C_PARTS = ("i2c_display", "accelerometer", "clock")
# On an RP2040 or RP2350, a bus's signals repeat along the pins: {signal: (period, place in the period)}.
_I2C_SIGNALS = {"sda": (2, 0), "scl": (2, 1)}
_SPI_SIGNALS = {"sck": (4, 2), "mosi": (4, 3), "miso": (4, 0)}


@dataclass(frozen=True)
class Key:
    wanted: str  # ends the sentence "It must be ..."
    accepts: Callable[[Any], object]
    is_pin: bool = False
    required: bool = True


def _optional(key: Key) -> Key:
    return replace(key, required=False)


def _number(wanted: str, allowed: range) -> Key:
    return Key(wanted, lambda value: type(value) is int and value in allowed)


def _text(wanted: str, pattern: str) -> Key:
    return Key(wanted, lambda value: isinstance(value, str) and re.fullmatch(pattern, value))


def _one_of(*choices: str) -> Key:
    return Key("one of " + ", ".join(f'"{choice}"' for choice in choices), lambda value: value in choices)


def _list(wanted: str, item: Key, lengths: range) -> Key:
    def accepts(value: Any) -> bool:
        return isinstance(value, list) and len(value) in lengths and all(map(item.accepts, value))

    return Key(wanted, accepts, item.is_pin)


_PIN = replace(_number("a pin's number, such as 4", range(256)), is_pin=True)
_BUS = _optional(_number("a bus's number, such as 0", range(16)))
_I2C = {"sda": _PIN, "scl": _PIN, "bus": _BUS}
_CONTROLLER = _one_of("sh1106", "ssd1306")
_TURNED = _optional(Key("true or false", lambda value: isinstance(value, bool)))

PARTS: dict[str, dict[str, Key]] = {
    "buttons": dict.fromkeys(INPUTS, _optional(_PIN)),
    "keypad": {
        "rows": _list("a list of four pins", _PIN, range(4, 5)),
        "columns": _list("a list of three or four pins", _PIN, range(3, 5)),
    },
    "knob": {"a": _PIN, "b": _PIN, "button": _optional(_one_of(*INPUTS))},
    "lights": {
        "pin": _PIN,
        "keys": _list('a list of buttons\' names, such as ["1", "OK"]', _one_of(*INPUTS, ""), range(1, 31)),
    },
    "i2c_display": _I2C,
    "spi_display": {
        **dict.fromkeys(("sck", "mosi", "miso", "cs", "reset", "dc"), _PIN),
        "bus": _BUS,
        "controller": _CONTROLLER,
        "turned": _TURNED,
    },
    "accelerometer": {**_I2C, "chip": _optional(_one_of("lis3dh", "mpu6050"))},
    "clock": _I2C,
    "vibration": {"pin": _PIN},
    "buzzer": {"pin": _PIN, "amplifier": _optional(_PIN)},
    "battery": {
        "usb_sense": _PIN,
        "supply": _PIN,
        "unless_pin": _optional(_text("a pin's name", r"\w{1,20}")),
    },
}
_MICROPYTHON = {
    "chip": _one_of("rp2040", "rp2350", "other"),
    "image": _optional(_text('a name in MicroPython\'s downloads, such as "RPI_PICO"', r"[\w-]{1,60}")),
    "bootloader_button": _optional(_text('a few words, such as "its BOOTSEL button"', r"[\w ,()'-]{1,60}")),
    "usb_id": _optional(_text('a USB id, such as "2E8A:0005"', r"[0-9A-Fa-f]{4}:[0-9A-Fa-f]{4}")),
    "files_start": _optional(_number("a multiple of 4096, below 16 MB", range(4096, 16 << 20, 4096))),
    "files_sectors": _optional(_number("a number from 64 to 4096", range(64, 4097))),
}
_TABLE = Key("a table, under a heading in square brackets", lambda value: isinstance(value, dict))
_TOP = {
    "name": _text(
        "up to 24 letters, digits and dashes, in quotes", r"[A-Za-z0-9][A-Za-z0-9_-]{0,23}(-custom)?"
    ),
    "title": _optional(
        Key(
            "up to 60 characters, in quotes",
            lambda value: isinstance(value, str) and 0 < len(value) <= 60 and value == tidy(value),
        )
    ),
    "based_on": _optional(_text("a board's name", r"\w+")),
    "micropython": _TABLE,
    **dict.fromkeys(PARTS, _optional(_TABLE)),
}


def check(description: object, allow_unknown: bool) -> None:
    """Checks each key, and then that the parts can work together. It also fills in the buses' numbers."""
    if not isinstance(description, dict):
        raise ValueError("there is no description")
    _check_table(description, _TOP, "", allow_unknown)
    for name, keys in {"micropython": _MICROPYTHON, **PARTS}.items():
        if name in description:
            _check_table(description[name], keys, f"{name}.", allow_unknown)
    if ("i2c_display" in description) == ("spi_display" in description):
        raise ValueError("there must be one display: either [i2c_display] or [spi_display]")
    is_rp2 = description["micropython"]["chip"] != "other"
    _check_pins(description, is_rp2)
    _number_buses(description, is_rp2)
    _check_inputs(description)


def _check_table(table: Table, keys: dict[str, Key], prefix: str, allow_unknown: bool) -> None:
    for name, value in table.items():
        if name in keys:
            if not keys[name].accepts(value):
                raise ValueError(f"{prefix}{name} must be {keys[name].wanted}")
        elif not allow_unknown:
            by_lower_case = {key.lower(): key for key in keys}
            close = get_close_matches(name.lower(), by_lower_case, n=1)
            hint = f"did you mean {by_lower_case[close[0]]}?" if close else f"the keys are {', '.join(keys)}"
            raise ValueError(f"{quoted(prefix + name)} is not a known key ({hint})")
    for name, key in keys.items():
        if key.required and name not in table:
            raise ValueError(f"{prefix}{name} is missing")


def _pins(description: Table) -> Iterator[tuple[str, str, int]]:
    """Each pin that the description uses, as (part, key, number)."""
    for part, keys in PARTS.items():
        for name, value in description.get(part, {}).items():
            if name in keys and keys[name].is_pin:
                for number in value if isinstance(value, list) else [value]:
                    yield part, name, number


def _check_pins(description: Table, is_rp2: bool) -> None:
    users: dict[int, tuple[str, str]] = {}
    for part, name, number in _pins(description):
        if is_rp2 and number not in _RP2_PINS:
            raise ValueError(f"{part}.{name} is pin {number}, but this chip's pins are 0 to {_RP2_PINS[-1]}")
        if number in users:
            other, other_name = users[number]
            if not (name in _I2C_SIGNALS and _i2c_pins(description[part]) == _i2c_pins(description[other])):
                raise ValueError(f"pin {number} is used twice, for {other}.{other_name} and {part}.{name}")
            if other == part:
                raise ValueError(f"pin {number} is used twice, for {part}.sda and {part}.scl")
        users[number] = part, name
    if is_rp2 and "battery" in description and description["battery"]["supply"] not in _RP2_ADC_PINS:
        raise ValueError("battery.supply must be a pin that can measure a voltage: 26, 27, 28 or 29")


def _i2c_pins(part: Table) -> tuple[int | None, int | None]:
    return part.get("sda"), part.get("scl")


def _number_buses(description: Table, is_rp2: bool) -> None:
    for name in (*_I2C_PARTS, "spi_display"):
        if part := description.get(name):
            if is_rp2:
                bus = _rp2_bus(name, part)
                if part.setdefault("bus", bus) != bus:
                    raise ValueError(f"{name}.bus is {part['bus']}, but its pins belong to bus {bus}")
            elif "bus" not in part:
                raise ValueError(f"{name}.bus is missing, and on this chip the pins do not decide it")
    on_i2c = [name for name in _I2C_PARTS if name in description]
    for first, second in combinations(on_i2c, 2):
        first_bus, second_bus = description[first]["bus"], description[second]["bus"]
        share_pins = _i2c_pins(description[first]) == _i2c_pins(description[second])
        if (first_bus == second_bus) != share_pins:
            raise ValueError(
                f"{first} and {second} must share both their pins and their I2C bus, or neither "
                f"(they are on buses {first_bus} and {second_bus})"
            )


def _rp2_bus(name: str, part: Table) -> int:
    signals, pins_in_a_row = (_SPI_SIGNALS, 8) if name == "spi_display" else (_I2C_SIGNALS, 2)
    bus = None
    for signal, (period, place) in signals.items():
        allowed = [pin for pin in _RP2_PINS[place::period] if bus in (None, pin // pins_in_a_row % 2)]
        if part[signal] not in allowed:
            on_bus = "" if bus is None else f" on the same bus as {next(iter(signals))}"
            choices = ", ".join(map(str, allowed))
            raise ValueError(
                f"{name}.{signal} cannot be pin {part[signal]} (the pins for {signal}{on_bus} are {choices})"
            )
        bus = part[signal] // pins_in_a_row % 2
    return int(bus or 0)


def _check_inputs(description: Table) -> None:
    inputs = set(description.get("buttons", ()))
    if "knob" in description:
        inputs |= {"LEFT", "RIGHT"}
    if keypad := description.get("keypad"):
        inputs |= set(INPUTS) if len(keypad["columns"]) == 4 else set(INPUTS) - {"ROLL", "LEFT", "RIGHT"}
    if missing := [name for name in NEEDED_BUTTONS if name not in inputs]:
        raise ValueError(f"there is no way to press {' or '.join(missing)} (give it a pin under [buttons])")
    if (pushed := description.get("knob", {}).get("button")) and pushed not in description.get("buttons", ()):
        raise ValueError(f"knob.button is {pushed}, but that has no pin under [buttons]")
    for name in description.get("lights", {}).get("keys", ()):
        if name and name not in inputs:
            raise ValueError(f"lights.keys has {name}, but this board has no such button")
