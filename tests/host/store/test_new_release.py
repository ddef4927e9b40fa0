"""What a later release works out again. Each release here is a copy of the source, run in another process."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from dicebox.classroom import roster
from dicebox.common import paths
from dicebox.store import derived
from dicebox.sync import box_classes
from shared_rules import VERSION
from tests.support import school

PRINT_STEP = """
import sys
from pathlib import Path
from dicebox.sync import box_classes
from dicebox.store.database import open_store

with open_store(Path(sys.argv[1])) as db:
    print(box_classes.steps_to_send(db, [sys.argv[2]])[sys.argv[2]].of("1").step)
"""
PRINT_IMPORTS = """
import json, sys
from dicebox.store import derived
from shared_rules import games

for listing in games.GAMES:
    __import__("shared_rules.games." + listing.name.replace("-", "_"))
ours = [name for name in sys.modules if name.startswith(("dicebox.store.", "shared_rules."))]
print(json.dumps([sys.modules[name].__file__ for name in ours]))
"""


def run(script, *arguments, source=None):
    """With `source`, the script imports from that folder, which is the first place that Python looks."""
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, cwd=source, capture_output=True, check=True, text=True).stdout


@pytest.fixture
def class_id(db, wired_box):
    made = roster.make_class(db, "4A", ["Ann"])
    wired_box.plug_into(db)
    return made.id


@pytest.fixture
def release(db, class_id, tmp_path):
    def open_with(*changes):
        """Opens the data with a release that has these changes. Returns the step that it would send."""
        source = tmp_path / "release"
        for package in (paths.PACKAGE, paths.SHARED_RULES):
            shutil.copytree(package, source / package.name)
        for file, old, new in changes:
            text = (source / file).read_text(encoding="utf-8")
            assert old in text
            (source / file).write_text(text.replace(old, new, 1), encoding="utf-8")
        return int(run(PRINT_STEP, db.home, class_id, source=source))

    return open_with


@pytest.mark.parametrize(
    ("change", "is_rebuilt"),
    [
        (("shared_rules/__init__.py", VERSION, "99.0.0"), False),
        (("dicebox/store/labels.py", '"""', '"""Changed. '), False),
        (("dicebox/store/replay.py", '"""', '"""Changed. '), True),
        (("shared_rules/games/division.py", '"""', '"""Changed. '), True),
    ],
)
def test_the_tables_are_rebuilt_only_if_the_code_that_derives_them_changes(db, release, change, is_rebuilt):
    school.build(db, turns=20, weeks=1)
    db.execute("UPDATE turns SET points = -1")
    release(change)
    assert (db.value("SELECT max(points) FROM turns") > 0) == is_rebuilt


def test_the_cached_steps_do_not_outlive_the_reports_code(db, class_id, release):
    assert box_classes.steps_to_send(db, [class_id])[class_id].of("1").step != 7
    assert release(("dicebox/reports/plans.py", "(FIRST_STEP, 0)", "(7, 0)")) == 7


def test_all_the_code_that_deriving_imports_is_counted():
    imported = {Path(file) for file in json.loads(run(PRINT_IMPORTS))}
    not_counted = {path.stem for path in imported - set(derived.source_files())}
    assert len(imported) > 20 and not_counted <= {"connection", "long_tasks"}
