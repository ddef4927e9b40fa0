"""Adds a new game to a copy of the project, then plays, syncs, exports and reports it."""

import os
import shutil
import subprocess
import sys

from tests.support.command import read_csv
from tests.support.patient import HUNG_S
from tests.support.project import ROOT

RULES = """
from shared_rules import match

class Times(match.Move):
    def __init__(self, total, table):
        self.points = total * table
        self.word = "%dx%d" % (total, table)

class Rules(match.Game):
    DICE = "2d6"

    def legal_moves(self, faces):
        return [Times(sum(faces), int(self.options["table"]))]
"""
FLOW = "from box.flows.race import FLOW\n"
GAME_ROW = 'Listing("times", "Times Tables", "multiplying", "times", (1, 1)),'
SETTING_ROW = (
    """Setting("table", EVERY, "Table", "Which times table", ("2", "2", "Twos"), ("7", "7", "Sevens")),"""
)

LESSON = """
import sys
from pathlib import Path
from werkzeug.test import Client
from dicebox.common import paths
from dicebox.classroom import roster
from dicebox.virtual.demo.hands import Hands
from dicebox.virtual.box import VirtualBox
from dicebox.web.app import create_app
from dicebox.web.hub import Hub
from tests.support import patient

with Hub(patient.desktop()) as hub, VirtualBox(paths.home(), seed=1) as box:
    hands = Hands(box)
    hands.set("table", "7")
    hands.start("times", [1])
    for _ in range(12):
        hands.press("ROLL")
        while hands.at != "turn":
            if hands.at == "whole":
                hands.enter("1")
            else:
                hands.press("OK")
    hub.platform.ports.boards = list
    box.plug(listed=True)
    while not any(each.box for each in hub.watcher.plugged.values()):
        hub.watcher.poll()
    with hub.open_store() as db:
        roster.make_class(db, "4A", ["Ana"])
        (key,) = db.execute("SELECT id FROM sessions").fetchone()
    page = Client(create_app(hub))
    for address in ("/report", "/sessions", "/sessions/" + key, "/boxes/settings"):
        assert (reply := page.get(address)).status_code == 200, address
        print(reply.text)
"""


def test_a_game_for_one_with_a_setting_of_its_own(laptop, db, tmp_path):
    for part in ("host", "firmware", "shared_rules"):
        shutil.copytree(ROOT / part, tmp_path / part)
    (tmp_path / "shared_rules/games/times.py").write_text(RULES)
    (tmp_path / "firmware/box/flows/times.py").write_text(FLOW)
    for table, name, row in (
        ("games/__init__.py", "GAMES", GAME_ROW),
        ("setting_table.py", "SETTINGS", SETTING_ROW),
    ):
        path = tmp_path / "shared_rules" / table
        path.write_text(path.read_text("utf-8").replace(f"\n{name} = (", f"\n{name} = ({row}"), "utf-8")

    def updated(script, *arguments):
        environment = os.environ | {"PYTHONPATH": f"{tmp_path / 'host'}{os.pathsep}{tmp_path}"}
        command = [sys.executable, "-c", script, *arguments]
        return subprocess.check_output(
            command, cwd=tmp_path, env=environment, encoding="utf-8", timeout=HUNG_S
        )

    pages = updated(LESSON)
    assert "<h3>Times Tables</h3>" in pages and "12 wrong in 12" in pages and "Sevens" in pages
    assert "Card Dice right" not in pages and "Adding two dice" not in pages

    # This version lacks the game, so it keeps it unscored. After an update, it is back.
    assert not laptop.run("export", tmp_path / "old.csv")
    assert read_csv(tmp_path / "old.csv") == []
    updated("from dicebox.cli import main; main()", "export", "new.csv", "--turns", "--game", "times")
    rows = read_csv(tmp_path / "new.csv")
    assert [row["player"] for row in rows] == ["Ana"] * 12
    assert all(int(row["best_points"]) == 7 * sum(map(int, row["dice"].split())) for row in rows)
