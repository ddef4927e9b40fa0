"""Every setting of the box: its allowed values, and its text on the box and on the teacher's page.

The defaults must never change, because a game's start record lists only the settings that differ from them.
Every value is one ASCII word.
"""

# The groups of settings.
EVERY = "Every game"
DIVISION = "Division games"
ALL_PLAY = "All-Play"
CARDS = "Card Dice"
WRITING = "How it is written"
HARDWARE = "The box itself"  # these never change a score, so records leave them out


class Setting:
    """One setting.

    group     the heading that it appears under, on the box and on the page
    label     its text in the box's menu. If this is empty, the menu leaves it out
    question  its label on the page
    choices   each is (value, text on the box, text on the page). The first is the default
    numbers   for a setting that is a number instead: the lowest and the highest
    default   for a setting without choices. It may be a word, such as `usual`
    offered   the numbers that the box lists, followed by "other". If this is empty, it lists them all
    hint      shown on the box above the number
    house_rule_but_in  marks it as a house rule, and names the games to which it does not apply. A game that
              uses a house rule gets records.LATER_FORMAT, because release 1.0 would ignore the rule
    """

    def __init__(
        self,
        name: str,
        group: str,
        label: str,
        question: str,
        *choices: tuple[str, str, str],
        numbers: "tuple[int, int] | None" = None,
        default: str = "",
        offered: tuple[str, ...] = (),
        hint: str = "",
        house_rule_but_in: "tuple[str, ...] | None" = None,
    ) -> None:
        self.name = name
        self.group = group
        self.label = label
        self.question = question
        self.choices = choices
        self.numbers = numbers
        self.default = default or choices[0][0]
        self.offered = offered
        self.hint = hint
        self.house_rule_but_in = house_rule_but_in


SETTINGS = (
    Setting(
        "class",
        EVERY,
        "Class number",
        "Class number",
        numbers=(1, 99),
        default="1",
        hint="As shown on the laptop",
    ),
    Setting(
        "divides",
        EVERY,
        "Who divides",
        "Who divides",
        ("coached", "pupil, 2 tries", "The pupil, with a second try"),
        ("strict", "pupil, 1 try", "The pupil, one try"),
        ("off", "the box", "The box"),
    ),
    Setting(
        "roller",
        EVERY,
        "Who rolls",
        "Who rolls",
        ("box", "the box", "The box"),
        ("players", "real dice", "The players, with real dice"),
        house_rule_but_in=("practice",),
    ),
    Setting(
        "dice",
        DIVISION,
        "Dice",
        "Dice",
        ("3d6", "3, six-sided", "Three six-sided dice"),
        ("4d6", "4, six-sided", "Four six-sided dice"),
        ("3d10", "3, ten-sided", "Three ten-sided dice"),
        ("4d10", "4, ten-sided", "Four ten-sided dice"),
    ),
    Setting(
        "ones",
        DIVISION,
        "Dividing by 1",
        "Dividing by 1",
        ("yes", "allowed", "Allowed"),
        ("no", "not allowed", "Not allowed"),
        house_rule_but_in=("damult", "card-dice", "card-deal", "practice"),
    ),
    Setting(
        "form",
        DIVISION,
        "Answers",
        "Answers are given as",
        ("remainder", "remainder", "A remainder: 4 R 1"),
        ("fraction", "fraction", "A fraction: 4 1/6"),
        ("decimal", "decimal", "A decimal: 4.17"),
        ("choose", "pupil picks", "The pupil chooses"),
    ),
    Setting(
        "rounds",
        DIVISION,
        "Rounds",
        "Rounds (empty to play to the target)",
        numbers=(1, 20),
        default="off",
        hint="Off: play to the goal",
        house_rule_but_in=("quick", "card-dice", "card-deal"),
    ),
    Setting(
        "target",
        DIVISION,
        "Goal",
        "Points to win (empty for the usual)",
        numbers=(50, 9999),
        default="usual",
        offered=("150", "200", "400"),
        hint="Usual: 200 (4 dice: 2000)",
    ),
    Setting(
        "ending",
        DIVISION,
        "Ending",
        "When someone reaches the target",
        ("round", "finish the round", "Finish the round"),
        ("at-once", "stop at once", "Stop at once"),
    ),
    Setting(
        "timer",
        ALL_PLAY,
        "Timer",
        "Timer, in seconds",
        ("off", "off", "No timer"),
        ("30", "30 s", "30"),
        ("60", "60 s", "60"),
        ("90", "90 s", "90"),
        ("120", "120 s", "120"),
    ),
    Setting(
        "faces",
        CARDS,
        "J, Q, K are",
        "Jack, queen and king are worth",
        ("777", "7, 7, 7", "7 each"),
        ("678", "6, 7, 8", "6, 7 and 8"),
    ),
    # One digit for each rank, from ace to king: how many such cards the deck has.
    Setting("deck", CARDS, "Deck", "How many of each card the deck has", default="4444444444444"),
    Setting(
        "sign",
        WRITING,
        "Divide sign",
        "Division sign",
        ("obelus", "17 ÷ 5", "17 ÷ 5"),
        ("colon", "17 : 5", "17 : 5"),
        ("slash", "17 / 5", "17 / 5"),
    ),
    Setting(
        "remainder",
        WRITING,
        "Remainder",
        "Remainder",
        ("R", "3 R 2", "3 R 2"),
        ("r", "3 r 2", "3 r 2"),
        ("Rest", "3 Rest 2", "3 Rest 2"),
        ("reste", "3 reste 2", "3 reste 2"),
    ),
    Setting(
        "decimal", WRITING, "Decimal mark", "Decimal mark", ("point", "3.4", "3.4"), ("comma", "3,4", "3,4")
    ),
    Setting(
        "shake",
        HARDWARE,
        "Shake to roll",
        "Shake to roll",
        ("normal", "normal", "A normal shake"),
        ("gentle", "gentle", "A gentle shake"),
        ("hard", "hard", "A hard shake"),
        ("off", "off", "Off"),
    ),
    Setting("sound", HARDWARE, "Sound", "Sound", ("off", "off", "Off"), ("on", "on", "On")),
    Setting(
        "display",
        HARDWARE,
        "Screen",
        "Display",
        ("ssd1306", "SSD1306", "SSD1306 (usual)"),
        ("sh1106", "SH1106", "SH1106 (most 1.3 inch)"),
    ),
    # On the box, this is chosen on the same screen as the display.
    Setting(
        "picture",
        HARDWARE,
        "",
        "Picture",
        ("upright", "upright", "Upright"),
        ("turned", "turned", "Turned upside down"),
    ),
)

# Options that the players choose as a game begins. They go in its start record, but are not saved settings.
ASKED = {"level": ("easy", "hard"), "entry": ("keyed", "compared")}

RECOMMENDED = {"ones": "no", "rounds": "12"}  # the settings that we suggest for a lesson

BY_NAME = {setting.name: setting for setting in SETTINGS}
