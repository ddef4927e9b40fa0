"""The settings in force, kept on flash as one checksummed line: a format number, then name=value pairs."""

from box import borrow, flash
from shared_rules import lines, settings
from shared_rules.wire import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FORMAT = "1"
FILE = "settings"

borrow.forget("shared_rules.setting_table")  # only the teacher's menu needs its words


class Settings:
    def __init__(self) -> None:
        self.values = dict(settings.DEFAULTS)
        self.on_change: Callable[[dict[str, str]], None] = lambda values: None
        words = lines.unseal(flash.read(FILE)) or [FORMAT]
        self._newer = words[0] != FORMAT
        if not self._newer:
            for name, value in lines.from_pairs(words[1:]).items():
                if settings.is_valid(name, value):
                    self.values[name] = value

    def change(self, changes: dict[str, str]) -> None:
        """Saves all of the changes, or raises Refusal or OSError and makes none."""
        if self._newer:
            raise Refusal("newer-format")
        if not all(settings.is_valid(name, value) for name, value in changes.items()):
            raise Refusal("bad-setting")
        values = dict(self.values)
        values.update(changes)
        flash.write(FILE, lines.seal([FORMAT] + lines.to_pairs(values)))
        self.values = values
        self.on_change(values)
