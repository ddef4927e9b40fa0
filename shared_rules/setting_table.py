"""Every setting of the box: its allowed values, and its text on the box and on the teacher's page.

The defaults must never change, because a game's start record lists only the settings that differ from them.
Every value is one ASCII word. The box's texts are translated where they are shown.
"""

from shared_rules.i18n import ENGLISH, N_

# The groups of settings.
EVERY = N_("Every game")
DIVISION = N_("Division games")
ALL_PLAY = N_("All-Play")
CARDS = N_("Card Dice")
WRITING = N_("How it is written")
HARDWARE = N_("The box itself")  # these never change a score, so records leave them out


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
    house_rule_but_in  marks it as a house rule, and names the games to which it does not apply.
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
        N_("Class number"),
        "Class number",
        numbers=(1, 99),
        default="1",
        hint=N_("As shown on the laptop"),
    ),
    Setting(
        "divides",
        EVERY,
        # Translators: a setting and its value share a line of 27 letters.
        N_("Who divides"),
        "Who divides",
        ("coached", N_("pupil, 2 tries"), "The pupil, with a second try"),
        ("strict", N_("pupil, 1 try"), "The pupil, one try"),
        ("off", N_("the box"), "The box"),
    ),
    Setting(
        "roller",
        EVERY,
        N_("Who rolls"),
        "Who rolls",
        ("box", N_("the box"), "The box"),
        ("players", N_("real dice"), "The players, with real dice"),
        house_rule_but_in=("practice", "quiz"),
    ),
    Setting(
        "dice",
        DIVISION,
        N_("Dice"),
        "Dice",
        ("3d6", N_("3, six-sided"), "Three six-sided dice"),
        ("4d6", N_("4, six-sided"), "Four six-sided dice"),
        ("3d10", N_("3, ten-sided"), "Three ten-sided dice"),
        ("4d10", N_("4, ten-sided"), "Four ten-sided dice"),
    ),
    Setting(
        "ones",
        DIVISION,
        N_("Dividing by 1"),
        "Dividing by 1",
        ("yes", N_("allowed"), "Allowed"),
        ("no", N_("not allowed"), "Not allowed"),
        house_rule_but_in=("damult", "card-dice", "card-deal", "practice", "quiz"),
    ),
    Setting(
        "form",
        DIVISION,
        N_("Answers"),
        "Answers are given as",
        ("remainder", N_("remainder"), "A remainder: 4 R 1"),
        ("fraction", N_("fraction"), "A fraction: 4 1/6"),
        ("decimal", N_("decimal"), "A decimal: 4.17"),
        ("choose", N_("pupil picks"), "The pupil chooses"),
    ),
    Setting(
        "rounds",
        DIVISION,
        N_("Rounds"),
        "Rounds (empty to play to the target)",
        numbers=(1, 20),
        default="off",
        hint=N_("Off: play to the goal"),
        house_rule_but_in=("quick", "card-dice", "card-deal", "quiz"),
    ),
    Setting(
        "target",
        DIVISION,
        N_("Goal"),
        "Points to win (empty for the usual)",
        numbers=(50, 9999),
        default="usual",
        offered=("150", "200", "400"),
        hint=N_("Usual: 200 (4 dice: 2000)"),
    ),
    Setting(
        "ending",
        DIVISION,
        N_("Ending"),
        "When someone reaches the target",
        ("round", N_("finish the round"), "Finish the round"),
        ("at-once", N_("stop at once"), "Stop at once"),
    ),
    Setting(
        "timer",
        ALL_PLAY,
        N_("Timer"),
        "Timer, in seconds",
        ("off", N_("off"), "No timer"),
        ("30", N_("30 s"), "30"),
        ("60", N_("60 s"), "60"),
        ("90", N_("90 s"), "90"),
        ("120", N_("120 s"), "120"),
    ),
    Setting(
        "faces",
        CARDS,
        N_("J, Q, K are"),
        "Jack, queen and king are worth",
        ("777", "7, 7, 7", "7 each"),
        ("678", "6, 7, 8", "6, 7 and 8"),
    ),
    # One digit for each rank, from ace to king: how many such cards the deck has.
    Setting("deck", CARDS, N_("Deck"), "How many of each card the deck has", default="4444444444444"),
    Setting(
        "sign",
        WRITING,
        N_("Divide sign"),
        "Division sign",
        ("obelus", "17 ÷ 5", "17 ÷ 5"),
        ("colon", "17 : 5", "17 : 5"),
        ("slash", "17 / 5", "17 / 5"),
    ),
    Setting(
        "remainder",
        WRITING,
        N_("Remainder"),
        "Remainder",
        ("R", "3 R 2", "3 R 2"),
        ("r", "3 r 2", "3 r 2"),
        ("Rest", "3 Rest 2", "3 Rest 2"),
        ("reste", "3 reste 2", "3 reste 2"),
        ("resto", "3 resto 2", "3 resto 2"),
        ("residuo", "3 residuo 2", "3 residuo 2"),
    ),
    Setting(
        "decimal",
        WRITING,
        N_("Decimal mark"),
        "Decimal mark",
        ("point", "3.4", "3.4"),
        ("comma", "3,4", "3,4"),
    ),
    Setting(
        "shake",
        HARDWARE,
        N_("Shake to roll"),
        "Shake to roll",
        ("normal", N_("normal"), "A normal shake"),
        ("gentle", N_("gentle"), "A gentle shake"),
        ("hard", N_("hard"), "A hard shake"),
        ("off", N_("off"), "Off"),
    ),
    Setting("sound", HARDWARE, N_("Sound"), "Sound", ("off", N_("off"), "Off"), ("on", N_("on"), "On")),
    Setting(
        "display",
        HARDWARE,
        N_("Screen"),
        "Display",
        ("ssd1306", "SSD1306", "SSD1306 (usual)"),
        ("sh1106", "SH1106", "SH1106 (most 1.3 inch)"),
    ),
    # Its choices are the catalogues in dicebox/common/languages.
    Setting("language", HARDWARE, N_("Language"), "Language", default=ENGLISH),
    # On the box, this is chosen on the same screen as the display.
    Setting(
        "picture",
        HARDWARE,
        "",
        "Picture",
        ("upright", N_("upright"), "Upright"),
        ("turned", N_("turned"), "Turned upside down"),
    ),
)

# Options that the players choose as a game begins. They go in its start record, but are not saved settings.
ASKED = {"level": ("easy", "hard"), "entry": ("keyed", "compared")}

RECOMMENDED = {"ones": "no", "rounds": "12"}  # the settings that we suggest for a lesson

BY_NAME = {setting.name: setting for setting in SETTINGS}
