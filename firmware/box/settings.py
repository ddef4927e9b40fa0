"""The box's current settings. They are saved as one checksummed line: a format number, then name=value."""

import sys

from box import flash
from shared_rules import i18n, lines, settings
from shared_rules.wire import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FORMAT = "1"


class Settings:
    def __init__(self) -> None:
        """A setting that is missing, damaged or unknown to this version gets its default."""
        self.values = dict(settings.DEFAULTS)
        # Each language's code and its own name. The laptop makes this module, and one for each language.
        self.languages: tuple[tuple[str, str], ...] = __import__("languages").NAMES
        self.on_change: Callable[[dict[str, str]], None] = lambda values: None
        words = lines.unseal(flash.read(flash.SETTINGS)) or [FORMAT]
        self._file_is_newer = words[0] != FORMAT
        if not self._file_is_newer:
            for name, value in lines.from_pairs(words[1:]).items():
                if settings.is_valid(name, value) and (name != "language" or value in dict(self.languages)):
                    self.values[name] = value
        _use_language(self.values["language"])

    def change(self, changes: dict[str, str]) -> None:
        """Saves all of the changes, or raises Refusal or OSError and makes none."""
        if self._file_is_newer:
            raise Refusal("newer-format")
        if not all(settings.is_valid(name, value) for name, value in changes.items()):
            raise Refusal("bad-setting")
        values = dict(self.values)
        values.update(changes)
        if values["language"] not in dict(self.languages):
            raise Refusal("no-language")
        flash.write(flash.SETTINGS, lines.seal([FORMAT] + lines.to_pairs(values)))
        self.values = values
        _use_language(values["language"])
        self.on_change(values)


def _use_language(code: str) -> None:
    """Only the table of the language in use stays in the heap."""
    if code != i18n.language:
        i18n.use(i18n.ENGLISH)
        if code != i18n.ENGLISH:
            module = __import__("language_" + code)
            del sys.modules["language_" + code]
            i18n.use(code, module.TABLE, module.PLURAL_FORMS)
