from dataclasses import replace
from functools import cache

import pytest

from witless.arena import Match, play_duel
from witless.arena.commentary import TELLERS, beats, outcome, reason, tell
from witless.arena.engine.events import Event, Standing
from witless.arena.first_release import first_release_rules

RULES = first_release_rules().changed({"arena.defend_action": True, "arena.ace_critical": True})
MATCH = Match(RULES, ["knight", "ranger"])
SCENE = tuple(
    Standing(square=(0, seat), wounds=30 - 33 * seat, hand=5, deck=40, discards=7) for seat in (0, 1)
)


@cache
def brawls():
    fighters = list(RULES.arena.fighters)
    rules = RULES.changed({"arena.winded_after": 3, "arena.abilities.arcane-dart.discard": 1})
    rules = rules.changed(
        {
            "arena.statuses.dazed": {"name": "Dazed", "turns": 1, "extra_cards": -1},
            "arena.actions.sap": {"name": "Sap", "card": "ace", "inflicts": "dazed", "reach": 9},
            "arena.triggers.rally": {"name": "Rally", "on": "was-hit", "times": 1, "heal": 1},
        }
    )
    return [play_duel(Match(rules, (fighters * 2)[seed : seed + 4]), seed, "random") for seed in range(6)]


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        (
            {"kind": "move", "seat": 0, "detail": "move", "cards": ("2♣",), "path": ((0, 0), (1, 2))},
            "Knight discards 2♣ and moves to b3.",
        ),
        (
            {"kind": "clash", "seat": 0, "target": 1, "cards": ("9♠", "9♥"), "total": 11, "against": 11},
            "Knight's 9♠ makes 11, Ranger's 9♥ makes 11: a tie, and a black attack misses.",
        ),
        (
            {"kind": "clash", "seat": 0, "target": 1, "cards": ("A♠", "K♥"), "total": 15, "against": 12}
            | {"parts": (("card", 13),), "against_parts": (("card", 11),), "success": True, "amount": 3},
            "Knight's A♠, worth 13 against a Face card, makes 15, Ranger's K♥ makes 12: a hit by 3.",
        ),
        (
            {"kind": "damage", "seat": 1, "target": 0, "cards": ("7♦",), "amount": 6, "detail": "hit"}
            | {"parts": (("card", 7), ("armor", -1))},
            "Knight pulls 7♦ for damage. Ranger loses 6 Wounds (7 card − 1 armor); 0 left.",
        ),
        (
            {"kind": "test", "seat": 0, "detail": "check", "status": "stunned", "cards": ("3♦",)}
            | {"total": 5, "against": 11},
            "Knight pulls 3♦ to avoid being Stunned, makes 5 against 11 needed, and fails.",
        ),
    ],
)
def test_an_event_is_told_with_its_cards_and_its_sums(fields, sentence):
    assert tell(Event(round=1, scene=SCENE, **fields), MATCH) == sentence


def test_every_kind_of_event_is_told_without_its_private_part():
    kinds = set()
    for duel in brawls():
        for event in duel.events:
            sentence = tell(event, duel.match)
            assert sentence == tell(replace(event, private=None), duel.match)
            assert sentence[0].isupper() and sentence[-1] in ".!" and "  " not in sentence
            kinds.add(event.kind)
    assert kinds == set(TELLERS)


def test_a_beat_holds_one_decision_and_beats_lose_no_event():
    for duel in brawls():
        grouped = beats(duel.events)
        assert [event for beat in grouped for event in beat] == list(duel.events)
        for beat in grouped:
            choosers = [event.private.chooser for event in beat if event.private.chooser is not None]
            assert choosers == ([reason(beat)[0]] if reason(beat) else [])


def test_the_outcome_names_a_winning_team_or_a_draw():
    assert outcome((0, 1), 9, MATCH) == "Knight and Ranger win in round 9."
    assert outcome((), 60, MATCH) == "The duel is a draw after 60 rounds."
