"""The dialogs in which a player enters an answer: a whole number, or with a remainder, fraction or decimal.

Each returns the answer as the log writes it (`28`, `4R1`, `4+1/6` or `4.17`), or None for BACK.
With `may_pass`, the player can pass instead, which gives NOTHING.
"""

from box.ui import dialogs
from box.ui.number_entry import Field, NumberEntry
from shared_rules import match, notation
from shared_rules.games import division
from shared_rules.i18n import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui
    from shared_rules.match import Move


def ask(ui: "Ui", title: str, move: "Move", options: dict[str, str], may_pass: bool = False) -> "str | None":
    """Asks in the form that the settings name. If they leave it to the pupil, it first asks which form."""
    problem = notation.move(move.word, options) + " ="
    if not isinstance(move, division.Division):
        maximum = 10 ** max(2, len(move.solution())) - 1
        entered = NumberEntry("whole", problem, [Field(_("answer"), maximum)], move.word).ask(ui, title)
        return str(int(entered[0])) if entered else None
    if options["form"] != "choose":
        return ask_in_form(ui, title, move, options["form"], options, may_pass=may_pass)
    forms = (
        ("remainder", _("With a remainder")),
        ("fraction", _("With a fraction")),
        ("decimal", _("As a decimal")),
    )
    while form := dialogs.menu(ui, "form", problem + " ?", forms, subject=move.word):
        if word := ask_in_form(ui, title, move, form, options, may_pass=may_pass):
            return word
    return None


def quotient_field(move: division.Division) -> Field:
    """LEFT and RIGHT can enter any likely wrong quotient, but no extra digit after the right one."""
    # Translators: the heading of a quotient, and also what OK does. Up to 9 letters.
    return Field(_("answer"), min(9999, 3 * move.dividend // move.divisor + 2))


def ask_in_form(
    ui: "Ui",
    title: str,
    move: division.Division,
    form: str,
    options: dict[str, str],
    to_copy: str = "",
    may_pass: bool = False,
) -> "str | None":
    """`to_copy`, if given, is the right answer.

    It is shown instead of the division, for the child to copy.
    """
    fields = [quotient_field(move)]
    if form == "remainder":
        fields.append(Field(_("left over"), 9, 2, "R", options["remainder"], N_("none left")))
    elif form == "decimal":
        fields.append(Field(_("decimals"), 999, 3, ".", notation.answer(".", options), N_("none")))
    else:
        # Translators: the parts of a fraction. "and" comes before it, as in 4 and 1/6.
        fields += [Field(_("top"), 9, 2, "+", _("and"), N_("none")), Field(_("bottom"), 9, 2, "/", "/")]
    if to_copy:
        entry = NumberEntry(form, notation.answer(to_copy, options), fields, "=" + to_copy)
    else:
        entry = NumberEntry(form, notation.move(move.word, options) + " =", fields, move.word)
    follows_dividend = ui.view.screen.id in ("place", "form")
    while entered := entry.ask(ui, title, may_pass):
        if not entered[0]:
            return match.NOTHING
        word, rest = str(int(entered[0])), entered[1]
        if follows_dividend and word[0] == str(move.divisor) and int(word) > move.dividend:
            # The child keyed in all the dice, so the divisor became the answer's first digit.
            entry.clear()
            text = _("I have the %(divisor)d already.\nKey in only the answer.")
            dialogs.refuse(ui, word, text % {"divisor": move.divisor})
            continue
        if not rest:
            return word
        if form == "decimal":
            return word + "." + rest
        if form == "remainder":
            return f"{word}R{int(rest)}" if int(rest) else word
        top, bottom = int(rest), int(entered[2])
        if top < bottom:
            return f"{word}+{top}/{bottom}" if top else word
        text = _("Make the top smaller than the bottom.") if bottom else _("The bottom cannot be 0.")
        ui.show_and_wait(
            dialogs.message("mend-fraction", title, _("Not marked"), text, (("OK", N_("change it")),))
        )
    return None
