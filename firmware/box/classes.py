"""The classes that laptops have told the box about, and who played last."""

from box import flash
from box.link import CLASSES_FILE, CLASSES_SIZE_FILE
from shared_rules import class_lists, lines, settings
from shared_rules.class_lists import ClassList, class_of

_SEATED_FILE = "seated"


def held() -> list[ClassList]:
    return class_lists.decode(flash.read(CLASSES_FILE))


def any_lost(readable: list[ClassList]) -> bool:
    """True if the file is damaged or cut short, so that a class may be missing from `readable`."""
    data, saved_size = flash.read(CLASSES_FILE), lines.unseal(flash.read(CLASSES_SIZE_FILE))
    if saved_size and len(data) < int(saved_size[0]):
        return True
    return len(readable) < len([line for line in data.split(b"\n") if line])


def without_list(number: str, token: str = "") -> ClassList:
    """Every number is offered, and the laptop works out whose they are."""
    label = "Another class" if token else "Class " + number
    return ClassList(token, number, label, bytes(range(1, settings.MAX_PUPIL + 1)))


def find(classes: list[ClassList], number: str, token: str) -> ClassList:
    """The class with this number. If two laptops each have one, the token says which."""
    numbered = [each for each in classes if each.number == number]
    same = [each for each in numbered if class_of(each.token) == class_of(token)]
    return (same or numbered or [without_list(number)])[0]


def last_seating() -> tuple[str, list[str]]:
    """The token and the players."""
    words = lines.unseal(flash.read(_SEATED_FILE)) or [""]
    return words[0], words[1:]


def remember(token: str, players: list[str]) -> None:
    try:
        flash.write(_SEATED_FILE, lines.seal([token] + players))
    except OSError:
        pass  # playing matters more
