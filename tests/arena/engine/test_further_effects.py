"""The effects that only designers' fighters use."""

import pytest

from tests.arena.dungeon.helpers import RULES as DUNGEON_RULES
from tests.arena.dungeon.helpers import Scene
from tests.arena.helpers import RULES, Bout, codes
from witless.arena import IllegalMoveError, Match, make_bot, play_duel
from witless.arena.commentary import tell
from witless.arena.engine import moves
from witless.arena.replay import Replay

STATUSES = {
    "statuses__slowed": {"name": "Slowed", "turns": 2, "move": -2},
    "statuses__knitting": {"name": "Knitting", "turns": 2, "regenerate": 4},
}


def cast(at=((2, 2), (6, 2)), wounds=50, hand="", **effects):
    """Seat 0 uses an action with these effects on seat 1."""
    spell = {"name": "Spell", "when": "action", "reach": 9, **effects}
    bout = Bout({"pair": "spell"}, {"armor": "leather"}, at=at, abilities__spell=spell, **STATUSES)
    bout.figures[0].wounds = wounds
    bout.deal(0, "7H 7D")
    bout.deal(1, hand)
    bout.play(moves.ABILITY, combo="pair", cards="7H 7D", target=1)
    return bout


@pytest.mark.parametrize(
    ("start", "squares", "end"), [((6, 2), 2, (4, 2)), ((6, 3), 9, (3, 3)), ((3, 3), 2, (3, 3))]
)
def test_a_pull_never_passes_the_puller(start, squares, end):
    assert cast(at=((2, 2), start), pull=squares).xy(1) == end


def test_a_slowed_fighter_has_less_move_until_it_wears_off():
    bout, reach = cast(inflicts="slowed"), []
    for _ in range(3):
        reach.append(max(bout.board.xy[square][0] for square in bout.duel.view(1).routes()) - 6)
        bout.wait()
        bout.wait()
    assert reach == [1, 1, 3]


def test_regeneration_comes_each_turn_and_stops_at_full_wounds():
    bout, wounds = cast(wounds=94, gains="knitting"), []
    for _ in range(2):
        bout.wait()
        wounds.append(bout.figures[0].wounds)
        bout.wait()
    assert wounds == [98, 100]


def test_a_drain_gives_back_what_got_through_the_armor():
    assert [figure.wounds for figure in cast(damage=9, drain=True).figures] == [58, 92]


def test_a_cost_is_paid_but_never_with_the_last_wound():
    assert cast(damage=9, cost=5, wounds=6).figures[0].wounds == 1
    with pytest.raises(IllegalMoveError, match="too few Wounds"):
        cast(damage=9, cost=5, wounds=5)


def test_a_forced_discard_takes_the_highest_cards():
    bout = cast(discard=2, hand="AH KS QC QH 3D")
    assert tuple(bout.figures[1].discards) == codes("KS QH")
    assert len(bout.state.hands[1]) == 5
    assert (
        tell(bout.last("effect"), bout.duel.match)
        == "Dummy 2 discards its 2 highest cards and draws again (K♠ Q♥)."
    )


def test_a_hazard_hurts_whoever_ends_a_turn_on_it_and_the_bot_steps_off():
    bout = cast(hazard=6)
    assert make_bot("heuristic").choose(bout.duel.view(1)).square not in (
        moves.NOWHERE,
        bout.figures[1].square,
    )
    bout.wait()
    bout.wait()
    bout.deal(1, "2H")
    bout.play(moves.MOVE, "2H", to=(7, 2))
    assert bout.figures[1].wounds == 94


@pytest.mark.parametrize("bot", ["heuristic", "counter"])
@pytest.mark.parametrize(
    "effects",
    [
        {"pull": 4},
        {"inflicts": "slowed"},
        {"gains": "knitting"},
        {"damage": 6, "drain": True},
        {"damage": 25, "cost": 9},
        {"discard": 2},
        {"hazard": 8},
    ],
    ids=lambda effects: [*effects][-1],
)
def test_the_bots_use_each_legally_and_the_duel_replays(bot, effects):
    changes = {f"arena.{key.replace('__', '.')}": value for key, value in STATUSES.items()}
    changes["arena.abilities.spell"] = {
        "name": "Spell",
        "when": "action",
        "quick": True,
        "reach": 9,
        **effects,
    }
    match = Match(RULES.changed(changes | {"arena.fighters.knight.pair": "spell"}), ["knight", "ranger"])
    duels = (play_duel(match, seed, bot) for seed in range(4))
    used = next(duel for duel in duels if any(event.ability == "spell" for event in duel.events))
    replay = Replay.of(used, [bot] * 2)
    assert Replay.from_text(replay.to_text()).events == replay.events


def test_a_hazard_left_by_dungeon_gear_wounds():
    caltrops = {"name": "Caltrops", "gold": 1, "use": {"hazard": 3, "reach": 2}}
    scene = Scene("a.b", rules=DUNGEON_RULES.changed({"arena.dungeon.treasures.caltrops": caltrops}))
    scene.give(0, "caltrops")
    scene.play("use", combo="caltrops", target=1)
    before = scene.figures[1].wounds
    scene.wait()
    scene.wait()
    assert scene.figures[1].wounds == before - 3
