"""Writes moves and answers as a class writes them: `17 ÷ 5 = 3 R 2`, or `17 : 5 = 3 Rest 2`."""

SIGNS = {"obelus": "÷", "colon": ":", "slash": "/"}


def move(word: str, settings: dict[str, str]) -> str:
    if "x" in word:
        return "(" + word.replace("x", ")×") if "+" in word else word.replace("x", "×")
    return word.replace("/", SIGNS[settings["sign"]])


def answer(word: str, settings: dict[str, str]) -> str:
    point = "," if settings["decimal"] == "comma" else "."
    return word.replace("R", " " + settings["remainder"] + " ").replace("+", " ").replace(".", point)


def equation(move_word: str, answer_word: str, settings: dict[str, str]) -> str:
    return move(move_word, settings) + " = " + answer(answer_word, settings)
