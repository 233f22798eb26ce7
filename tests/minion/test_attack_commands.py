import json
from dataclasses import fields
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from witless import load_rules
from witless.cli.main import main
from witless.minion import Attack, attack_odds, roll_attack

RIFLE = "--dice 6 --weapon heavy-ranged --armor half-light"


@pytest.fixture
def witless(monkeypatch, capsys):
    def run(line, *more):
        monkeypatch.setattr("sys.argv", ["witless", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


def test_every_field_of_an_attack_is_a_flag(witless):
    attack = Attack(
        dice=9,
        defense=7,
        defense_kind="dodge",
        force_field=1,
        weapon="light-melee",
        armor="full-heavy",
        target_rank=4,
        target_gambits=1,
        attacker_rank=3,
        earlier_defenses=2,
        attacker_on_last_wound=True,
        target_on_last_wound=True,
        successes_shift=1,
        attack_number_shift=-1,
        defense_number_shift=2,
        damage_dice_shift=-2,
        wound_number_shift=-1,
        attack_dice_shift=2,
        defense_dice_shift=-1,
        abilities=("brawler", "strong-swing"),
        target_abilities=("acrobat",),
        conditions=("blinded",),
        target_conditions=("entangled",),
        for_damage=True,
        round=2,
        attacker_wounds_left=1,
        target_wounds_left=0,
    )
    values = {field.name.replace("_", "-"): getattr(attack, field.name) for field in fields(Attack)}
    values = {name: ",".join(each) or "," if type(each) is tuple else each for name, each in values.items()}
    flags = " ".join(f"--{name}" if value is True else f"--{name} {value}" for name, value in values.items())
    printed, odds = json.loads(witless(f"odds {flags} --json")[1]), attack_odds(attack, load_rules())
    assert Fraction(printed["hit"]) == odds.hit
    assert {int(wounds): Fraction(chance) for wounds, chance in printed["wounds"].items()} == odds.wounds


def test_odds_follow_a_rules_file(witless, tmp_path):
    (house := tmp_path / "house.toml").write_text("[minion]\nsuccess_on = 10\n")
    assert "Hits 98.4%" in witless(f"odds {RIFLE} --unaware")[1]
    assert "Hits 46.9%" in witless(f"odds {RIFLE} --unaware --rules", house)[1]


def test_a_seeded_roll_is_the_packages(witless):
    attack = Attack(dice=6, defense=5, weapon="heavy-ranged", armor="half-light")
    result = roll_attack(attack, load_rules(), Random(7))
    printed = json.loads(witless(f"roll {RIFLE} --defense 5 --seed 7 --json")[1])
    assert (printed["hit"], printed["wounds"]) == (result.hit, result.wounds)
    assert printed["faces"] == {name: list(faces) for name, faces in result.faces.items()}


def test_a_roll_takes_real_dice(witless):
    told = witless(f"roll {RIFLE} --unaware --attack-faces 1,2,3,4,5,0 --damage-faces 0,6,1,1,1,1,1,1,1")[1]
    assert "[10] 5 4 3 2 1" in told
    assert "The target takes 3 wounds." in told


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "--unaware"),
        ("--defense 3 --unaware", "either"),
        ("--defense -3", "0 to 200"),
        ("--unaware --target-rank 6", "1 to 5"),
        ("--unaware --weapon rifle", "Unknown weapon"),
    ],
)
def test_bad_input_exits_with_one_line(witless, flags, message):
    code, out, error = witless(f"odds {RIFLE} {flags}")
    assert (code, out, error.count("\n")) == (2, "", 1)
    assert message in error


@pytest.mark.parametrize(
    ("flags", "hits", "dice"),
    [
        ("--weapon heavy-ranged", "96.1%", 2),
        ("--weapon heavy-ranged --defense-kind parry", "72.5%", 5),
        ("--weapon light-melee", "72.5%", 5),
        ("--weapon light-melee --defense-kind dodge", "96.1%", 2),
    ],
)
def test_heavy_armor_takes_dice_off_a_dodge(witless, tmp_path, flags, hits, dice):
    rules = tmp_path / "house.toml"
    rules.write_text("minion.heavy_armor_agility_penalty = 3")
    attack = f"--dice 6 --defense 5 --armor full-heavy {flags} --rules"
    assert f"Hits {hits}" in witless(f"odds {attack}", rules)[1]
    assert len(json.loads(witless(f"roll --json {attack}", rules)[1])["faces"]["defense"]) == dice


def test_both_commands_name_the_invented_rules_that_apply(witless):
    rules = Path(__file__).parent / "invented" / "ten-rules.toml"
    attack = f"--dice 2 --defense 1 --weapon light-ranged --armor jacket --round 2 --rules {rules}"
    attack += " --abilities Marksman --circumstances on-fire"
    names = [each["name"] for each in json.loads(witless(f"odds {attack} --json")[1])["invented_rules"]]
    assert names == ["Exploding 10s", "Ones Cancel", "Steady Aim", "On fire"]
    printed = " ".join(witless(f"roll {attack} --attack-faces 10,1,1,1,8,4 --defense-faces 6")[1].split())
    assert "[10] 1>[8] 1>(1) +4" in printed
    assert "7+ (6, +1 for On fire)" in printed


@pytest.mark.parametrize("command", ["odds", "roll", "odds --json"])
def test_a_ticked_circumstance_that_does_not_apply_is_pointed_out(witless, tmp_path, command):
    (rules := tmp_path / "rules.toml").write_text(
        '[minion.modifiers.high-ground]\nname = "High Ground"\nticked = true\n'
        'when = ["weapon.ranged"]\nchange = "attack_dice"\nby = 2'
    )
    line = f"{command} --dice 4 --defense 2 --armor jacket --circumstances high-ground"
    assert "High Ground is ticked, but" in witless(line, "--rules", rules, "--weapon", "light-melee")[2]
    assert "High Ground" not in witless(line, "--rules", rules, "--weapon", "light-ranged")[2]
