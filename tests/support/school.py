"""Builds a store of any size from real records, played by made-up pupils. A seed fixes every game."""

import random
from dataclasses import dataclass
from datetime import datetime

from dicebox.classroom import roster
from dicebox.store import boxes, lists, logs
from dicebox.store.connection import transaction
from dicebox.store.copies import NeedsWholeLog
from shared_rules import match, records

FIRST_DAY = int(datetime(2025, 9, 1, 10).timestamp())  # a Monday
DAY = 24 * 3600
GAMES = ("division",) * 6 + ("all-play", "all-play", "damult", "card-dice")

# Each gives the quotient and remainder that a child with that misconception would enter.
MISCONCEPTIONS = {
    "remainder-left-out": lambda q, r, d: (q, 0),
    "remainder-too-big": lambda q, r, d: (q - 1, r + d),
    "counted-up": lambda q, r, d: (q + 1, d - r) if r else (q, r),
    "swapped": lambda q, r, d: (r, q),
    "missing-zero": lambda q, r, d: (int(str(q).replace("0", "") or 0), r),
    "quotient-off-by-one": lambda q, r, d: (q + 1, r),
    "wrong-remainder": lambda q, r, d: (q, r + 1),
}


@dataclass(frozen=True)
class Child:
    name: str
    accuracy: float = 0.92
    misconception: str | None = None  # a key of MISCONCEPTIONS, or remainder-as-decimal; on every first try
    finds_best: float = 0.5

    def answer(self, move, rng, first_try=True):
        right = rng.random() < self.accuracy
        if not hasattr(move, "divisor"):
            return str(int(move.solution()) + (not right))
        q, r = move.quotient, move.remainder
        if first_try and self.misconception == "remainder-as-decimal" and r:
            return f"{q}.{r}"
        if first_try and self.misconception in MISCONCEPTIONS:
            q, r = MISCONCEPTIONS[self.misconception](q, r, move.divisor)
        elif not right:
            q, r = rng.choice([(q + 1, r), (q, r + 1), (q, r + 2), (q + 3, r), (q + 2, r)])
        return f"{q}R{r}" if r else str(q)


def children(count=24):
    """Number 3 leaves remainders out, number 5 makes them too big, and number 8 is weak all round."""
    planted = {
        3: {"misconception": "remainder-left-out", "finds_best": 0},
        5: {"misconception": "remainder-too-big", "accuracy": 1},
        8: {"accuracy": 0.6},
    }
    return [Child(f"Child {number:02}", **planted.get(number, {})) for number in range(1, count + 1)]


class Box:
    """A box's log, written without the firmware."""

    records_clocks = True  # a box from before 2.0 does not

    def __init__(self, box_id="a00000000001", seed=0):
        self.id = box_id
        self.log = bytearray()
        self.rng = random.Random(f"{box_id} {seed}")
        self.turns = self.confirmed = 0

    def start(self, game, players, at=None, **options):
        """`players` are pupil numbers, "g" or "box". With no `at`, the session has no exact time."""
        options = {name.rstrip("_"): str(value) for name, value in options.items()}
        start = records.Start(game, [str(player) for player in players], options, 0, at)
        self.session, self.game = len(self.log), start.new_game()
        self.log += records.encode(self.session, start.event())
        self.carry_on(at)
        return f"{self.id}-{self.session}"

    def carry_on(self, at=None):
        if self.records_clocks:
            self.log += records.encode(self.session, [records.CLOCKS, "0", str(at or match.NOTHING)])

    def write(self, event):
        self.log += records.encode(self.session, event)
        self.turns += len(self.game.apply(event))

    def turn(self, dice, move, *answers):
        """One scripted turn, such as `turn("256", "56/2", "27", "28")`."""
        self.write([match.ROLL, str(self.game.seat), dice])
        for answer in answers:
            self.write(self.game.answer_event(next(m for m in self.game.moves if m.word == move), answer))

    def play(self, game, seated, at=None, **options):
        """A whole game. `seated` maps each player to a Child."""
        session = self.start(game, seated, at, **options)
        seats, rules, began = list(seated.values()), self.game, self.turns
        while not rules.winners:
            self.write(rules.roll_event(rules.dice_set.roll(self.rng.randbytes)))
            if not rules.turn:
                continue
            if game == "all-play":
                for seat in rules.order():
                    move = self._choose(seats[seat])
                    self.write(rules.entry_event(seat, move, seats[seat].answer(move, self.rng)))
                self.write(rules.points_event())
                continue
            child = seats[rules.seat]
            move = self._choose(child)
            while rules.turn:
                self.write(rules.answer_event(move, child.answer(move, self.rng, not rules.turn.tries)))
            if game == "card-dice" and self.turns - began >= 12:
                self.write(rules.win_event(rules.seat))
        return session

    def _choose(self, child):
        return (
            self.game.moves[0] if self.rng.random() < child.finds_best else self.rng.choice(self.game.moves)
        )

    def sync(self, db, at=FIRST_DAY + DAY):
        """As if switched on afresh for the sync, so only a session's own `at` dates it exactly."""
        end = len(self.log)
        visit = logs.Visit(self.id, at, 0, 0, end, end, 5)
        start = logs.fetch_from(db, visit, self.confirmed)
        try:
            added = logs.add(db, visit, start, bytes(self.log[start:]))
        except NeedsWholeLog:
            added = logs.add(db, visit, 0, bytes(self.log))
        boxes.note_state(db, added.box, "1.0.0", 500_000)
        self.confirmed = end
        return added


def under_list(db, school_class):
    """The options of a game that is played under this class's list."""
    (own,) = [own for own in lists.for_box(db, [])[0] if own.class_id == school_class.id]
    return {"class_": school_class.number, "list": own.for_box.token}


def build(db, turns=2000, boxes=3, pupils=None, name="4A", number=None, weeks=8, games=GAMES, seed=0):
    """One class that plays at least `turns` turns, synced each Friday. Only the first box has a clock."""
    pupils = pupils or children()
    rng = random.Random(seed)
    with transaction(db):
        made = roster.make_class(db, name, [child.name for child in pupils], number)
        options = under_list(db, made)
        fleet = [Box(f"b{seed:03x}{made.number:04x}{at:04x}", seed) for at in range(boxes)]
        for week in range(weeks):
            monday = FIRST_DAY + 7 * DAY * week
            while (weeks_done := sum(box.turns for box in fleet) * weeks / turns) < week + 1:
                box = rng.choice(fleet)
                numbers = rng.sample(range(1, len(pupils) + 1), min(len(pupils), rng.randint(2, 3)))
                at = monday + int(4 * (weeks_done - week)) * DAY if box is fleet[0] else None
                box.play(rng.choice(games), {n: pupils[n - 1] for n in numbers}, at, **options)
            for box in fleet:
                box.sync(db, monday + 4 * DAY)
    return made
