"""The teacher's rules and language. Reports, printables and the projector use them, and boxes the rules.

They change only when she chooses. Nothing that is found on a box, or in a game, is her choice.
"""

from collections.abc import Mapping

from dicebox.store import rules
from dicebox.store.connection import Store
from shared_rules import settings
from shared_rules.setting_table import BY_NAME, RECOMMENDED


def house_settings(db: Store) -> dict[str, str]:
    """Every setting, which is the same for all her classes. The recommended rules begin with her first."""
    chosen = {name: value for name, value in rules.chosen(db).items() if settings.is_valid(name, value)}
    return settings.DEFAULTS | (RECOMMENDED if has_had_a_class(db) else {}) | chosen


def her_rules(db: Store) -> rules.Rules:
    return rules.rules_in(house_settings(db))


def remember(db: Store, values: Mapping[str, str]) -> None:
    """Notes that the teacher has just chosen these values, and not for one box alone."""
    rules.choose(db, {name: value for name, value in values.items() if name in rules.CHOOSABLE})


def has_had_a_class(db: Store) -> bool:
    """A finished class counts, so that her rules do not change over the summer."""
    return bool(db.value("SELECT EXISTS (SELECT 1 FROM classes)"))


def changes(old: rules.Rules, new: rules.Rules) -> dict[str, str]:
    """The settings that turn the old rules into the new."""
    return {
        name: new.get(name, settings.DEFAULTS[name]) for name in rules.RULES if old.get(name) != new.get(name)
    }


def in_words(values: Mapping[str, str]) -> str:
    """As the box's menu has them, such as "Dividing by 1: not allowed; Rounds: 12"."""
    parts = []
    for name, value in values.items():
        texts = {choice: on_box for choice, on_box, _ in BY_NAME[name].choices}
        parts.append(f"{BY_NAME[name].label}: {texts.get(value, value)}")
    return "; ".join(parts)
