"""How many movements roll, at each setting: `make motion FOLDER=DIR`. See docs/developers/shakes.md."""

import sys
from collections import defaultdict
from itertools import product
from math import hypot, pi, sin
from pathlib import Path

from dicebox.common.errors import Problem
from dicebox.virtual import recordings
from dicebox.virtual.sim.movements import AT_REST
from tests.firmware.drivers.bench import NOT_SHAKES, Bench

SETTINGS = ("gentle", "normal", "hard")
DIRECTIONS = [each for each in product((-1, 0, 1), repeat=3) if any(each)]
SINES = {
    "light shakes, modelled": (900, (4, 4.5, 5), 1000),
    "slow shakes, modelled": (2000, (1.25, 1.5, 1.75), 2000),
}


def sines(peak_mg, rates_hz, length_ms):
    for direction, hz in product(DIRECTIONS, rates_hz):
        samples = []
        for t_ms in range(0, length_ms + 1, 10):
            push = peak_mg * sin(2 * pi * hz * t_ms / 1000) / hypot(*direction)
            samples.append((t_ms, *(round(AT_REST[axis] + push * direction[axis]) for axis in range(3))))
        yield recordings.Recording("", samples).from_rest()


def rolls(movements, setting):
    """The rolls in each movement, through the shipped driver on the simulated MPU-6050."""
    bench = Bench({"shake": setting})
    return [len(bench.move(movement, gap_ms=2)) for movement in movements]


def recorded(folder):
    kinds = defaultdict(list)
    for path in sorted(path for path in folder.glob("*") if path.suffix.lower() == ".csv"):
        for recording in recordings.read(path):
            kinds[recording.label or path.stem].append(recording.from_rest())
    if not kinds:
        raise Problem(f"There is no CSV file in {folder}", "name a folder of recordings")
    return dict(sorted(kinds.items()))


def modelled():
    shakes = {name: list(sines(*shape)) for name, shape in SINES.items()}
    return {**shakes, "lifts, knocks and drops, modelled": NOT_SHAKES}


def print_table(kinds):
    print("| Movement | Recordings | Roll at gentle | At normal | At hard | More than once at normal |")
    print("|---" * 6 + "|")
    for label, movements in kinds.items():
        counts = {setting: rolls(movements, setting) for setting in SETTINGS}
        rolled = [sum(map(bool, counts[setting])) for setting in SETTINGS]
        cells = [label, len(movements), *rolled, sum(count > 1 for count in counts["normal"])]
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    try:
        print_table(recorded(Path(sys.argv[1])) | modelled())
    except Problem as problem:
        sys.exit(str(problem))
