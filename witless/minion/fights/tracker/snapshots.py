"""A fight as plain data, and back. Reading checks every value, since it may come from a damaged file."""

from dataclasses import asdict
from typing import Any, get_args

from witless.errors import WitlessError
from witless.limits import MAX_DICE, MAX_FIGHTERS
from witless.minion.attack import Attack
from witless.minion.dice import SIDES, Faces, MissingRollError
from witless.minion.fights.engine import Combatant, Fight, Status, fresh
from witless.minion.fights.roster.model import Fighter, same_side
from witless.minion.fights.tracker.history import Snapshot
from witless.minion.fights.tracker.rolls import TEST, Condition, OpenRoll, RollKind, settle
from witless.minion.initiative import Initiative
from witless.minion.ranks import rank_benefits
from witless.minion.result import DRAMA_USES, ROLLS
from witless.records import one_of, typed, whole
from witless.rules import Rules
from witless.rules.minion import MAX_DRAMA


def read_faces(value: object) -> Faces:
    return tuple(whole(face, 1, SIDES) for face in typed(value, list))


def snapshot(fight: Fight, scene: int, roll: OpenRoll | None) -> Snapshot:
    """Each fighter has a key of their own, so that a save need hold only what a step changed."""
    state: Snapshot = {
        "scene": scene,
        "round": fight.round,
        "turn": fight.turn,
        "actions_used": fight.actions_used,
        "test_due": fight.test_due,
        "initiative": [[place.name, place.bonus, list(place.faces)] for place in fight.initiative],
        "roll": _roll_data(roll) if roll else None,
        "fighters": len(fight.fighters),
    }
    for index, fighter in enumerate(fight.fighters):
        state[f"stats {index}"] = fighter.stats.to_data()
        state[f"fighter {index}"] = {
            **{
                name: getattr(fighter, name)
                for name in ("name", "side", "group", "gambits", "drama", "defenses")
            },
            **_condition_data(Condition.of(fighter)),
        }
    return state


def restore(state: Snapshot, rules: Rules) -> tuple[Fight, int, OpenRoll | None]:
    """The fight, its scene and its latest roll."""
    count = whole(state["fighters"], 2, MAX_FIGHTERS)
    fight = Fight(
        rules, [_combatant(state[f"stats {n}"], state[f"fighter {n}"], rules) for n in range(count)]
    )
    initiative = [
        Initiative(typed(name, str), whole(bonus), read_faces(faces))
        for name, bonus, faces in state["initiative"]
    ]
    if (
        len({fighter.name for fighter in fight.fighters}) < count
        or sorted({fighter.group for fighter in fight.fighters}) != sorted(place.name for place in initiative)
        or not all(place.faces for place in initiative)
    ):
        raise WitlessError("The initiative order does not match the fighters.")
    fight.seat(initiative)
    fight.round, fight.turn = whole(state["round"], 1), whole(state["turn"], 0, count - 1)
    fight.actions_used, fight.test_due = whole(state["actions_used"]), typed(state["test_due"], bool)
    return fight, whole(state["scene"], 1), None if state["roll"] is None else _roll(state["roll"], fight)


def missing_dice(roll: OpenRoll | None, fight: Fight) -> MissingRollError | None:
    """The dice that a roll still waits for, found by settling it on a stand-in for its subject."""
    if roll is None:
        return None
    subject = fight.named(roll.subject)
    stand_in = fresh(subject.stats, fight.rules, subject.name)
    try:
        settle(roll, Fight(fight.rules, [stand_in], order=[stand_in]))
    except MissingRollError as missing:
        return missing
    return None


def _condition_data(condition: Condition) -> dict[str, Any]:
    return condition._asdict() | {"effects": list(condition.effects)}


def _texts(value: object) -> tuple[str, ...]:
    return tuple(typed(text, str) for text in typed(value, list))


def _condition(data: dict[str, Any]) -> Condition:
    status = one_of(data["status"], get_args(Status))
    return Condition(whole(data["damage"]), whole(data["rested"]), status, _texts(data["effects"]))


def _combatant(stats: dict[str, Any], data: dict[str, Any], rules: Rules) -> Combatant:
    block = Fighter(**stats)
    if block.weapon not in rules.minion.weapons or block.armor not in rules.minion.armor:
        raise WitlessError(f"The gear of {block.name} is not in the saved rules.")
    if same_side(block.side, [typed(data["side"], str)]) != data["side"]:
        raise WitlessError(f"{block.name} is on two sides at once.")
    return Combatant(
        name=typed(data["name"], str),
        side=data["side"],
        group=typed(data["group"], str),
        stats=block,
        benefits=rank_benefits(block.rank, data["gambits"], rules),
        gambits=data["gambits"],
        drama=whole(data["drama"], 0, MAX_DRAMA),
        defenses=whole(data["defenses"]),
        **_condition(data)._asdict(),
    )


def _roll_data(roll: OpenRoll) -> dict[str, Any]:
    return asdict(roll) | {
        "before": _condition_data(roll.before),
        "effects": list(roll.effects),
        "faces": {name: list(faces) for name, faces in roll.faces.items()},
    }


def _roll(data: dict[str, Any], fight: Fight) -> OpenRoll:
    attacking = one_of(data["kind"], get_args(RollKind)) == "attack"
    names: tuple[str, ...] = ROLLS if attacking else (TEST,)
    roll = OpenRoll(
        kind=data["kind"],
        subject=fight.named(data["subject"]).name,
        before=_condition(data["before"]),
        actor=fight.named(data["actor"]).name if attacking else "",
        opening=typed(data["opening"], str),
        # A save that names no kind of defense has the armor's penalty taken off its pool already.
        attack=Attack(**{"defense_kind": "parry", **data["attack"]}) if attacking else None,
        effects=_texts(data["effects"]),
        dice=whole(data["dice"], 0, MAX_DICE),
        typed=typed(data["typed"], bool),
        faces={one_of(name, names): read_faces(faces) for name, faces in typed(data["faces"], dict).items()},
        drama={
            one_of(name, names): one_of(use, DRAMA_USES) for name, use in typed(data["drama"], dict).items()
        },
    )
    missing_dice(roll, fight)
    return roll
