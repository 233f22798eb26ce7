"""The levers: the numbers of an attack that a penalty or a bonus can move."""

from typing import NamedTuple

from witless.minion.invented.records import Change


class Lever(NamedTuple):
    """A number as a modifier's `change` names it, and what one `penalty` to the attacker adds to it."""

    name: str
    change: Change
    penalty: int

    @property
    def field(self) -> str:
        """The field of `Attack` that moves the number."""
        return f"{self.change}_shift"


# The post's second lever names two rolls, so it is listed once for each.
LEVERS = {
    "successes": Lever("Successes needed", "successes", +1),
    "attack-number": Lever("Attack number", "attack_number", +1),
    "defense-number": Lever("Defense number", "defense_number", -1),
    "damage-dice": Lever("Damage dice", "damage_dice", -1),
    "wound-number": Lever("Number to wound", "wound_number", +1),
}
