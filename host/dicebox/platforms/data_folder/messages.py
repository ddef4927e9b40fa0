"""What the teacher is told about her folder."""

from dicebox.classroom.backup import Restored
from dicebox.common.errors import Advice, Problem
from dicebox.common.text import some
from dicebox.platforms.data_folder.folder import Condition, Folder
from dicebox.platforms.data_folder.saves import SaveName
from dicebox.store import data_file

NO_FOLDER = ("Not saved. This is only in this tab", "press “Choose a folder” at the top")
_MOST_NAMED = 5


def too_new(folder: str) -> Problem:
    return Problem(
        f"A newer Dice Box has saved in “{folder}”, so it is left untouched",
        "open it with the newest dicebox.html",
    )


def cannot_read(name: str) -> Problem:
    return Problem(
        f"“{name}” cannot be read just now",
        "check that its USB stick is in, or that its drive is online, and choose it again",
    )


def refused(problem: data_file.Damaged | data_file.NewerFile) -> Problem:
    """For a file that she chose to bring in."""
    if isinstance(problem, data_file.NewerFile):
        cure = "open it with the newest dicebox.html"
    elif isinstance(problem, data_file.NotOurs):
        cure = "choose a data file or a backup of Dice Box, whose name ends in .sqlite"
    else:
        cure = "choose your latest backup instead"
    return Problem(problem.advice[0].cause, cure)


def all_damaged(folder: str) -> Problem:
    return Problem(
        f"Every save in “{folder}” is damaged, so it is left untouched",
        "choose a new folder, bring in your latest backup, and plug in the boxes",
    )


def opened_older(opened: SaveName, newest: Condition) -> str:
    if newest is Condition.UNREADABLE:
        return (
            f"The last save in your folder cannot be read just now, so this is the one from {opened.when}. "
            "The rest will be added as soon as it can be read."
        )
    return (
        f"The last save in your folder was cut short or damaged, so this is the one from {opened.when}. "
        "Check your latest changes, and plug in the boxes."
    )


def tab_added(restored: Restored) -> str:
    return _with_details("What was in this tab is added to your data.", restored)


def merged(restored: Restored) -> str:
    """Empty if the other file brought nothing to speak of."""
    if not (any(restored.added.values()) or restored.notes):
        return ""
    return _with_details("Your folder had changes from somewhere else. They are joined with yours.", restored)


def _with_details(headline: str, restored: Restored) -> str:
    if any(restored.added.values()):
        headline += " " + restored.summary()
    return "\n".join([headline, *restored.notes])


def not_merged(name: str, error: Exception) -> str:
    reason = str(error) if isinstance(error, Problem) else "The installed Dice Box may be able to restore it."
    return f"{name}, in your folder, could not be joined with your data, and is left untouched. {reason}"


def newer_save(name: str) -> str:
    return (
        f"A newer Dice Box has saved {name} in your folder. Use the newest dicebox.html to see its changes."
    )


def not_cleaned(advice: Advice) -> str:
    return (
        f"Your work is saved, but older copies in your folder still hold an erased name. {advice.sentence()}"
    )


def cleaned(folder: Folder, erased: int) -> str:
    text = (
        f"Erased names are gone from the dated copies in “{folder.disk.name}”. They are still in any "
        "backup, old data file or other folder, so delete any that you have."
    )
    left = folder.other_files + [file.name for file in folder.files if file.save.erased < erased]
    return (
        f"{text} This folder has {some(left, _MOST_NAMED)}, which Dice Box does not change." if left else text
    )
