"""One pupil as a class list gives them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Entry:
    name: str
    number: int | None = None  # as written beside the name
    school_ids: dict[str, str] = field(default_factory=dict)  # by the column's normalised heading
    row: int = 0  # of the table, from 0
    repeats: tuple[int, ...] = ()  # other rows that are the same pupil
    other_names: tuple[str, ...] = ()  # such as the legal name, if `name` is a preferred one
