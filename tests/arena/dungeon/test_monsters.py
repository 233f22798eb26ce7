import pytest

from tests.arena.dungeon.helpers import RULES, Scene, code
from witless.arena.dungeon import event_intents, intents, monster_cases
from witless.arena.dungeon.describe import monster_text
from witless.arena.engine.hints import answer_hints


def outcome(rows, omen="7♠", **options):
    """The first monster's target, the square where it ends, and its act."""
    match, (plan, *_) = monster_cases(RULES, rows.split(), omen, **options)
    return plan.target is not None and match.names[plan.target], match.board.label(plan.path[-1]), plan.act


@pytest.mark.parametrize(
    ("rows", "options", "expected"),
    [
        pytest.param("B...a", {}, (False, "a1", "wait"), id="beyond its senses"),
        pytest.param("B...a", {"wounded": True}, ("A", "d1", "attack"), id="wounded, it sees farther"),
        pytest.param("B+a", {}, (False, "a1", "wait"), id="a door hides"),
        pytest.param("a..B.b", {}, ("B", "e1", "attack"), id="the nearest"),
        pytest.param("a.B.b", {"wounds": {"b": 5}}, ("B", "d1", "attack"), id="then the fewest Wounds"),
        pytest.param("b.B.a", {}, ("A", "d1", "attack"), id="then turn order"),
        pytest.param("a..B.b", {"omen": "7♦", "loads": {"a": 1}}, ("A", "b1", "attack"), id="greed"),
        pytest.param(
            "a..Bb", {"omen": "7♦", "loads": {"a": 1}}, ("B", "d1", "attack"), id="engaged, it stays"
        ),
        pytest.param("B.a", {"omen": "7♥"}, ("A", "a1", "wait"), id="it lurks"),
        pytest.param("Ba", {"omen": "7♥"}, ("A", "a1", "attack"), id="lurking, it still strikes"),
        pytest.param("B..a", {"omen": "7♣"}, ("A", "b1", "trick"), id="only as near as its trick needs"),
        pytest.param("... B.a ...", {}, ("A", "b1", "attack"), id="the top row"),
        pytest.param(".B. ... .a.", {}, ("A", "a2", "attack"), id="then the leftmost"),
        pytest.param("B.^a", {}, ("A", "b1", "move"), id="it shuns a trap"),
        pytest.param("B>.a", {}, ("A", "a1", "wait"), id="and an exit"),
        pytest.param("B.~a ....", {}, ("A", "c2", "attack"), id="round a pit"),
        pytest.param(
            "B..a ##b#", {"omen": "7♦", "loads": {"a": 1}}, ("A", "b1", "move"), id="stopped by another"
        ),
    ],
)
def test_the_procedure_gives_one_answer(rows, options, expected):
    assert outcome(rows, **options) == expected


def test_the_reason_names_what_decided_each_step():
    _, (plan,) = monster_cases(RULES, ["a.B.d"], "9♠", wounds={"d": 5})
    assert plan.steps == (
        "It notices A and D.",
        "It picks D, who is as near and has fewer Wounds.",
        "It takes 1 step to d1, the fewest to get in reach.",
        "It attacks with 9♠.",
    )


def test_monsters_do_what_they_showed_in_reading_order():
    scene = Scene("..B.", "a...", "..B.", omen="2♠")
    shown = intents(scene.game.view(0))
    scene.wait()
    assert event_intents(scene.game.events[-4], scene.match) == shown
    scene.play("answer", "K♠")
    assert [scene.figures[plan.seat].square for plan in shown] == [plan.path[-1] for plan in shown] == [1, 5]


def test_a_monster_attacks_with_the_omen_and_the_hints_know_it():
    scene = Scene("aB", omen="9♥")
    scene.wait()
    scene.state.hands[0][1:3] = code("10♠"), code("J♠")
    hints = answer_hints(scene.game.view(0))
    assert (hints[code("10♠")].hit, hints[code("J♠")].hit) == (1, 0)
    scene.stack(None, "4♣")
    scene.play("answer", "8♠")
    assert scene.figures[0].wounds == 20 - (4 + 2)


def test_a_trick_needs_no_clash_and_can_spill_treasure():
    scene = Scene("a.B", omen="2♣")
    scene.give(0, "ruby")
    scene.wait()
    assert (scene.figures[0].wounds, scene.state.loot) == (11, {1: ["ruby"]})


def test_a_slain_monster_pays_its_bounty_and_blocks_nothing():
    scene = Scene("aB.")
    scene.hit(1, "8♠")
    assert (scene.table.purses[0].bounty, scene.reachable()) == (2, {"a1", "b1", "c1"})


def test_a_card_speaks_of_the_monster_and_folds_piercing_into_the_damage():
    def trick(**effects):
        changed = RULES.changed({"arena.dungeon.monsters.brute.trick": effects})
        return monster_text(changed.arena.dungeon.monsters["brute"], changed)[1]

    assert trick(pierce=4, reach=1, heal=2, gains="raging") == (
        "Spit: Its target, if next to it, takes 9 damage less armor (ignoring 4 of it). "
        "It regains 2 Wounds and becomes Raging."
    )
