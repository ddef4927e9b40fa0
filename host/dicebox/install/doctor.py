"""`dicebox doctor`: finds what is wrong with each board that is plugged in. It never interrupts a game."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from dicebox.boards import BUILT_IN, load
from dicebox.common.errors import Action, Advice, Problem
from dicebox.common.files import OfferFile, replacing
from dicebox.install import wrong_image
from dicebox.install.board_ports import BoardPorts, why_no_board
from dicebox.install.bundle import is_newer
from dicebox.install.repl import at_prompt, stopped
from dicebox.sync.link import Link, NoReply, connect
from dicebox.sync.ports import CLOSE_OTHERS, candidates
from shared_rules import VERSION
from shared_rules.box_names import box_name


class Finding(NamedTuple):
    ok: bool  # False if the box cannot do its job, or soon will not
    advice: Advice


def _fine(what: str, cure: str = "") -> Finding:
    return Finding(True, Advice(what, cure))


def _fault(what: str, cure: str, action: Action | None = None) -> Finding:
    return Finding(False, Advice(what, cure, action))


# By field and value of the box's status. A value from a later firmware that is not here is ignored.
STATUS = {
    ("display", "ok"): _fine("The display answers"),
    ("display", "missing"): _fault(
        "The display does not answer", "check its four wires; SDA and SCL are easily swapped"
    ),
    ("sensor", "mpu6050"): _fine("The shake sensor is an MPU-6050"),
    ("sensor", "lis3dh"): _fine("The shake sensor is an LIS3DH"),
    ("sensor", "switch"): _fine("The shake sensor is a vibration switch"),
    ("sensor", "none"): _fine(
        "No shake sensor was found, so only the ROLL button rolls",
        "if one is fitted, check that it is plugged in firmly, and try the self-test on the box",
    ),
    ("clock", "ok"): _fine("The clock chip knows the time"),
    ("clock", "unset"): _fault(
        "The clock chip has lost the time",
        "{action} to set it; if it loses the time again, change its coin cell",
        Action.SYNC,
    ),
    ("battery", "low"): _fault("The batteries are low", "change them"),
    ("full", "0"): _fine("There is room to save games"),
    ("full", "1"): _fault(
        "The log is full, so new games are not saved", "{action} to make room", Action.SYNC
    ),
}


def examine(
    ports: BoardPorts, home: Path, port: str | None = None, offer_file: OfferFile = str
) -> list[Finding]:
    """Findings for the named port, or else for every board that is plugged in."""
    if port:
        return list(_examine_port(ports, home, port, offer_file))
    findings = [
        _fault(
            f"The {drive.chip.upper()} board at {drive.path} is new or in BOOTSEL mode",
            "if it is a box already, plug it in again with no button held down. "
            "If it is new, drag its file onto the drive, or {action}",
            Action.CHOOSE_BOARD,
        )
        for drive in ports.drives()
    ]
    found = candidates(ports)
    if ports.hidden_drive() or not (findings or found):
        findings += _faults(why_no_board(ports))
    return findings + [finding for name in found for finding in _examine_port(ports, home, name, offer_file)]


def _examine_port(ports: BoardPorts, home: Path, port: str, offer_file: OfferFile) -> Iterator[Finding]:
    try:
        with connect(ports, port) as box:
            yield _version(box)
            if name := box.hello.get("board"):
                yield _fine(f"It is wired as {'the ' + load(name).title if name in BUILT_IN else name}")
            status = box.ask("status")
            yield from (finding for (name, value), finding in STATUS.items() if status.get(name) == value)
            if status.get("crash") == "1":
                yield _collect_crash(box, home, offer_file)
    except NoReply as silence:
        yield from _silent(ports, port, silence.heard)
    except Problem as problem:
        yield from _faults(problem)


def _faults(problem: Problem) -> list[Finding]:
    return [Finding(False, advice) for advice in problem.advice]


def _silent(ports: BoardPorts, port: str, heard: bytes) -> list[Finding]:
    if not at_prompt(heard):
        cause = f"The board on {port} does not answer; it may be running another program"
        return [
            _fault(
                cause, f"{CLOSE_OTHERS}, and restart it. If that does not help, {{action}}", Action.INSTALL
            )
        ]
    try:
        with stopped(ports, port) as repl:
            wrong_image.check(repl)
    except Problem as problem:
        return _faults(problem)
    cause = f"The board on {port} has MicroPython, but is not running the dice box program"
    return [_fault(cause, "{action}. If it is a dice box that an editor stopped, restart it", Action.INSTALL)]


def _version(box: Link) -> Finding:
    firmware = box.hello["firmware"]
    runs = f"On {box.port}, {box_name(box.hello['id'])} runs version {firmware}"
    if is_newer(VERSION, firmware):
        return _fault(f"{runs}, which is old", f"{{action}} for {VERSION}; games are kept", Action.INSTALL)
    if is_newer(firmware, VERSION):
        return _fault(f"{runs}, which is newer than this program", "update dicebox on this computer")
    return _fine(runs)


def _collect_crash(box: Link, home: Path, offer_file: OfferFile) -> Finding:
    """Moves the box's crash report to the laptop, so that each crash is reported only once."""
    report = box.fetch("crash")
    name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{re.sub(r'[^0-9A-Za-z]', '', box.hello['id'])}.txt"
    with replacing(path := home / "crashes" / name, home) as draft:
        draft.write_bytes(report)
    box.ask("crash", "clear")
    last_line = report.decode(errors="replace").strip().rpartition("\n")[2]
    return _fault(
        f"The box has crashed since it was last examined ({last_line})",
        f"its games are safe. Send {offer_file(path)} to whoever looks after this program",
    )
