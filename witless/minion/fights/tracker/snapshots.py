"""A fight as plain data, and back. Reading checks every value, since it may come from a damaged file."""

from dataclasses import fields
from typing import Any, get_args

from witless.errors import WitlessError
from witless.files.records import one_of, typed, whole
from witless.limits import MAX_DICE, MAX_FIGHTERS
from witless.minion.attack import Attack
from witless.minion.dice import SIDES, Faces, Throws
from witless.minion.fights.combatant import Combatant, Status
from witless.minion.fights.engine import Fight
from witless.minion.fights.roster.model import Fighter, same_side
from witless.minion.fights.tracker.history import Snapshot
from witless.minion.fights.tracker.rolls import OpenRoll, PriorState, RollKind, Target, missing_dice
from witless.minion.initiative import Initiative
from witless.minion.ranks import rank_benefits
from witless.minion.result import DRAMA_USES
from witless.minion.schema import MAX_DRAMA
from witless.rules import Rules

# Fighters already checked, by the identity of their stat block and of their data.
Cache = dict[tuple[int, int], Combatant]
_ATTACK_DEFAULTS = {each.name: each.default for each in fields(Attack)}


def read_throws(value: object) -> Throws:
    return tuple(map(read_faces, typed(value, list)))


def read_faces(value: object) -> Faces:
    return tuple(whole(face, 1, SIDES) for face in typed(value, list))


def snapshot(fight: Fight, scene: int, roll: OpenRoll | None) -> Snapshot:
    """Return the fight as plain data, but for its stat blocks, which stay `Fighter` records.

    Each fighter has a key of their own, so that a save need hold only what a step changed.
    """
    state: Snapshot = {
        "scene": scene,
        "round": fight.round,
        "turn": fight.turn,
        "actions_used": fight.actions_used,
        "test_due": fight.test_due,
        "initiative": [[place.name, place.bonus, list(place.faces)] for place in fight.initiative],
        "roll": _roll_data(roll) if roll else None,
        "fighters": len(fight.fighters),
        "offstage": [[each.stats, _fighter_data(each)] for each in fight.offstage],
    }
    for index, fighter in enumerate(fight.fighters):
        state[f"stats {index}"] = fighter.stats
        state[f"fighter {index}"] = _fighter_data(fighter)
    return state


def restore(state: Snapshot, rules: Rules, cache: Cache | None = None) -> tuple[Fight, int, OpenRoll | None]:
    """Return the fight, its scene and its latest roll. States that share a `cache` share their checks."""

    def combatant(stats: Fighter, data: dict[str, Any]) -> Combatant:
        if cache is None:
            return _combatant(stats, data, rules)
        if (key := (id(stats), id(data))) not in cache:
            cache[key] = _combatant(stats, data, rules)
        return cache[key]

    count = whole(state["fighters"], 2, MAX_FIGHTERS)
    fight = Fight(
        rules,
        [combatant(state[f"stats {n}"], state[f"fighter {n}"]) for n in range(count)],
        offstage=[combatant(stats, data) for stats, data in typed(state["offstage"], list)],
    )
    initiative = [
        Initiative(typed(name, str), whole(bonus), read_faces(faces))
        for name, bonus, faces in state["initiative"]
    ]
    if (
        len({fighter.name for fighter in fight.fighters + fight.offstage}) < count + len(fight.offstage)
        or sorted({fighter.group for fighter in fight.fighters}) != sorted(place.name for place in initiative)
        or not all(place.faces for place in initiative)
    ):
        raise WitlessError("The initiative order does not match the fighters.")
    fight.set_order(initiative)
    fight.round, fight.turn = whole(state["round"], 1), whole(state["turn"], 0, count - 1)
    fight.actions_used, fight.test_due = whole(state["actions_used"]), typed(state["test_due"], bool)
    return fight, whole(state["scene"], 1), None if state["roll"] is None else _roll(state["roll"], fight)


def _texts(value: object) -> tuple[str, ...]:
    return tuple(typed(text, str) for text in typed(value, list))


def _before_data(before: PriorState) -> dict[str, Any]:
    data = before._asdict() | {
        "effects": list(before.effects),
        "conditions": dict(before.conditions),
        "fired": dict(before.fired),
    }
    # Only triggers use these two.
    return {key: value for key, value in data.items() if value or key not in ("fired", "wounded_by")}


def _before(data: dict[str, Any], rules: Rules) -> PriorState:
    status, effects = one_of(data["status"], get_args(Status)), _texts(data["effects"])
    conditions = tuple(
        (one_of(one_of(key, tuple(rules.minion.conditions)), effects), whole(turns, 1))
        for key, turns in typed(data["conditions"], dict).items()
    )
    fired = tuple(
        (one_of(key, tuple(rules.minion.triggers)), whole(uses, 1))
        for key, uses in typed(data.get("fired", {}), dict).items()
    )
    damage, rested = whole(data["damage"]), whole(data["rested"])
    return PriorState(
        damage, rested, status, effects, conditions, fired, typed(data.get("wounded_by", ""), str)
    )


def _fighter_data(fighter: Combatant) -> dict[str, Any]:
    data = {
        name: getattr(fighter, name) for name in ("name", "side", "group", "gambits", "drama", "defenses")
    }
    return data | {"abilities": list(fighter.abilities)} | _before_data(PriorState.of(fighter))


def _combatant(block: Fighter, data: dict[str, Any], rules: Rules) -> Combatant:
    game = rules.minion
    if not all(each in game.weapons for each in block.weapons) or block.armor not in game.armor:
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
        abilities=tuple(one_of(key, tuple(game.abilities)) for key in _texts(data["abilities"])),
        **_before(data, rules)._asdict(),
    )


def _attack_data(attack: Attack) -> dict[str, Any]:
    given = {name: value for name, value in vars(attack).items() if value != _ATTACK_DEFAULTS[name]}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in given.items()}


def _roll_data(roll: OpenRoll) -> dict[str, Any]:
    return vars(roll) | {
        "before": {name: _before_data(before) for name, before in roll.before.items()},
        "attack": _attack_data(roll.attack) if roll.attack else None,
        "others": [[name, _attack_data(attack)] for name, attack in roll.others],
        "effects": list(roll.effects),
        "in_play": list(roll.in_play),
        "throws": {name: list(map(list, pool)) for name, pool in roll.throws.items()},
        "drama_won": dict(roll.drama_won),
        "drama": dict(roll.drama),
    }


def _roll(data: dict[str, Any], fight: Fight) -> OpenRoll:
    attacking, rules = one_of(data["kind"], get_args(RollKind)) == "attack", fight.rules
    roll = OpenRoll(
        kind=data["kind"],
        subject=fight.named(data["subject"]).name,
        before={
            fight.named(name).name: _before(each, rules) for name, each in typed(data["before"], dict).items()
        },
        drama_won={
            name: whole(points, 1, fight.named(name).drama)
            for name, points in typed(data["drama_won"], dict).items()
        },
        actor=fight.named(data["actor"]).name if attacking else "",
        opening=typed(data["opening"], str),
        attack=Attack(**data["attack"]) if attacking else None,
        others=tuple(
            Target(fight.named(name).name, Attack(**attack)) for name, attack in typed(data["others"], list)
        ),
        effects=_texts(data["effects"]),
        in_play=_texts(data["in_play"]),
        dice=whole(data["dice"], 0, MAX_DICE),
        needs=whole(data["needs"], 1, MAX_DICE),
        opponent=typed(data["opponent"], str) and fight.named(data["opponent"]).name,
        opposing_dice=None if data["opposing_dice"] is None else whole(data["opposing_dice"], 0, MAX_DICE),
        typed=typed(data["typed"], bool),
        throws={name: read_throws(pool) for name, pool in typed(data["throws"], dict).items()},
        drama={name: one_of(use, DRAMA_USES) for name, use in typed(data["drama"], dict).items()},
    )
    for name in (*roll.throws, *roll.drama):
        one_of(name, tuple(roll.pools))
    missing_dice(roll, rules)
    return roll
