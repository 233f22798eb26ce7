"""A tracked fight as a JSON file.

A save holds states and the words of its log, never moves to play again, and it carries its rules.
So it opens as it was left, whatever a later release does to the defaults or to the dice.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from witless.errors import WitlessError
from witless.files import check_size, parse_json
from witless.files.records import reading, typed, whole
from witless.limits import MAX_BYTES, MAX_SAVE_BYTES
from witless.minion.dice import SIDES, Die, Roll, roll_dice
from witless.minion.fights.evenings import MAX_SCENES, PlannedScene
from witless.minion.fights.odds.encounter import MAX_SEED
from witless.minion.fights.roster.model import Fighter, Roster
from witless.minion.fights.tracker.history import MAX_UNDO, Entry, History, Snapshot
from witless.minion.fights.tracker.snapshots import Cache, read_faces, read_throws, restore
from witless.minion.invented.faces import NO_FACE_RULES, FaceRules
from witless.minion.result import AttackStep
from witless.rules import Rules, rules_from_data

KIND = "witless-minion-fight"
FORMAT = 3


@dataclass(eq=False, repr=False)
class Saved:
    """All that a save holds. A tracker's dice come from the `seed` and the number of `rngs_used`.

    `crew` is the players' side, and is empty if nobody has said. `real_dice` says whether the table rolls
    them, and `plan` lists the scenes from the first. Undo leaves those three alone.
    """

    rules: Rules
    seed: int
    rngs_used: int = 0
    history: History = field(default_factory=History)
    crew: str = ""
    real_dice: bool = False
    plan: tuple[PlannedScene, ...] = ()


def write_save(saved: Saved) -> str:
    """Return the file's text. To keep its history small, the oldest steps lose their dice and their undo."""
    history = saved.history
    head = {
        "format": FORMAT,
        "kind": KIND,
        "rules": {"minion": saved.rules.game_data("minion")},
        "seed": saved.seed,
        "throws": saved.rngs_used,
        "crew": saved.crew,
        "real_dice": saved.real_dice,
        "plan": [scene.to_data() for scene in saved.plan],
    }
    depth = max(len(history.entries), len(history.states))
    while True:
        steps, blocks = _history_data(history, depth)
        text = _json(steps)
        if len(text.encode()) <= MAX_BYTES or not depth:
            break
        depth //= 2
    # The two objects are joined as text, so that the history is serialized only once.
    text = f"{_json(head | {'stat_blocks': [each.to_data() for each in blocks]})[:-1]},{text[1:]}"
    check_size(len(text.encode()), "This fight", MAX_SAVE_BYTES)
    return text


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _history_data(history: History, depth: int) -> tuple[dict[str, Any], list[Fighter]]:
    """Return `depth` steps of undo and redo with the log, and the stat blocks that the states index."""
    blocks: list[Fighter] = []
    indexes: dict[int, int] = {}

    def index(block: Fighter) -> int:
        if id(block) not in indexes:
            indexes[id(block)] = len(blocks)
            blocks.append(block)
        return indexes[id(block)]

    first = max(0, history.at - depth)
    states = history.states[first : history.at + depth + 1]
    changes = (_changes(old, new) for old, new in zip([{}, *states], states, strict=False))
    first_with_dice = len(history.entries) - depth
    return {
        "at": history.at - first,
        "states": [_map_stat_blocks(each, index) for each in changes],
        "log": [_entry_data(entry, n >= first_with_dice) for n, entry in enumerate(history.entries)],
    }, blocks


def _map_stat_blocks(changes: Snapshot, convert: Callable[[Any], Any]) -> Snapshot:
    """Return the changes with `convert` applied to each stat block in them."""
    converted = {key: convert(value) if key.startswith("stats ") else value for key, value in changes.items()}
    if "offstage" in changes:
        converted["offstage"] = [[convert(stats), data] for stats, data in typed(changes["offstage"], list)]
    return converted


def read_save(text: str, name: str) -> Saved:
    """Read a save, and check every state in it."""
    data = parse_json(text, name, FORMAT, MAX_SAVE_BYTES)
    if data.get("kind") != KIND:
        raise WitlessError(f"{name} is not a saved fight.")
    with reading(name, "fight"):
        for upgrade in (_from_format_1, _from_format_2)[int(float(data.get("format", 1))) - 1 :]:
            data = upgrade(data)
        rules = rules_from_data({"minion": data["rules"]["minion"]})
        blocks = [Fighter(**each) for each in typed(data["stat_blocks"], list)]
        history = History(entries=list(map(_entry, typed(data["log"], list))))
        whole(len(typed(data["states"], list)), 1, MAX_UNDO + 1)
        state: Snapshot = {}
        cache: Cache = {}
        for changes in data["states"]:
            state = state | _map_stat_blocks(typed(changes, dict), lambda index: blocks[whole(index)])
            history.states.append(state)
            restore(state, rules, cache)
            typed(state["step"], str)
            whole(state["logged"], 1, len(history.entries))
        history.at = whole(data["at"], 0, len(history.states) - 1)
        whole(len(typed(data["plan"], list)), 0, MAX_SCENES)
        return Saved(
            rules,
            whole(data["seed"], 0, MAX_SEED),
            whole(data["throws"]),
            history,
            typed(data["crew"], str),
            typed(data["real_dice"], bool),
            tuple(PlannedScene.from_data(typed(scene, dict)) for scene in data["plan"]),
        )


def _from_format_2(data: dict[str, Any]) -> dict[str, Any]:
    """Convert format 2, which repeated each stat block and had one throw for each die, to format 3."""
    indexes: dict[str, int] = {}
    states = [
        _map_stat_blocks(typed(changes, dict), lambda block: indexes.setdefault(_json(block), len(indexes)))
        for changes in typed(data["states"], list)
    ]
    for changes in states:
        if roll := changes.get("roll"):
            before = {roll["subject"]: roll["before"]} | {name: was for name, was, _ in roll["others"]}
            changes["roll"] = roll | {
                "before": before,
                "others": [[name, attack] for name, _, attack in roll["others"]],
                "throws": {
                    name: [[face] for face in pool] for name, pool in typed(roll["faces"], dict).items()
                },
                "drama_won": {},
            }
    return data | {"states": states, "stat_blocks": list(map(json.loads, indexes))}


def _from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    """Convert format 1 to format 2.

    Format 1 knew no abilities, conditions, area attacks or opposed tests. Its effects stay labels.
    """
    states = [dict(typed(changes, dict)) for changes in typed(data["states"], list)]
    states[0]["offstage"], real_dice = [], False
    for number, changes in enumerate(states):
        for key in changes:
            if key.startswith("fighter "):
                changes[key] = {"abilities": [], "conditions": {}, **changes[key]}
        if roll := changes.get("roll"):
            real_dice = roll["typed"] if number <= data["at"] else real_dice
            blank = {"others": [], "in_play": [], "needs": 1, "opponent": "", "opposing_dice": None}
            changes["roll"] = blank | roll | {"before": {"conditions": {}, **roll["before"]}}
            if roll["attack"]:
                # Its defense pool has already lost any dice for heavy armor, which a Dodge would lose again.
                changes["roll"]["attack"] = {"defense_kind": "parry", **roll["attack"]}
    rows = (Fighter(**states[0][f"stats {n}"] | {"count": 1}) for n in range(states[0]["fighters"]))
    return data | {"states": states, "crew": Roster(rows).players or "", "real_dice": real_dice, "plan": []}


def _changes(old: Snapshot, new: Snapshot) -> Snapshot:
    """Return what differs in `new`. Stat blocks are compared by identity, since `==` ignores their notes."""
    return {
        key: value
        for key, value in sorted(new.items())
        if key not in old or (value is not old[key] and (isinstance(value, Fighter) or value != old[key]))
    }


def _entry_data(entry: Entry, with_dice: bool) -> list[Any]:
    steps = [
        [title, reason, *(_roll_data(roll) if roll else ())]
        for title, reason, roll in (entry.steps if with_dice else ())
    ]
    return [entry.scene, entry.round, entry.text, steps]


def _roll_data(roll: Roll) -> list[Any]:
    if roll.rules == NO_FACE_RULES:
        return [roll.faces, roll.success_on, roll.ten_scores]
    return [roll.throws, roll.success_on, roll.ten_scores, roll.rules]


def _entry(data: list[Any]) -> Entry:
    scene, number, text, steps = data
    return Entry(whole(scene, 1), whole(number, 1), typed(text, str), tuple(map(_step, typed(steps, list))))


def _step(data: list[Any]) -> AttackStep:
    title, reason, *dice = typed(data, list)
    return AttackStep(typed(title, str), typed(reason, str), _roll(*dice) if dice else None)


def _roll(dice: object, success_on: object, ten_scores: object, rules: Any = None) -> Roll:
    die = Die(whole(success_on, 1, SIDES), whole(ten_scores, 1, SIDES))
    if rules is None:
        return Roll(read_faces(dice), *die)
    reroll, explode, cancel, limit, (first, second, third) = rules
    names = typed((first, second, third), tuple[str, ...])
    faces = FaceRules(read_faces(reroll), read_faces(explode), read_faces(cancel), whole(limit, 1), names)
    throws = read_throws(dice)
    return roll_dice("logged", len(throws), die._replace(rules=faces), None, throws)
