"""Hints and reasons. No hint gives the answer away."""

HINTS = {
    "remainder-as-decimal": "What is left over does not just go after the point.\nShare it out too!",
    "remainder-left-out": "Good start! Multiply back.\nIs anything left over?",
    "remainder-too-big": "You have enough left over to make another group.",
    "counted-up": "Find a multiple that fits inside the big number.\nWhat is left after it?",
    "swapped": "First say how many times it goes in. Then say what is left over.",
    "missing-zero": "Check every place: hundreds, tens and ones.\nIs one of them empty?",
    "quotient-off-by-one": "Very close! Multiply back to see how many times it really goes in.",
    "wrong-remainder": "The first part is right.\nMultiply back, then take away to see what is left.",
    "other": "Multiply your answer back.\nDoes it make the big number?",
}

ILLEGAL = {
    "zero-divisor": "That leaves 0, and you cannot divide by 0.",
    "one-divisor": "That leaves 1, and we do not divide by 1.",
    "leading-zero": "A number cannot start with 0.",
}
