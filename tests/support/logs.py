"""Long logs, laid on a box's flash as the firmware would have left them."""

from box import journal
from dicebox.store import replay
from dicebox.store.log_lines import Line
from shared_rules import lines, records
from tests.support import school

BOX_ID = "a00000000001"
FOLDER = f"data/log1-{BOX_ID}"


def division_log(turns, players=2, accuracy=0.8, **options):
    """Whole games, with pupil numbers and times at their widest."""
    box, child = school.Box(BOX_ID), school.Child("", accuracy)
    while box.turns < turns:
        box.play("division", dict.fromkeys(range(20, 20 + players), child), school.FIRST_DAY, **options)
        box.log += records.encode(box.session, [records.END])
    return bytes(box.log)


def as_files(log, stored=0):
    files, start = {}, 0
    while start < len(log):
        end = log.find(b"\n", start + journal.FILE_FULL - 1) + 1 or len(log)
        files[f"{FOLDER}/{start}"] = log[start:end]
        start = end
    return files | ({f"{FOLDER}/stored": lines.seal([stored])} if stored else {})


def blocks_for(files):
    """A flash with room for this many log files, and no more."""
    return files * 8 + journal.INSTALL_ROOM // 4096 + 17


def filling(files):
    """A log that fills this many files to the brim."""
    log = division_log(files * 700)
    last = list(as_files(log).values())[:files]
    return b"".join(last)


def replayed(lines):
    """One session's lines, played through as the laptop does. None if they are too new for it."""
    try:
        played = replay.begin(lines[0])
        if played:
            played.play([Line(position, 0, line) for position, line in enumerate(lines[1:])])
            played.finish()
    except replay.Newer:
        return None
    return played
