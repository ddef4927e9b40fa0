"""Pupils and shortcuts for the tests in which a class list changes."""

from dicebox.classroom import classes, roster
from dicebox.sheets import class_list

OLD, NEW = ["Ana Ash", "Ben Birch", "Cy Cedar"], ["Dee Dale", "Eli Elm", "Fay Fir"]


def save(db, text, new_year=None, **who):
    answers = roster.Answers(new_year, {int(row[1:]): said for row, said in who.items()})
    return roster.save(db, class_list.read(text), "4A", None, answers)


def listed(db, name="4A"):
    return [pupil.name for pupil in classes.pupils(db, classes.find(db, name))]


STAYING = "Ana Ash\nBen Birch\n"
