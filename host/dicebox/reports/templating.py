"""Sets up Jinja in the same way for the teacher's page and for a report that is saved as a file."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from dicebox.common.text import counted
from dicebox.reports import choosing, formatting, mastery, steps, teaching, tomorrow, translating
from dicebox.reports.evidence import MIN_ANSWERS
from shared_rules import games, notation, setting_table

FOLDER = Path(__file__).parent  # holds the templates and style sheets that both use
GAMES = {game.name: game.title for game in games.GAMES}
DICE = {value: on_page for value, _, on_page in setting_table.BY_NAME["dice"].choices}


def register_filters(environment: Environment) -> None:
    environment.undefined = StrictUndefined
    environment.trim_blocks = environment.lstrip_blocks = True
    translating.install(environment)
    environment.globals.update(
        GAMES=GAMES,
        DICE=DICE,
        STEPS=steps.STEPS,
        WAYS=choosing.WAYS,
        teaching=teaching,
        tomorrow=tomorrow,
        mastery=mastery,
        MIN_ANSWERS=MIN_ANSWERS,
    )
    environment.filters.update(
        counted=counted,
        step_of=lambda division: steps.step_of(division.dividend, division.divisor),
        listed=formatting.listed,
        day=formatting.day,
        day_in_year=formatting.day_in_year,
        moment=formatting.moment,
        on_day=formatting.on_day,
        move=formatting.move,
        answer=notation.answer,
        solution=formatting.solution,
        form_asked=formatting.form_asked,
        worked=formatting.worked,
        played=formatting.played,
        period=formatting.period,
        dated=formatting.dated,
        cards_played=formatting.cards_played,
        has_numerals=formatting.has_numerals,
    )
