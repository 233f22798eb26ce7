"""What a dungeon's torchlight leaves of a reach. `light` is the farthest that anything can be seen."""

from dataclasses import replace

from witless.arena.schema import Ability, Weapon
from witless.arena.schema.invented import Modifier


def weapon_in_light(weapon: Weapon, light: int) -> Weapon:
    """Return a weapon with its ranges cut down to the light."""
    return replace(
        weapon, short_range=min(weapon.short_range, light), long_range=min(weapon.long_range, light)
    )


def ability_in_light(ability: Ability, light: int) -> Ability:
    """Return an ability with its reach cut down to the light."""
    return replace(ability, reach=min(ability.reach, light))


def applies_in_light(modifier: Modifier, light: int) -> bool:
    """Tell whether a modifier's conditions allow any distance within the light."""
    conditions = [each for each in modifier.when if each.fact == "distance"]
    return any(all(each.accepts(distance) for each in conditions) for distance in range(1, light + 1))
