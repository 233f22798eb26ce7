import pytest

from tests.arena.helpers import RULES, Bout
from witless.arena import IllegalMoveError
from witless.arena.engine import statuses

STATUSES = RULES.arena.statuses
IRON = {"armor__iron": {"name": "Iron", "value": 2}}


def inflict(bout, status, mine="", theirs=""):
    bout.deal(0, "", mine)
    bout.deal(1, "", theirs)
    statuses.inflict(bout.state, *bout.figures[:2], status)


@pytest.mark.parametrize("status_id", STATUSES)
def test_each_status_changes_its_bearers_attack_and_damage(status_id):
    status, bout = STATUSES[status_id], Bout()
    statuses.gain(bout.state, bout.figures[0], bout.figures[0], status_id)
    assert bout.attack("KH", "2S") == 5 + (11 + status.attack - 2) + status.damage


@pytest.mark.parametrize("status_id", STATUSES)
def test_each_status_changes_its_bearers_defense_and_armor(status_id):
    status, bout = STATUSES[status_id], Bout(b={"armor": "iron"}, **IRON)
    statuses.gain(bout.state, bout.figures[1], bout.figures[1], status_id)
    lost = bout.attack("KH", "2S")
    assert lost == 5 + (11 - 2 - status.defense) - (2 + status.armor) + status.bleed


@pytest.mark.parametrize("status_id", STATUSES)
def test_each_status_bleeds_stuns_or_holds_for_its_turns_and_then_ends(status_id):
    status, bout = STATUSES[status_id], Bout(at=((0, 0), (9, 0)))
    bearer = bout.figures[1]
    statuses.gain(bout.state, bearer, bearer, status_id)
    acted, held = [], []
    while bout.duel.round <= status.turns + 1:
        if bout.duel.waiting == 1:
            acted.append(bout.duel.round)
            held.append(bearer.held)
        bout.wait()
    assert bearer.wounds == 100 - status.bleed * status.turns
    assert len(acted) == 1 + status.turns * (not status.stuns)
    assert sum(held) == status.turns * status.holds
    assert (bout.statuses(1), bearer.attack, bearer.defense, bearer.damage, bearer.armor) == ([], 0, 0, 0, 0)


@pytest.mark.parametrize(("physique", "stunned"), [(1, True), (2, False)])
def test_a_physique_check_resists_a_stun(physique, stunned):
    bout = Bout(b={"physique": physique}, check_number=11)
    inflict(bout, "stunned", theirs="9H")
    bout.wait()
    assert bout.duel.waiting == (0 if stunned else 1)


@pytest.mark.parametrize(("physique", "held"), [(1, False), (2, True)])
def test_a_grapple_is_a_physique_contest(physique, held):
    bout = Bout({"physique": physique})
    inflict(bout, "grappled", "7H", "8H")
    assert bout.figures[1].held is held


@pytest.mark.parametrize(("pull", "held"), [("KH", False), ("2H", True)])
def test_the_grappled_contest_again_each_turn_and_cannot_leave_until_they_win(pull, held):
    bout = Bout()
    inflict(bout, "grappled", "9H 3D 7D", f"3H {pull}")
    bout.wait()
    assert bout.figures[1].held is held
    if held:
        with pytest.raises(IllegalMoveError, match="held"):
            bout.play("withdraw")


def test_a_grapple_needs_the_two_side_by_side():
    far = Bout(at=((0, 0), (2, 0)))
    inflict(far, "grappled", "KH", "2H")
    assert far.statuses(1) == []
    bout = Bout()
    inflict(bout, "grappled", "KH KD", "2H 2D")
    bout.play("withdraw")
    bout.play("move", "2S", (0, 0))
    assert bout.statuses(1) == []


def test_gaining_a_status_again_renews_it_without_doubling():
    bout = Bout()
    for _ in range(2):
        inflict(bout, "blinded")
    assert (bout.statuses(1), bout.figures[1].attack) == (["blinded"], STATUSES["blinded"].attack)


def test_bleeding_can_end_a_duel():
    bout = Bout(b={"wounds": 1})
    inflict(bout, "bleeding")
    bout.wait()
    assert bout.duel.winners == (0,)
