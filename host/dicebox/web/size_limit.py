"""Limits the database's size where it must fit in memory, as in a browser tab.

A database over the limit still opens, and can be read, corrected, exported and backed up. It only stops
taking new games, which stay on their boxes.
"""

from dicebox.common.errors import Advice, Problem
from dicebox.platforms.protocol import Platform
from dicebox.store.database import FILE_NAME

_WARN_FROM = 0.9  # of the limit
_CURE = (
    "press “Choose a folder”, and start in a new one. The old folder keeps its games. "
    "Or move to the installed Dice Box, which has no limit"
)


def room(platform: Platform) -> int | None:
    """The bytes that the database may still grow by. None means that there is no limit."""
    if platform.max_data_bytes is None:
        return None
    return max(0, platform.max_data_bytes - (platform.home / FILE_NAME).stat().st_size)


def warning(platform: Platform) -> Advice | None:
    limit = platform.max_data_bytes
    left = room(platform)
    if limit is None or left is None or left > (1 - _WARN_FROM) * limit:
        return None
    most = f"the {limit // 1_000_000} MB that a browser can work with"
    if left:
        return Advice(f"Your data is close to {most}, and boxes will soon stop syncing", _CURE)
    return Advice(f"Your data has reached {most}, so new games stay on the boxes", _CURE)


def check_room_for_games(platform: Platform) -> None:
    if room(platform) == 0:
        raise Problem("Your data has reached its limit, so this box keeps its games for now", _CURE)


def check_room_for_backup(platform: Platform, size: int) -> None:
    """A restore holds several copies of the backup at once, so its size counts double."""
    left = room(platform)
    if left is not None and 2 * size > left:
        raise Problem(
            "That backup and your data are together too large for a browser, so nothing was changed",
            "to work in the backup alone, press “Choose a folder”, make a new one, and bring the backup in. "
            "To join the two, use the installed Dice Box",
        )
