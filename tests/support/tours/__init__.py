"""A tour of every screen, by buttons."""

from tests.support.tours import dividing, other_games, practising, the_box

TOURS = {
    "Home and quick roll": the_box.start_up,
    "Choosing a language": the_box.language,
    "A full box": the_box.full_box,
    "Division": dividing.division,
    "Why a move was not best": dividing.better_moves,
    "Hints": dividing.hints,
    "Working": dividing.working,
    "Practice": practising.practice,
    "The first and last steps of Practice": practising.steps,
    "Celebrations": practising.celebrations,
    "The Quiz": practising.quiz,
    "House rules": dividing.house_rules,
    "Four dice, and forms of answer": dividing.forms_and_four_dice,
    "All-Play": dividing.all_play,
    "Eight players to 9999": dividing.eight_players_to_9999,
    "Ties": dividing.ties,
    "Damult Dice, against the box": other_games.against_the_box,
    "A box that knows its classes": the_box.classes,
    "Card Dice with real cards": other_games.card_dice,
    "Card Dice, dealt by the box": other_games.the_box_deals,
    "For teachers": the_box.teachers,
    "Where a MacroPad differs": the_box.macropad,
}
