"""The tracker's inputs for one attack, and the `AttackOptions` that they come to."""

from typing import Any

from witless.limits import MAX_DICE
from witless.minion.circumstances import LEVERS
from witless.minion.fights import AttackOptions
from witless.minion.fights.engine import Fight
from witless_widgets.kit import Choice, Control, Number, Text, Toggle

# No fighter's name can start with a space.
DEVICE = " device"


def option_controls(fight: Fight, chosen: dict[str, Any]) -> dict[str, Control]:
    actor = fight.current
    mooks = {mook.name: f"Activate {mook.name}" for mook in fight.mooks(actor)}
    weapons = {key: weapon.name for key, weapon in fight.rules.minion.weapons.items()}
    device: list[Control] = [
        Text("device", "Device or trap", "a trap"),
        Number("device_dice", "Its attack dice", actor.stats.combat, 0, MAX_DICE),
    ]
    controls: list[Control] = [
        Choice("by", "Who attacks", "", {"": actor.name, **mooks, DEVICE: "A device or trap"}),
        Choice("weapon", "Weapon", "", {"": "The usual one"} | weapons),
        *(device if chosen.get("by") == DEVICE else ()),
        Toggle("unaware", "Target is unaware", False),
        Toggle("trick_parry", "Target may parry shots", False),
        *(
            Number(f"{roll}_dice", f"Extra {roll} dice", 0, -MAX_DICE, MAX_DICE)
            for roll in ("attack", "defense", "damage")
        ),
        Text("effects", "Trick effects", "", placeholder="blinded, prone"),
        Number("penalties", "Penalties", 0, 0, MAX_DICE),
        Number("bonuses", "Bonuses", 0, 0, MAX_DICE),
        Choice(
            "lever",
            "What is left over changes",
            AttackOptions().lever,
            {key: each.name for key, each in LEVERS.items()},
        ),
    ]
    return {control.name: control for control in controls}


def attack_options(fight: Fight, chosen: dict[str, Any]) -> AttackOptions:
    values = {name: chosen.get(name, each.default) for name, each in option_controls(fight, chosen).items()}
    effects = tuple(effect for effect in values.pop("effects").split(",") if effect.strip())
    if values["by"] == DEVICE:
        values |= {"by": "", "device": values["device"].strip() or "a trap"}
    return AttackOptions(effects=effects, **values)
