"""A game scores the same when played, when resumed by the box, and on the laptop."""

import re
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebox.virtual.demo.habits import Habits
from shared_rules import games, records
from shared_rules import settings as box_settings
from shared_rules.games import card_deal
from tests.support.campaigns import TORTURE
from tests.support.logs import replayed
from tests.support.played_box import MENU_GAMES, PlayedBox

OPTIONS = st.fixed_dictionaries(
    {
        name: st.sampled_from(choices)
        for name, choices in box_settings.CHOICES.items()
        if name not in box_settings.HARDWARE
    }
    | {
        "rounds": st.sampled_from(["off", "off", "1", "3"]),
        "target": st.sampled_from(["50", "150"]),
        "deck": st.sampled_from(["4" * 13, "2222222222222", "1111444000333"]),
    }
)


def final_counts(name, game):
    """What the last screen should show."""
    if name == "card-deal":
        return [len(hand) for hand in game.hands]
    if name == "practice":
        right = sum(place.right_first_time for place in game.places)
        return [right] if right else []
    return [] if name in ("card-dice", "quiz") else game.totals


@pytest.mark.parametrize("game", MENU_GAMES)
@settings(max_examples=100 if TORTURE else 3)
@given(options=OPTIONS, seed=st.integers(0, 10**6), players=st.integers(1, 3))
def test_live_and_replayed_play_agree(micropython, game, options, seed, players):
    """One box is never switched off. Its twin, on the other interpreter, gets the same presses."""
    level = Random(seed).choice(["easy", "hard"]) * (players == 1 and games.listing(game).box_plays)
    with (
        TemporaryDirectory() as folder,
        PlayedBox(Path(folder, "a"), micropython, seed) as box,
        PlayedBox(Path(folder, "b"), None, seed) as twin,
    ):
        groups = [played.group(Habits(slips=0.3, finds_best=0.5), seed) for played in (box, twin)]
        for played in (box, twin):
            played.settings(**options)
            played.start(game, [None] * (1 if level else max(2, players)), level, compared=bool(seed % 2))
        while box.at != "end":
            for group in groups:
                group.step()
            assert box.box.pixels() == twin.box.pixels()
        log = box.log()
        assert log == twin.log()

        played = replayed(log.splitlines(keepends=True))
        shown = re.findall(r"(?:(?:Guest \d|Box)\]? (?:\[|✓ )?|\n(?=\d+ right on))(\d+)", box.screen)
        assert list(map(int, shown)) == final_counts(game, played.game)
        assert (played.unreadable, [turn for turn in played.turns if turn.differs]) == (0, [])

        final_pixels, name = box.box.pixels(), f"data/log1-{box.ask('hello')['id']}/0"
        box.plant({name: log[: log.rindex(b"\n", 0, -1) + 1]})  # as if cut just before the end record
        box.group().play_to_the_end()
        assert (box.box.pixels(), box.log()) == (final_pixels, log)


@given(
    deck=st.text("01234", min_size=13, max_size=13),
    players=st.integers(2, 6),
    random=st.randoms(use_true_random=True),
)
def test_card_dice_never_gains_or_loses_a_card(deck, players, random):
    deck = deck if card_deal.most_players(deck) >= 2 else "4443000000000"
    players = min(players, card_deal.most_players(deck))
    game = records.Start("card-deal", ["g"] * players, {"deck": deck}, 0, None).new_game()
    game.apply(game.shuffle_event(random.randbytes))
    for _ in range(400):
        if game.winners:
            break
        if game.choices:
            choice = random.choice(game.choices)
            event = (
                game.shuffle_event(random.randbytes)
                if game.needs_shuffle(choice)
                else game.choice_event(choice)
            )
        elif game.turn:
            event = game.answer_event(game.moves[0], "-")
        else:
            event = game.roll_event(game.dice_set.roll(random.randbytes))
        game.apply(event)
        assert sorted("".join(game.hands) + game.pile + game.discards) == sorted(card_deal.deck(deck))
        assert game.winners == [seat for seat, hand in enumerate(game.hands) if not hand]
