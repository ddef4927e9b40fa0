"""`make bench [UF2=FILE | IMAGES=DIR]`: each figure beside its peer or limit, from one run."""

import math
import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import mean

from benchmarks import against_1_4, classroom, emulated, hand_ins, one_file, simulated, store
from benchmarks.emulated import SLOWEST_PRESS_MS
from dicebox import boards
from dicebox.reports import choosing
from tests.firmware.rp2040 import images
from tests.support import simulated_habits as judgement
from tests.support import simulated_levels as levels

FRAME_MS, ERASE_MS = 23, 45
# In milliseconds: the median and the 99th percentile from a press to its first frame, and power-on.
GOALS = {"pico": (20, 40, 850), "macropad": (25, 50, 1400)}
SLOWEST_SAVE_MS = 300


def row(what, value, unit, beside, limit, at_least=False):
    miss = (limit - value if at_least else value - limit) / limit
    verdict = f"missed by {miss:.1%}" if miss > 0 else "met"
    shown, goal = (f"{number:,.{0 if number >= 100 else 1}f}{unit}" for number in (value, limit))
    print(
        f"| {what} | {shown} | {beside} | at {'least' if at_least else 'most'} {goal} | {verdict} |",
        flush=True,
    )


def heading(title):
    print(f"\n| {title} | Measured | Beside | Goal | |\n|---|---|---|---|---|")


def box_rows(box, board, on_rp2):
    heading(f"{board.title}, " + ("in the emulator" if on_rp2 else "on the unix build and a simulated bus"))
    median_goal, p99_goal, start_goal = GOALS[board.name]
    if on_rp2:
        row(
            "Press to first frame, median",
            box["press_median_ms"],
            " ms",
            f"{box['presses']} presses",
            median_goal,
        )
        row("The same, in Spanish", box["press_median_ms_es"], " ms", "", median_goal)
    slowest = f"slowest, {box['press_worst_ms']:.0f} ms" if on_rp2 else ""
    row("Press to first frame, 99th percentile", box["press_p99_ms"], " ms", slowest, p99_goal)
    if on_rp2:
        row("The same, in Spanish", box["press_p99_ms_es"], " ms", "", p99_goal)
        row("The slowest of those", box["press_worst_ms_es"], " ms", "", SLOWEST_PRESS_MS)
        tours = (
            f"{box['tour_slow']} of {box['tour_presses']:,} miss; it leads to `{box['tour_worst_screen']}`"
        )
        row("Slowest press of the tours, in Spanish", box["tour_worst_ms"], " ms", tours, SLOWEST_PRESS_MS)
    saving_goal = 2 * FRAME_MS + ERASE_MS
    row("A press that saves, mean", box["saving_press_mean_ms"], " ms", "an erase, 45 ms", saving_goal)
    if on_rp2:
        row("The same, full log", box["full_saving_press_mean_ms"], " ms", "", saving_goal)
        row("The slowest of those", box["full_saving_press_worst_ms"], " ms", "", SLOWEST_SAVE_MS)
    empty = box["start_empty_ms"]
    goal = start_goal if on_rp2 else 1.2 * empty
    row("Power-on, full log", box["start_full_ms"], " ms", f"empty, {empty:,.0f} ms", goal)
    if on_rp2:
        print(f"| The first start after a drag, which installs | {box['first_start_ms']:,.0f} ms | | | |")
    if board.name == boards.DEFAULT:
        log_rows(box, on_rp2)


def log_rows(box, on_rp2):
    copy = box["mpremote_cp_ms"]
    row("Fetching 2,000 turns", box["fetch_ms"], " ms", f"`mpremote cp`, {copy:,.0f} ms", copy / 5)
    empty = box["one_game_from_empty_ms"]
    row(
        "Syncing one game, full box",
        box["one_game_from_full_ms"],
        " ms",
        f"empty, {empty:,.0f} ms",
        1.5 * empty,
    )
    if on_rp2:
        for name in ("division", "practice", "cards", "all_play"):
            still = f"longest still, {box[f'resume_{name}_still_ms']:.0f} ms"
            turns = box[f"resume_{name}_turns"]
            row(f"Resuming {name}, {turns} turns", box[f"resume_{name}_ms"], " ms", still, 3000)
        long = f"{box['resume_long_all_play_turns']} turns in {box['resume_long_all_play_ms']:,.0f} ms"
        row("Longest still, resuming a long game", box["resume_long_all_play_still_ms"], " ms", long, 1000)
    row("Turns held unsynced", box["turns_held"], "", "", 10_000, at_least=True)


def lesson_rows():
    found = simulated.lesson_figures()
    heading("A modelled lesson")
    for game, what, goal in (
        ("practice", "Practice", 15),
        ("all-play", "keyed All-Play, as recommended", 10),
    ):
        counts = [count for count, _ in found[game]]
        row(
            f"New divisions a child, {what}",
            mean(counts),
            "",
            f"fewest, {min(counts):.1f}",
            goal,
            at_least=True,
        )
    ends = [(ended_s or math.inf) / 60 for _, ended_s in found["all-play"]]
    row("That All-Play ends, at the latest", max(ends), " min", f"mean, {mean(ends):.1f}", 20)
    ends = [ended_s / 60 for _, ended_s in found["quiz"]]
    row("A Quiz for four at one box, at the longest", max(ends), " min", f"mean, {mean(ends):.1f}", 20)
    print(
        "| New divisions a child, Division by default | "
        f"{mean(each for each, _ in found['division']):.1f} | | | |"
    )
    for step in range(1, 6):
        verdict = "met" if 0.7 <= found[step] <= 0.85 else "missed"
        print(f"| First tries right, secure to step {step} | {found[step]:.1%} | | 70% to 85% | {verdict} |")


def judgement_rows(pupils=2000):
    heading("The report's judgement")
    for mistake in judgement.HABITS:
        one, two = judgement.habit_named(mistake, pupils)
        row(
            f"`{mistake}`, named after 30 questions",
            100 * two,
            "%",
            f"after 15, {one:.0%}",
            90,
            at_least=True,
        )
    for what, chances, figure, goal in (
        ("Fallen, and named", (0.9, 0.5), "named", 90),
        ("Risen, and named", (0.4, 0.95), "named", 5),
        ("Steady, and named or said to have changed", (0.9, 0.9), "either", 5),
    ):
        found = judgement.judged(*chances, pupils)
        beside = f"said to have changed, {found['changed']:.1%}; given a habit, {found['habit']:.1%}"
        row(what, 100 * found[figure], "%", beside, goal, at_least=goal > 50)
    row("Fallen, and given a false habit", 100 * judgement.judged(0.9, 0.5, pupils)["habit"], "%", "", 3)
    listed, both = judgement.two_habits(pupils)
    row("Two habits, and named", 100 * listed, "%", f"with both habits, {both:.1%}", 90, at_least=True)
    for way in choosing.WAYS:
        found = judgement.described(way, pupils)
        beside = f"not described, {found[None]:.1%}"
        row(f"`{way}`, rightly described after 72 moves", 100 * found[way], "%", beside, 90, at_least=True)
    for moves in (24, 72):
        found = judgement.described(choosing.BEST, pupils, moves)
        wrongly = found[choosing.GUESSES] + found[choosing.HABIT]
        row(f"`best`, called `guesses` or `habit` after {moves} moves", 100 * wrongly, "%", "", 5)
    for mistake in judgement.HABITS:
        found = judgement.after_mending(mistake, pupils)
        beside = f"listed as mended, {found['mended']:.1%}"
        row(f"`{mistake}` has stopped, and still named", 100 * found["named"], "%", beside, 10)


def level_rows(pupils=1000):
    for kind in levels.KINDS:
        found = levels.figures(kind, pupils)
        heading(f"Levels, of pupils of the kind {kind}")
        for what, figure, goal in (
            ("Within one step, after a Quiz", "quiz", 90),
            ("The same, after 36 Practice questions", "practice", 97),
            ("Grown by two steps, and called improved", "grown", 85),
            ("Steady, and called improved or slipped", "steady", 5),
            ("The same, with no Quiz", "steady, no quiz", 5),
            ("Steady, and given a false habit", "false habit", 3),
            ("Three steps below the expected one, and behind", "behind", 90),
            ("At the expected step, and behind", "not behind", 1),
        ):
            row(what, 100 * found[figure], "%", "", goal, at_least=goal > 50)
        row("Gain in the mark from the easiest moves", found["easiest"], " points", "", 12)


def release_1_4_rows():
    heading("Against release 1.4")
    for job, (now, then) in against_1_4.figures().items():
        row(job.capitalize(), now, " ms", f"1.4, {then:,.0f} ms", 1.2 * then)


def laptop_rows():
    found = simulated.laptop_figures()
    heading("With a virtual box")
    row("Presses in a Division turn", found["buttons"], "", "", 14)
    row("The same, with a keypad", found["keypad"], "", "", 9)
    row("Presses and detents, on a MacroPad", found["macropad"], "", "goal: the keypad's", found["keypad"])
    row("The whole `dicebox sync` of 2,000 turns", found["whole_sync_ms"] / 1000, " s", "", 3)
    heading("The laptop")
    for job, sizes in classroom.figures().items():
        name, year, more = (
            "Report" if job == "report" else f"Export to .{job}",
            sizes["year"],
            sizes["ten_times"],
        )
        row(f"{name}, 90,000 turns", year["seconds"], " s", "", 1 if job == "report" else 5)
        row(
            "Ten times the data: time", more["seconds"] / year["seconds"], "×", f"{more['seconds']:.1f} s", 11
        )
        memory = f"{more['peak_mb']:.0f} MB, from {year['peak_mb']:.0f}"
        row("Ten times the data: memory", more["peak_mb"] / year["peak_mb"], "×", memory, 11)


def store_rows():
    found = store.figures()
    heading("The store")
    print(f"| Syncing {store.TRAY} nearly full boxes at once | {found['tray_ms'] / 1000:.0f} s | | | |")
    for what, name, beside, base, times in (
        ("A sync with nothing new, with 58,000 turns", "idle_large", "with 1,000", "idle_small", 1.2),
        ("Restoring a year, with its class renumbered", "restore_renumbering", "plain", "restore_plain", 2),
        ("Restoring 1,200 copies of one box", "restore_1200", "120", "restore_120", 12),
        ("Taking in their 1,200 hand-ins", "take_in_1200", "120", "take_in_120", 12),
        ("Storing one more roll after 10,000", "long_run", "after 100", "short_run", 2),
        ("The Sessions page, with ten years' games", "page_ten_years", "with one", "page_year", 3),
    ):
        usual = found[f"{base}_ms"]
        row(what, found[f"{name}_ms"], " ms", f"{beside}, {usual:,.1f} ms", times * usual)
    found = hand_ins.figures()
    cables = found["cables_ms"]
    beside = f"30 such boxes, {cables:,.0f} ms"
    row("Taking in 30 hand-ins of a lesson each", found["files_ms"], " ms", beside, cables)


def one_file_rows():
    found = one_file.figures()
    heading("The one file")
    row("Size", found["megabytes"], " MB", "", 15)
    row("Something to read", found["paint"], " s", "", 1)
    row("Ready to use", found["ready"], " s", f"a bare Pyodide, {found['bare']:.1f} s", 1.5 * found["bare"])
    row(
        "A year's report",
        found["report"],
        " s",
        f"the desktop, {found['desktop']:.2f} s",
        5 * found["desktop"],
    )
    heading("The pupils' page")
    row("Size", found["pupils_megabytes"], " MB", "", 9)
    row("Ready to roll", found["pupils"], " s", "goal: a bare Pyodide's start", found["bare"])


if __name__ == "__main__":
    if names := sys.argv[1:]:
        found = images.find(names)
        with ProcessPoolExecutor() as pool:  # the emulator's time does not depend on the computer's load
            for image, figures in zip(found, pool.map(emulated.figures, found), strict=True):
                box_rows(figures, image.board, on_rp2=True)
    else:
        box_rows(simulated.figures(), boards.load(boards.DEFAULT), on_rp2=False)
    for rows in (
        lesson_rows,
        judgement_rows,
        level_rows,
        laptop_rows,
        release_1_4_rows,
        store_rows,
        one_file_rows,
    ):
        rows()
