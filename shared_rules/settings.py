"""The names, defaults and allowed values of the box's settings, and checks on them.

They are extracted from setting_table.py, which also has the text that is shown to people.
"""

from shared_rules import setting_table
from shared_rules.setting_table import SETTINGS

CHOICES = {row.name: tuple(choice[0] for choice in row.choices) for row in SETTINGS if row.choices}
RANGES = {row.name: row.numbers for row in SETTINGS if row.numbers}
DEFAULTS = {row.name: row.default for row in SETTINGS}
HARDWARE = tuple(sorted(row.name for row in SETTINGS if row.group == setting_table.HARDWARE))
# Each house rule, with the games to which it does not apply.
HOUSE_RULES = {row.name: row.house_rule_but_in for row in SETTINGS if row.house_rule_but_in is not None}
ASKED = setting_table.ASKED
del setting_table, SETTINGS  # so that the box can unload the table, which only its menus need

LIST = "list"  # the option in a start record that holds the class list's token
MAX_PUPIL = 99
SMALLEST_DECK = 15  # two hands of seven, and one card to draw


def is_valid(name: str, value: str) -> bool:
    """Any word can be a language's code. The box and the laptop each check that they have that language."""
    if name == "language":
        return 0 < len(value) <= 13 and all(sign.isalpha() or sign in "_-@0123456789" for sign in value)
    if value == DEFAULTS.get(name) or value in CHOICES.get(name, ()):
        return True
    if not 0 < len(value) <= 13 or value.strip("0123456789"):
        return False
    if name == "deck":
        return len(value) == 13 and max(value) <= "4" and sum(map(int, value)) >= SMALLEST_DECK
    return name in RANGES and value[0] != "0" and RANGES[name][0] <= int(value) <= RANGES[name][1]


def all_known(options: dict[str, str]) -> bool:
    """False if any option or value is unknown to this version, which then cannot replay the game."""
    return all(
        name == LIST or is_valid(name, value) or value in ASKED.get(name, ())
        for name, value in options.items()
    )


def target(setting: str, dice_count: int) -> int:
    """The score that wins, given the value of the `target` setting."""
    if setting == "usual":
        return 2000 if dice_count == 4 else 200
    return int(setting)
