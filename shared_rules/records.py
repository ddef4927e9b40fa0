"""Encodes and decodes the log's records. A record is one line: a session's number, then an event.

A session is one game. Its number is the position in the log of its first record, so any record says where
its game starts. docs/developers/formats.md lists the events.
"""

from shared_rules import games, lines, match, settings

FORMAT = 1  # of the log as a whole
START_FORMAT = 2
START = "S"
CLOCKS = "T"  # the uptime and the time, which date the events that follow
END = "E"
MAX_LINE = 400
MAX_PLAYERS = 8


class NewerFormat(ValueError):
    """The start record was written by a later version."""

    pass


class Start:
    """A session's first record.

    `uptime` is seconds since power-on, and `time` is Unix time if it is known.
    """

    def __init__(
        self, game: str, players: list[str], options: dict[str, str], uptime: int, time: "int | None"
    ) -> None:
        self.game = game
        self.players = players
        self.options = settings.DEFAULTS.copy()
        self.options.update(options)
        self.uptime = uptime
        self.time = time

    def event(self) -> list[str]:
        """The record's words.

        It lists only the settings that affect this game and are not at their default.
        """
        changed = {
            name: value
            for name, value in self.options.items()
            if value != settings.DEFAULTS.get(name)
            and name not in settings.HARDWARE
            and self.game not in settings.HOUSE_RULES.get(name, ())
        }
        time = match.NOTHING if self.time is None else str(self.time)
        head = [START, str(START_FORMAT), self.game, ",".join(self.players), str(self.uptime), time]
        return head + lines.to_pairs(changed)

    def new_game(self) -> match.Game:
        return games.rules_of(self.game)(self.players, self.options)


def read_start(event: list[str]) -> Start:
    """Parses a start record's event. Raises NewerFormat, or ValueError if it is not a valid one."""
    kind, version = event[:2]
    if kind == START and lines.number(version) > START_FORMAT:
        raise NewerFormat(version)
    game, seats, uptime, time = event[2:6]
    players = seats.split(",")
    options = lines.from_pairs(event[6:])
    if kind != START or len(players) > MAX_PLAYERS:
        raise ValueError("not the start of a session")
    for player in players:
        if player not in (match.GUEST, match.BOX):
            lines.number(player)
    for name, value in options.items():
        if name in settings.DEFAULTS and not settings.is_valid(name, value):
            raise ValueError(f"{name} cannot be {value}")
    return Start(
        game, players, options, lines.number(uptime), None if time == match.NOTHING else lines.number(time)
    )


def encode(session: int, event: list[str]) -> bytes:
    return lines.seal([str(session)] + event)


def decode(line: bytes) -> "tuple[int, list[str]] | None":
    """Returns the session's number and the event, or None if the line is damaged."""
    words = lines.unseal(line) if len(line) <= MAX_LINE else None
    if not words or len(words) < 2:
        return None
    try:
        return lines.number(words[0]), words[1:]
    except ValueError:
        return None
