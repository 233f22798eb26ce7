"""The tracker's inputs for one action, and the `AttackOptions` that they come to."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from witless import WitlessError
from witless.limits import MAX_DICE
from witless.minion.abilities import entries
from witless.minion.attack import circumstance_names
from witless.minion.fights import AttackOptions
from witless.minion.fights.engine import Fight
from witless.minion.levers import LEVERS
from witless_widgets.kit import Choice, Control, Number, Segments, Text, Toggle

# No fighter's name can start with a space.
DEVICE, NOBODY = " device", " nobody"
RUN = "run"
# Starts the name of a circumstance's box.
_TICK = "ticked."


def option_controls(fight: Fight, chosen: Mapping[str, Any]) -> dict[str, Control]:
    deed = Segments("deed", "Action", "attack", {"attack": "Attack", RUN: "Run away"})
    controls = _running(fight) if chosen.get("deed") == RUN else _attacking(fight, chosen)
    return {control.name: control for control in (deed, *controls)}


def _running(fight: Fight) -> list[Control]:
    foes = {foe.name: foe.name for foe in fight.foes(fight.current.side)}
    return [Choice("chaser", "Who gives chase", "", {"": "The best at it", **foes, NOBODY: "Nobody"})]


def _attacking(fight: Fight, chosen: Mapping[str, Any]) -> list[Control]:
    actor, rules = fight.current, fight.rules
    mooks = fight.mooks(actor)
    attacker = next((mook for mook in mooks if mook.name == chosen.get("by")), actor)
    names = rules.minion.weapons.names()
    usual, *others = attacker.stats.weapons
    weapons = {"": f"{names[usual]} (usual)"} | {key: f"{names[key]} (carried)" for key in others}
    weapons |= {key: name for key, name in names.items() if key not in weapons}
    device: list[Control] = [
        Text("device", "Device or trap", "a trap"),
        Number("device_dice", "Its attack dice", actor.stats.combat, 0, MAX_DICE),
    ]
    either = [
        each.name
        for each in entries(attacker.abilities, rules)
        if each.dice_on("attack") and each.damage_dice
    ]
    activate = {mook.name: f"Activate {mook.name}" for mook in mooks}
    return [
        Choice("by", "Who attacks", "", {"": actor.name, **activate, DEVICE: "A device or trap"}),
        Choice("weapon", "Weapon", "", weapons),
        *(device if chosen.get("by") == DEVICE else ()),
        *(Toggle(_TICK + key, name, False) for key, name in circumstance_names(rules).items()),
        Toggle("unaware", "Target is unaware", False),
        Toggle("trick_parry", "Target may parry shots", False),
        Toggle("blast", "A blast: several targets", False),
        *([Toggle("for_damage", f"Save {', '.join(either)} for damage", False)] if either else ()),
        *(
            Number(f"{roll}_dice", f"Extra {roll} dice", 0, -MAX_DICE, MAX_DICE)
            for roll in ("attack", "defense", "damage")
        ),
        Text("effects", "Trick effects", "", placeholder=", ".join(list(rules.minion.conditions)[:2])),
        Number("penalties", "Penalties", 0, 0, MAX_DICE),
        Number("bonuses", "Bonuses", 0, 0, MAX_DICE),
        Choice(
            "lever",
            "What is left over changes",
            AttackOptions().lever,
            {key: each.name for key, each in LEVERS.items()},
        ),
    ]


def option_values(fight: Fight, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """Return a value for each input. A choice that is no longer on offer gives way to the default."""
    values = {}
    for name, control in option_controls(fight, chosen).items():
        values[name] = control.default
        if name in chosen:
            with suppress(WitlessError):
                values[name] = control.accept(chosen[name])
    return values


def attack_options(fight: Fight, chosen: Mapping[str, Any]) -> AttackOptions:
    values = option_values(fight, {**chosen, "deed": "attack"})
    del values["deed"]
    effects = tuple(effect for effect in values.pop("effects").split(",") if effect.strip())
    if values["by"] == DEVICE:
        values |= {"by": "", "device": values["device"].strip() or "a trap"}
    ticked = tuple(key for key in circumstance_names(fight.rules) if values.pop(_TICK + key))
    return AttackOptions(effects=effects, circumstances=ticked, **values)
