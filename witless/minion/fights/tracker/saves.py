"""A tracked fight as a JSON file.

A save holds states and the words of its log, never moves to play again, and it carries its rules.
So it opens as it was left, whatever a later release does to the defaults or to the dice.
"""

import json
from typing import Any, NamedTuple

from witless.errors import WitlessError
from witless.files import check_size, parse_json
from witless.files.records import reading, typed, whole
from witless.limits import MAX_BYTES
from witless.minion.dice import SIDES, Roll
from witless.minion.fights.evenings import MAX_SCENES, PlannedScene
from witless.minion.fights.odds.questions import minion_side
from witless.minion.fights.odds.sampled.trials import MAX_SEED
from witless.minion.fights.roster.model import Fighter, Roster
from witless.minion.fights.tracker.history import MAX_UNDO, Entry, History, Snapshot
from witless.minion.fights.tracker.snapshots import read_faces, restore
from witless.minion.result import AttackStep
from witless.rules import Rules, rules_from_data

KIND = "witless-minion-fight"
FORMAT = 2


class Saved(NamedTuple):
    """All that a tracker is. Its dice come from the `seed` and the number of `throws` made."""

    rules: Rules
    seed: int
    throws: int
    history: History
    crew: str
    real_dice: bool
    plan: tuple[PlannedScene, ...]


def write_save(saved: Saved) -> str:
    """The file's text. Near the size limit, the oldest steps lose their dice and their undo."""
    history = saved.history
    head = {
        "format": FORMAT,
        "kind": KIND,
        "rules": {"minion": saved.rules.to_data()["minion"]},
        "seed": saved.seed,
        "throws": saved.throws,
        "crew": saved.crew,
        "real_dice": saved.real_dice,
        "plan": [scene.to_data() for scene in saved.plan],
    }
    depth = max(len(history.entries), len(history.states))
    while True:
        first = max(0, history.at - depth)
        states = history.states[first : history.at + depth + 1]
        plain = len(history.entries) - depth
        data = head | {
            "at": history.at - first,
            "states": [_changes(old, new) for old, new in zip([{}, *states], states, strict=False)],
            "log": [_entry_data(entry, number >= plain) for number, entry in enumerate(history.entries)],
        }
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        if len(text.encode()) <= MAX_BYTES:
            return text
        if not depth:
            check_size(len(text.encode()), "This fight's log")
        depth //= 2


def read_save(text: str, name: str) -> Saved:
    data = parse_json(text, name, FORMAT)
    if data.get("kind") != KIND:
        raise WitlessError(f"{name} is not a saved fight.")
    with reading(name, "fight"):
        if float(data.get("format", 1)) == 1:
            data = _from_format_1(data)
        rules = rules_from_data({"minion": data["rules"]["minion"]})
        history = History(entries=[_entry(entry) for entry in typed(data["log"], list)])
        whole(len(typed(data["states"], list)), 1, MAX_UNDO + 1)
        state: Snapshot = {}
        for changes in data["states"]:
            state = state | typed(changes, dict)
            restore(state, rules)
            typed(state["step"], str)
            whole(state["logged"], 1, len(history.entries))
            history.states.append(state)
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


def _from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    """Format 1 knew no abilities, conditions, area attacks or opposed tests. Its effects stay labels."""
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
    return data | {"states": states, "crew": minion_side(Roster(rows)), "real_dice": real_dice, "plan": []}


def _changes(old: Snapshot, new: Snapshot) -> Snapshot:
    return {key: new[key] for key in sorted(new) if key not in old or old[key] != new[key]}


def _entry_data(entry: Entry, with_dice: bool) -> list[Any]:
    steps = [
        [title, reason, *((roll.faces, roll.success_on, roll.ten_scores) if roll else ())]
        for title, reason, roll in (entry.steps if with_dice else ())
    ]
    return [entry.scene, entry.round, entry.text, steps]


def _entry(data: list[Any]) -> Entry:
    scene, number, text, steps = data
    return Entry(whole(scene, 1), whole(number, 1), typed(text, str), tuple(map(_step, typed(steps, list))))


def _step(data: list[Any]) -> AttackStep:
    title, reason, *dice = typed(data, list)
    roll = None
    if dice:
        faces, success_on, ten_scores = dice
        roll = Roll(read_faces(faces), whole(success_on, 1, SIDES), whole(ten_scores, 1, SIDES))
    return AttackStep(typed(title, str), typed(reason, str), roll)
