"""The box's current settings. They are saved as one checksummed line: a format number, then name=value."""

from box import flash
from shared_rules import lines, settings
from shared_rules.wire import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FORMAT = "1"


class Settings:
    def __init__(self) -> None:
        """A setting that is missing, damaged or unknown to this version gets its default."""
        self.values = dict(settings.DEFAULTS)
        self.on_change: Callable[[dict[str, str]], None] = lambda values: None
        words = lines.unseal(flash.read(flash.SETTINGS)) or [FORMAT]
        self._file_is_newer = words[0] != FORMAT
        if not self._file_is_newer:
            for name, value in lines.from_pairs(words[1:]).items():
                if settings.is_valid(name, value):
                    self.values[name] = value

    def change(self, changes: dict[str, str]) -> None:
        """Saves all of the changes, or raises Refusal or OSError and makes none."""
        if self._file_is_newer:
            raise Refusal("newer-format")
        if not all(settings.is_valid(name, value) for name, value in changes.items()):
            raise Refusal("bad-setting")
        values = dict(self.values)
        values.update(changes)
        flash.write(flash.SETTINGS, lines.seal([FORMAT] + lines.to_pairs(values)))
        self.values = values
        self.on_change(values)
