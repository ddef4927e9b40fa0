"""Takes in the files and codes that pupils hand in. Their games are stored by the same code as a sync's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from dicebox.classroom import sessions, turn_dates
from dicebox.common.errors import Advice, Problem
from dicebox.common.text import MOST_NAMES, counted, some, tidy
from dicebox.store import dates, game_pupils, gaps, logs
from dicebox.store.connection import Store, transaction
from dicebox.sync import pupil_files, unwrapping
from dicebox.sync.pupil_files import Found, HandIn, Sender, TooNew
from dicebox.sync.sync import about_records, visits_of
from shared_rules import lines


@dataclass
class TakenIn:
    files: int = 0  # the hand-ins, whether files or codes, whose games are in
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
        by = f", by {some(sorted(pupils.values()), MOST_NAMES)}" if pupils else ""
        return f"{files}: {counted(self.new_turns, 'new turn')} in {counted(len(self.games), 'game')}{by}."


def named(file_name: str) -> str:
    """Never shortened, as a classroom site's long file names may differ only at the end."""
    return f'"{tidy(file_name)}"'


def take_in(db: Store, files: Iterable[tuple[str, bytes | Problem]]) -> TakenIn:
    """`files` has each file's name, and its bytes or why they could not be read. The caller persists."""
    taken = TakenIn()
    unread: list[tuple[Sender | None, Problem]] = []
    for file_name, data in files:
        hand_ins, problems = ([], [data]) if isinstance(data, Problem) else _search(file_name, data)
        taken.refused += problems
        for name, found in hand_ins:
            try:
                _take(db, name, found, taken)
            except TooNew as problem:
                taken.refused.append(problem)
            except Problem as problem:
                unread.append((found.sender, problem))
    # These come last, as another hand-in may have had the same games.
    for sender, refusal in unread:
        if sender and not _is_missing(db, sender):
            taken.files += 1
        else:
            taken.refused.append(refusal)
    return taken


def _search(file_name: str, data: bytes) -> tuple[list[tuple[str, Found]], list[Problem]]:
    """The file's hand-ins, each with what to call it. A mail may have one twice, as text and as HTML."""
    hand_ins: dict[tuple[str, str], Found] = {}
    problems, has_card = [], False
    for path, text in unwrapping.texts(file_name, data):
        try:
            if isinstance(text, Problem):
                raise text
            in_text = list(islice(pupil_files.find(pupil_files.HAND_IN, text), unwrapping.HAND_INS.most + 1))
            unwrapping.HAND_INS.check(len(hand_ins) + len(in_text))
        except Problem as problem:
            problems.append(Problem(f"{named(path)} {problem.advice[0].cause}", problem.advice[0].cure))
            continue
        name = named(path) if len(in_text) == 1 else f"a hand-in in {named(path)}"
        hand_ins |= {(name, repr(found)): found for found in in_text}
        has_card = has_card or any(pupil_files.find(pupil_files.CARD, text))
    if not hand_ins and not problems:
        what = "is a class card, not a hand-in" if has_card else "has no hand-in in it"
        problems.append(Problem(f"{named(file_name)} {what if data.strip() else 'is empty'}"))
    return [(name, found) for (name, _), found in hand_ins.items()], problems


def _take(db: Store, name: str, found: Found, taken: TakenIn) -> None:
    subject = name[0].upper() + name[1:]
    cure = f'ask {_who(db, found.sender)} for the file that "Hand in" saved'
    hand_in = found.hand_in(subject, cure)
    try:
        if not (visits := _visits(db, hand_in)):
            raise Problem(f"{subject} is damaged", cure)
        with transaction(db):
            added = _store(db, hand_in, visits)
            notes = list(_about(db, hand_in, added))
    except logs.NewerRecords as error:
        raise TooNew(f"{subject} was made by a newer version", "update dicebox") from error
    taken.files += 1
    taken.boxes |= {part.box for part in added}
    taken.new_turns += max(0, sum(part.tally.turns for part in added))
    taken.games.update(*(part.games for part in added))
    taken.notes += [replace(note, cause=f"In {name}, {note.cause}") for note in notes]


def _visits(db: Store, hand_in: HandIn) -> list[logs.Visit]:
    """There are none if its parts contradict each other."""
    try:
        visits = visits_of(hand_in.hello, game_pupils.sync_time(db))
        lines.number(hand_in.hello["stored"])
    except (KeyError, ValueError):
        return []
    if not 0 <= hand_in.start <= visits[0].first or hand_in.start + len(hand_in.log) != visits[-1].log_end:
        return []
    # A file is a copy of the log, which may be days old. It shows only that its games were played by now.
    return [replace(visit, of_copy=True, by_file=True) for visit in visits]


def _store(db: Store, hand_in: HandIn, visits: list[logs.Visit]) -> list[logs.Added]:
    added = []
    for visit in visits:
        log = hand_in.log[visit.first - hand_in.start : visit.log_end - hand_in.start]
        added.append(logs.add(db, visit, visit.first, log))
    if visits[-1].since == 0 < hand_in.start:
        gaps.note(db, *hand_in.sender())
    gaps.close_filled(db, visits[-1].box_id)
    return added


def _who(db: Store, sender: Sender | None) -> str:
    return gaps.describe(db, sender.box_id, sender.token, sender.numbers).who if sender else "the pupil"


def _is_missing(db: Store, sender: Sender) -> bool:
    """For a hand-in that cannot be read. If its games are missing, that is remembered."""
    with transaction(db):
        gaps.note(db, *sender)
        gaps.close_filled(db, sender.box_id)
    return gaps.is_noted(db, sender.box_id, sender.log_end)


def _about(db: Store, hand_in: HandIn, added: list[logs.Added]) -> Iterator[Advice]:
    if not hand_in.log:
        yield Advice("there are no games", "the pupil may have played on another computer")
    for part in added:
        for note in about_records(part.tally):
            yield replace(note, cause=note.cause[0].lower() + note.cause[1:])
        if part.gap and hand_in.start == int(hand_in.hello["first"]):  # so it is not just a code
            yield Advice(
                "the oldest games are missing, as that computer needed the room",
                "they are in its earlier hand-ins, so take those in too",
            )
        if dates.take_new_doubts(db, part.box):
            yield Advice("some dates are from a wrong clock, so those games count under the day they came in")
    if hand_in.status.get("full") == "1":
        yield Advice("the box was full, so any games that it showed as NOT SAVING are lost")
