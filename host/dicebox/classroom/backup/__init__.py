"""A backup is a copy of the database. Restoring one merges it in, and never deletes anything."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from dicebox.classroom import classes, selection, waiting
from dicebox.classroom.backup import merge_rules, pairing
from dicebox.classroom.backup.merge_games import Dispute, Games
from dicebox.classroom.backup.merge_logs import class_ids, join_logs
from dicebox.classroom.backup.merge_people import People
from dicebox.classroom.backup.pairing import Pair
from dicebox.classroom.backup.saving import for_download as for_download
from dicebox.classroom.backup.saving import write as write
from dicebox.common import long_tasks
from dicebox.common.errors import Advice, Problem
from dicebox.common.files import read_chunks
from dicebox.common.text import counted
from dicebox.sheets.questions import Question, Unanswered
from dicebox.store import data_file, database, game_pupils, labels, notices, preferences
from dicebox.store.connection import Store, transaction

_TABLES = {"boxes", "records", "syncs", "classes", "pupils", "edits"}
# Each of these is taken from the backup if this laptop has none of its own.
_PREFERENCES = ("pupils_page", "card_settings", "virtual_box")


@dataclass(frozen=True)
class Choices:
    """The teacher's corrections to what a restore would do."""

    # Maps the id of a class or pupil in the backup to its id here, or to pairing.APART if it is none of ours.
    same: Mapping[str, str] = field(default_factory=dict)
    apart: Sequence[str] = ()  # names of classes in the backup that are none of ours
    trust_backup: bool = False  # where the laptops disagree on who played a game, believe the backup
    matches: Sequence[str] = ()  # as `same`, but each as the command takes it: NAME IN THE BACKUP=PUPIL
    is_own: bool = False  # it is another copy of this teacher's data, and not a colleague's


@dataclass(frozen=True)
class Restored:
    added: dict[str, int]  # how many of each thing were new here
    pairs: list[Pair]
    disputes: list[Dispute]
    notes: list[str]  # sentences that the teacher should read
    advice: list[Advice]

    @property
    def unanswered(self) -> list[Question]:
        return [question for pair in self.pairs for question in pair.questions if not question.answer]

    def summary(self, verb: str = "Added") -> str:
        added = [counted(count, noun) for noun, count in self.added.items() if count]
        return f"{verb} {', '.join(added)}." if added else "The backup has no new games, classes or pupils."


def restore(
    db: Store, path: Path, name: str = "", choices: Choices | None = None, dry_run: bool = False
) -> Restored:
    """Merges a backup into `db`. Messages call the file `name`, if given, as for an upload.

    Between two copies of her own data there is no teacher to ask, so a child who is only like one of ours is
    kept apart.
    """
    name, choices = name or str(path), choices or Choices()
    task = "Comparing the backup with your data" if dry_run else "Adding the backup to your data"
    with (
        _opened(db, path, name) as theirs,
        long_tasks.task(task, theirs.value("SELECT count(*) FROM records")),
        transaction(db),
    ):
        if theirs.value("SELECT count(*) FROM boxes WHERE simulated"):
            raise Problem(
                f"{name} holds simulated games, which are kept apart from real ones", "choose another"
            )
        restored = _join(db, theirs, choices)
        if dry_run:
            db.rollback()
        elif restored.unanswered and not choices.is_own:
            raise Unanswered(restored.unanswered)
        return restored


def _join(db: Store, theirs: Store, choices: Choices) -> Restored:
    games_before = selection.count(db)
    waited = {game.id for game in waiting.games(db)}
    is_own = choices.is_own or not pairing.sides(db)
    apart = {classes.find(theirs, name).id: pairing.APART for name in choices.apart}
    pairs = pairing.pair_up(db, theirs, {**choices.same, **apart})
    if matched := pairing.from_flags(db, pairs, choices.matches):
        pairs = pairing.pair_up(db, theirs, {**choices.same, **apart, **matched})
    pairing.check(pairs)
    if any(not pair.ours for pair in pairs):
        game_pupils.hold_back_games_without_list(db)
    about_rules = _join_rules(db, theirs, is_own)
    people = People(db, theirs)
    people.join(pairs)
    games = Games(db, theirs, people, join_logs(db, theirs))
    games.join(is_own)
    labels.end_passed_on(db)
    game_pupils.assign(db)
    for name in _PREFERENCES:
        if (value := preferences.get(theirs, name)) and not preferences.get(db, name):
            preferences.put(db, name, value)
    disputes = games.disputes()
    notes = people.notes + about_rules
    if choices.trust_backup:
        games.take_theirs(disputes)
    if disputes:
        notes.append(
            f"The laptops disagree on who played {counted(len(disputes), 'game')} that both have: "
            f"{'the backup' if choices.trust_backup else 'this laptop'}'s names are kept."
        )
    if found := len(waited - {game.id for game in waiting.games(db)}):
        notes.append(f"It names the players of {counted(found, 'game')} that had been waiting.")
    added = {"game": selection.count(db) - games_before, "class": people.classes, "pupil": people.pupils}
    advice = [*notices.after_import(db), *filter(None, [waiting.notice(db)])]
    return Restored(added | {"correction": games.corrections}, pairs, disputes, notes, advice)


def _join_rules(db: Store, theirs: Store, is_own: bool) -> list[str]:
    """A backup that lacks one of her classes may be a colleague's, whose rules are not hers."""
    if is_own or class_ids(db) <= class_ids(theirs):
        return merge_rules.join_own(db, theirs)
    merge_rules.leave_colleagues_boxes_alone(db, theirs)
    return []


@contextmanager
def _opened(db: Store, path: Path, name: str) -> Iterator[Store]:
    source = data_file.Source(name, 0, read_chunks(path, name))
    task = "Reading the backup, which is from another version of Dice Box"
    try:
        with database.open_copy(source, db, task) as theirs:
            if _TABLES - theirs.table_names() or theirs.execute("PRAGMA foreign_key_check").fetchone():
                raise data_file.Damaged(f"{name} lacks a table or a row")
            yield theirs
    except data_file.Damaged as error:
        cure = "choose a file that dicebox saved as a backup"
        raise Problem(f"{name} is damaged or is not a backup", cure) from error
    except data_file.NewerFile as error:
        raise Problem(f"{name} was saved by a newer dicebox", "update dicebox, then restore it") from error
