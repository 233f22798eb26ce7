import pytest

from tests.minion.fights.helpers import fighter
from tests.minion.invented.helpers import invented, only, shot
from witless import WitlessError
from witless.minion import attack_odds, pool_odds, roll_attack
from witless.minion.fights import Roster, encounter_odds
from witless.rules import parse_rules

MODIFIER = '[minion.modifiers.x]\nname = "X"\nchange = "attack_dice"\nby = 1\n'
TRIGGER = '[minion.triggers.x]\nname = "X"\n'


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (MODIFIER + 'when = ["atacker.rank == 1"]', 5, "Did you mean 'attacker.rank'"),
        (MODIFIER + 'when = ["attacker.has.marksmen"]', 5, "attacker.has.marksman"),
        (MODIFIER + 'when = ["weapon > 3"]', 5, "compare it with == or !="),
        (MODIFIER + 'when = ["weapon.ranged >= 1"]', 5, "true or false"),
        (MODIFIER + 'when = ["armor == jaket"]', 5, "Did you mean 'jacket'"),
        (MODIFIER + 'when = ["target.rank > 5"]', 5, "can never apply"),
        (MODIFIER + 'when = ["round == 1", "round >= 2"]', 5, "can never apply"),
        (MODIFIER + 'when = ["weapon == unarmed", "weapon.ranged"]', 5, "no weapon is like that"),
        (MODIFIER + 'when = ["hit.wounds >= 5"]', 5, "not a fact that this rule can read"),
        (MODIFIER.replace("attack_dice", "atack_dice"), 3, "Did you mean 'attack_dice'"),
        (MODIFIER.replace("by = 1", "by = 0"), 4, "changes nothing"),
        ("[minion.dice.atack]\nexplode = [10]", 1, "Did you mean 'attack'"),
        ("[minion.dice.all]\nexplode = [11]", 2, "from 1 to 10"),
        ("[minion.dice.all]\nexplode = [10]\nexplode_limit = 99", 3, "from 1 to 5"),
        ('[minion.dice.all]\nreroll = [1]\nwhen = ["weapon.ranged"]', 3, "only on the rolls of an attack"),
        ('[minion.dice.x]\nrolls = ["attack"]', 1, "does nothing"),
        (TRIGGER + 'on = "hit"', 1, "does nothing"),
        (TRIGGER + 'on = "hits"\nheal = 1', 3, "Did you mean 'hit'"),
        (TRIGGER + 'on = "hit"\ninflicts = "windd"', 4, "Did you mean 'winded'"),
        (TRIGGER + 'on = "turn-start"\ndamage = 1', 4, "use cost"),
    ],
)
def test_a_bad_rule_is_named_by_its_line(text, line, message):
    with pytest.raises(WitlessError, match=message) as refusal:
        parse_rules(text)
    assert f"line {line}" in str(refusal.value)


def test_too_many_rules_are_refused():
    with pytest.raises(WitlessError, match="51 rules, and the limit is 50"):
        invented(modifiers={f"r{n}": {"name": "R", "change": "successes", "by": 1} for n in range(51)})


def test_too_large_an_exploding_pool_is_refused_wherever_it_is_rolled():
    rules = only("all")
    for call in (
        lambda: attack_odds(shot(dice=41), rules),
        lambda: roll_attack(shot(defense=41), rules),
        lambda: pool_odds(41, rules),
        lambda: encounter_odds(Roster([fighter("a", physique=41), fighter("b")]), rules),
    ):
        with pytest.raises(WitlessError, match="could explode to 164 dice, and the limit is 160"):
            call()
    with pytest.raises(WitlessError, match="damage roll could explode"):
        attack_odds(shot(dice=200), invented(dice={"damage": {"explode": [10]}}))


def test_a_circumstance_that_the_rules_lack_is_refused():
    with pytest.raises(WitlessError, match="on-fire"):
        attack_odds(shot(circumstances=["on-fir"]), only("on-fire"))
