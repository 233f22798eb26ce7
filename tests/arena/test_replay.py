import json
from pathlib import Path
from random import Random

import pytest

from witless import WitlessError, load_rules
from witless.arena import Match, play_duel
from witless.arena.commentary import tell
from witless.arena.replay import Replay

RULES = load_rules()


def recorded(rules=RULES, fighters=("knight", "ranger"), bot="plain", **options):
    return Replay.of(play_duel(Match(rules, fighters, **options), 3, bot), [bot] * len(fighters))


def short():
    return recorded(RULES.changed({"arena.round_limit": 4}))


def test_a_replay_opens_as_it_was_saved():
    saved = recorded(
        RULES, ("wizard", "rogue", "rogue", "cleric"), "random", map_id="ruins", teams=[0, 1, 0, 1]
    )
    opened = Replay.from_text(saved.to_text())
    assert (opened.events, opened.seed, opened.players) == (saved.events, saved.seed, saved.players)
    assert (opened.match.names, opened.match.teams) == (saved.match.names, (0, 1, 0, 1))
    assert opened.match.map_id == "ruins"
    assert opened.to_text() == saved.to_text()


def test_a_replay_keeps_fighters_and_gear_that_the_rules_no_longer_have():
    old = RULES.changed(
        {
            "arena.fighters.knight.wounds": 7,
            "arena.weapons.pike": {"name": "Pike", "kind": "melee", "damage": 9},
            "arena.fighters.knight.weapons": ["pike"],
        }
    )
    saved = recorded(old, ("knight", "knight"))
    opened = Replay.from_text(saved.to_text())
    assert opened.match.kits[0].wounds == 7
    assert any("with the Pike" in tell(event, opened.match) for event in opened.events)


def test_a_replay_from_the_first_release_still_opens():
    opened = Replay.from_text(Path(__file__).with_name("replay_format_1.json").read_text("utf-8"))
    assert [kit.wounds for kit in opened.match.kits] == [12, 12]
    assert tell(opened.events[-1], opened.match) == "Barbarian wins in round 4."


def test_a_newer_replay_is_refused_and_one_with_no_format_is_read():
    data = json.loads(short().to_text())
    with pytest.raises(WitlessError, match="newer"):
        Replay.from_text(json.dumps(data | {"format": 2}))
    del data["format"]
    assert Replay.from_text(json.dumps(data)).events == short().events


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"kind": "fight"}', "[" * 100_000])
def test_another_kind_of_file_is_refused(text):
    with pytest.raises(WitlessError, match=r"damaged|not a replay"):
        Replay.from_text(text)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data["events"].pop(), "stop before"),
        (lambda data: data.pop("map"), "is missing"),
        (lambda data: data["players"].pop(), "a player for each"),
        (lambda data: data.update(fighters=["knight", "troll"]), "troll"),
        (lambda data: data["rules"]["arena"].update(hand_size=0), "hand_size"),
        (lambda data: data["events"][0].update(seat=2), "Event 1 "),
        (lambda data: data["events"][1].update(cards=["<b>"]), "Event 2 "),
        (lambda data: data["events"][2]["scene"][0].update(square=[99, 0]), "Event 3 "),
        (lambda data: data["events"][2]["scene"][0].update(wounds="many"), "Event 3 "),
        (lambda data: data["events"][2]["scene"][0].update(statuses=[["cursed", 1]]), "Event 3 "),
    ],
)
def test_a_damaged_replay_is_refused_with_the_cause(damage, message):
    data = json.loads(short().to_text())
    damage(data)
    with pytest.raises(WitlessError, match=f"duel.json is damaged.*{message}"):
        Replay.from_text(json.dumps(data), "duel.json")


def test_any_value_gone_wrong_is_refused_or_still_tells():
    text, rng, refused = short().to_text(), Random(1), 0
    for _ in range(70):
        data = json.loads(text)
        event = rng.choice(data["events"])
        event[rng.choice(list(event))] = rng.choice([None, -1, 9, "x", [], [[]], {}, 1.5, True, [{}, 3]])
        try:
            opened = Replay.from_text(json.dumps(data))
        except WitlessError:
            refused += 1
        else:
            assert all(tell(event, opened.match) for event in opened.events)
    assert refused > 35
