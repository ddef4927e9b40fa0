"""Takes in the files that pupils hand in. Their games are stored by the same code as a sync's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from dicebox.classroom import sessions, turn_dates
from dicebox.device.pupil_files import HandIn, damaged_hand_in, read_hand_in
from dicebox.device.sync import about_records, visits_of
from dicebox.errors import Advice, Problem
from dicebox.store import dates, logs, owners
from dicebox.store.connection import Store, transaction
from dicebox.text import counted, some, tidy

_MOST_NAMES = 40


@dataclass
class TakenIn:
    files: int = 0  # that could be read
    boxes: set[str] = field(default_factory=set)
    new_turns: int = 0
    games: set[str] = field(default_factory=set)  # the ids of those that are new, or longer
    notes: list[Advice] = field(default_factory=list)
    refused: list[Problem] = field(default_factory=list)

    def headline(self, db: Store) -> str:
        files = counted(self.files, "hand-in")
        if not self.games:
            return f"{files}: no new turns."
        played = turn_dates.who_played(db, sessions.read(db, sorted(self.games)))
        pupils = {player.pupil.id: player.pupil.label for player, _ in played if player.pupil}
        by = f", by {some(sorted(pupils.values()), _MOST_NAMES)}" if pupils else ""
        return f"{files}: {counted(self.new_turns, 'new turn')} in {counted(len(self.games), 'game')}{by}."


def named(file_name: str) -> str:
    """Never shortened, as a classroom site's long file names may differ only at the end."""
    return f'"{tidy(file_name)}"'


def take_in(db: Store, files: Iterable[tuple[str, bytes | Problem]]) -> TakenIn:
    """`files` has each file's name, and its bytes or why they could not be read. The caller persists."""
    taken = TakenIn()
    for file_name, data in files:
        name = named(file_name)
        try:
            if isinstance(data, Problem):
                raise data
            hand_in = read_hand_in(name, data)
            with transaction(db):
                added = _store(db, name, hand_in)
                notes = list(_about(db, hand_in, added))
        except Problem as problem:
            taken.refused.append(problem)
            continue
        taken.files += 1
        taken.boxes |= {each.box for each in added}
        taken.new_turns += max(0, sum(each.tally.turns for each in added))
        taken.games.update(*(each.games for each in added))
        taken.notes += [replace(note, cause=f"In {name}, {note.cause}") for note in notes]
    return taken


def _store(db: Store, name: str, hand_in: HandIn) -> list[logs.Added]:
    try:
        return [
            logs.add(
                db,
                visit,
                visit.first,
                hand_in.log[visit.first - hand_in.start : visit.log_end - hand_in.start],
            )
            for visit in _visits(db, name, hand_in)
        ]
    except logs.NewerRecords as error:
        raise Problem(f"{name} was made by a newer version", "update dicebox") from error


def _visits(db: Store, name: str, hand_in: HandIn) -> list[logs.Visit]:
    try:
        visits = visits_of(hand_in.hello, owners.sync_moment(db))
    except (KeyError, ValueError) as error:
        raise damaged_hand_in(name) from error
    if not 0 <= hand_in.start <= visits[0].first or hand_in.start + len(hand_in.log) != visits[-1].log_end:
        raise damaged_hand_in(name)
    # A file is a copy of the log, which may be days old. It shows only that its games were played by now.
    return [replace(visit, of_copy=True, by_file=True) for visit in visits]


def _about(db: Store, hand_in: HandIn, added: list[logs.Added]) -> Iterator[Advice]:
    if not hand_in.log:
        yield Advice("there are no games", "the pupil may have played on another computer")
    for each in added:
        for note in about_records(each.tally):
            yield replace(note, cause=note.cause[0].lower() + note.cause[1:])
        if each.gap:
            yield Advice(
                "the oldest games are missing, as that computer needed the room",
                "they are in its earlier hand-ins, so take those in too",
            )
        if dates.take_new_doubts(db, each.box) and not dates.clock_is_behind(db):
            yield Advice("some dates are from a wrong clock, so those games count under the day they came in")
    if hand_in.status.get("full") == "1":
        yield Advice("the box was full, so any games that it showed as NOT SAVING are lost")
