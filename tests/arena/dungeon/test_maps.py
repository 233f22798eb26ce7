import json

import pytest

from tests.commands import witless
from witless import WitlessError, load_rules
from witless.arena.dungeon import (
    DungeonMatch,
    dungeon_faults,
    dungeon_toml,
    generate,
    play_delve,
    read_dungeon,
    tell,
)
from witless.rules import parse_rules

RULES = load_rules()


def test_the_ready_dungeons_are_sound_and_use_every_monster():
    own = RULES.arena.dungeon
    assert [dungeon_faults(each) for each in own.dungeons.values()] == [[], [], []]
    assert set(own.letters()) <= {mark for each in own.dungeons.values() for mark in "".join(each.rows)}


@pytest.mark.parametrize(("width", "height"), [(9, 9), (13, 13), (10, 17), (24, 12), (50, 50)])
def test_every_generated_dungeon_can_be_finished(width, height):
    dungeons = [generate(RULES, seed, width, height) for seed in range(1 + 1000 // (width * height))]
    assert [dungeon_faults(each) for each in dungeons] == [[]] * len(dungeons)
    assert len({each.rows for each in dungeons}) == len(dungeons)
    assert parse_rules(dungeon_toml("Zoë's", dungeons[0])).arena.dungeon.dungeons["zoë-s"] == dungeons[0]


@pytest.mark.parametrize(
    ("rows", "torch", "found"),
    [
        ("a$>#$", 9, ["The treasure at e1 cannot be reached from any entrance."]),
        (
            "a$>~b!",
            9,
            [
                f"The {what} cannot be reached from entrance {whom}."
                for what, whom in (("treasure at b1", "b"), ("exit at c1", "b"), ("prize at f1", "a"))
            ],
        ),
        ("a$>#b", 9, ["Entrance b is shut in: no treasure or exit can be reached from it."]),
        ("a$+^*>", 9, []),
        (
            "a$+^*>",
            3,
            ["From entrance a the nearest exit is 4 turns away, and the torch lasts 3 rounds at most."],
        ),
        ("ac$>", 9, ["There is an entrance c but no b. They are taken in order from a."]),
        (
            "...",
            9,
            [
                "There is no entrance. Mark one with a.",
                "There is no exit. Mark one with >.",
                "There is no treasure. Mark some with $.",
            ],
        ),
    ],
)
def test_what_spoils_a_dungeon_is_named(rows, torch, found):
    dungeon = read_dungeon(RULES, name="Mine", rows=[rows], torch=torch, goal=0)
    assert [finding.message for finding in dungeon_faults(dungeon)] == found


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["a.", ".", ".."], "row 2 has 1 square, not 2"),
        (["a.", "e"], "'e' is not a kind of square"),
        (["a?"], "not a kind of square"),
        (["aa"], "only once"),
        (["aZ"], "No monster has the letter 'Z'"),
    ],
)
def test_a_badly_drawn_map_is_refused(rows, message):
    with pytest.raises(WitlessError, match=message):
        read_dungeon(RULES, name="Mine", rows=rows)


def test_a_designer_adds_a_monster_a_trap_treasure_and_a_dungeon_with_no_code():
    text = """
        [arena.dungeon]
        traps.bell = { name = "Bell", stat = "will" }
        treasures.harp = { name = "Harp", gold = 30, copies = 0 }
        dungeons.well.name = "Well"
        dungeons.well.rows = ["a^.M!>"]
        dungeons.well.prize = "harp"
        dungeons.well.traps = ["bell", "bell", "bell", "bell"]
        [arena.dungeon.monsters.mimic]
        name = "Mimic"
        letter = "M"
        physique = 0
        skill = 0
        agility = 0
        will = 0
        move = 1
        wounds = 3
        senses = 1
        bounty = 1
        weapon = { name = "Lid", kind = "melee" }
        trick = { name = "Snap", damage = 1, reach = 1 }
    """
    match = DungeonMatch(parse_rules(text), ["knight"], "well")
    told = " ".join(tell(event, match) for event in play_delve(match, 1).events)
    assert all(words in told for words in ("Bell!", "Mimic is slain", "picks up the Harp", "Knight wins"))
    with pytest.raises(WitlessError, match="letter: already stands for goblin"):
        parse_rules(text.replace('"M"', '"G"').replace("M!", "!"))


def test_a_book_may_still_declare_a_section_called_dungeon():
    rules = parse_rules(
        '[dungeon]\ntitle = "Mine"\n[dungeon.depth]\n'
        'value = 3\nlow = 1\nhigh = 9\nmark = "addition"\nreason = "Why."'
    )
    assert rules.dungeon.depth == 3


def test_check_names_walled_off_treasure_and_starts(tmp_path):
    path = tmp_path / "maps.toml"
    path.write_text(
        '[arena.maps.split]\nname = "Split"\nrows = ["1#2"]\n'
        '[arena.maps.moat]\nname = "Moat"\nrows = ["1~2"]\n'
        '[arena.dungeon.dungeons.mine]\nname = "Mine"\nrows = ["a>#$"]\n'
    )
    result = witless("check", path)
    assert result.returncode == 2
    assert "line 3: arena.maps.split.rows: The starting squares 1 and 2 are walled apart" in result.stderr
    assert (
        "line 6: arena.maps.moat.rows: The starting squares 1 and 2 have no way between them on foot"
        in result.stderr
    )
    assert "line 9: arena.dungeon.dungeons.mine.rows: The treasure at d1 cannot be reached" in result.stderr
    listed = json.loads(witless("dungeons", "--rules", path, "--json").stdout)["dungeons"]
    assert [(each["id"], len(each["faults"])) for each in listed] == [
        ("barrow", 0),
        ("chasm", 0),
        ("furnace", 0),
        ("mine", 1),
    ]


@pytest.mark.parametrize(("goal", "findings"), [(21, 0), (22, 1)])
def test_a_goal_above_two_rubies_the_idol_and_a_goblins_bounty_cannot_be_won_alone(goal, findings):
    found = dungeon_faults(read_dungeon(RULES, name="Mine", rows=["a$$!G>"], goal=goal))
    assert [(each.solo_only, "21 at most" in each.message) for each in found] == [(True, True)] * findings
