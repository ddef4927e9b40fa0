"""Formats moves and answers for people, in the class's notation: `17÷5 = 3 R 2`, or `17:5 = 3 Rest 2`."""

SIGNS = {"obelus": "÷", "colon": ":", "slash": "/"}


def move(word: str, settings: dict[str, str]) -> str:
    """`56/2` becomes 56÷2, and `2+5x6` becomes (2+5)×6."""
    if "x" in word:
        return "(" + word.replace("x", ")×") if "+" in word else word.replace("x", "×")
    return word.replace("/", SIGNS[settings["sign"]])


def answer(word: str, settings: dict[str, str]) -> str:
    """`4R1` becomes 4 R 1, and `4+1/6` becomes 4 1/6."""
    point = "," if settings["decimal"] == "comma" else "."
    return word.replace("R", " " + settings["remainder"] + " ").replace("+", " ").replace(".", point)


def equation(move_word: str, answer_word: str, settings: dict[str, str]) -> str:
    return move(move_word, settings) + " = " + answer(answer_word, settings)
