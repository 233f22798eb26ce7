"""One fighter: the kit that it brings to a duel, and its figure on the board."""

from collections.abc import Container
from typing import NamedTuple

from witless.arena.cards import DECK, IS_FACE, card_values
from witless.arena.schema import ArenaRules, Constant, Weapon
from witless.errors import unknown

LEAST_MOVE = 1


def cards_kept(rules: ArenaRules, constant: Constant) -> int:
    """Count the cards that a fighter may keep on Assess. At least one card is always discarded."""
    return min(rules.assess_keeps + constant.keeps, rules.hand_size + constant.extra_cards - 1)


class Kit:
    """A fighter's data with its gear looked up and its armor's penalties paid."""

    def __init__(self, rules: ArenaRules, fighter_id: str) -> None:
        if fighter_id not in rules.fighters:
            raise unknown("fighter", fighter_id, rules.fighters)
        fighter = self.fighter = rules.fighters[fighter_id]
        self.id = fighter_id
        self.name = fighter.name
        self.armor = rules.armor[fighter.armor]
        self.weapons = tuple(rules.weapons[weapon] for weapon in fighter.weapons)
        self.constant = rules.constants[fighter.constant]
        bought = fighter.abilities
        self.abilities = {combo: rules.abilities[bought[combo]] for combo in rules.combos if combo in bought}
        self.physique, self.skill, self.will = fighter.physique, fighter.skill, fighter.will
        self.agility = fighter.agility - self.armor.agility_penalty
        self.move = max(LEAST_MOVE, fighter.move - self.armor.move_penalty)
        self.wounds = fighter.wounds
        self.hand_size = rules.hand_size + self.constant.extra_cards
        self.keeps = cards_kept(rules, self.constant)
        # By card, whether it pays for Move and Attack.
        self.charges_with = tuple(
            face or 0 < self.constant.skirmish <= value
            for face, value in zip(IS_FACE, card_values(rules).alone, strict=True)
        )

    @property
    def is_monster(self) -> bool:
        """Whether it is one of the dungeon's monsters, which alone hold no cards."""
        return not self.hand_size

    def entries(self) -> list[tuple[str, str]]:
        """List the table and the id of each entry of the rules that this fighter uses.

        >>> from witless import load_rules
        >>> Kit(load_rules().arena, "knight").entries()[:2]
        [('fighters', 'knight'), ('armor', 'plate')]
        """
        fighter = self.fighter
        owners: list[Constant | Weapon] = [self.constant, *self.weapons]
        statuses = [weapon.inflicts for weapon in self.weapons]
        statuses += [status for each in self.abilities.values() for status in (each.inflicts, each.gains)]
        ids = {
            "fighters": [self.id],
            "armor": [fighter.armor],
            "constants": [fighter.constant],
            "weapons": fighter.weapons,
            "abilities": [fighter.abilities[combo] for combo in self.abilities],
            "statuses": [status for status in statuses if status],
            "modifiers": [key for owner in owners for key in owner.modifiers],
            "triggers": [key for owner in owners for key in owner.triggers],
        }
        return [(table, key) for table, keys in ids.items() for key in keys]

    def stat(self, name: str) -> int:
        value: int = getattr(self, name)
        return value


class ActiveStatus(NamedTuple):
    """A status on a fighter: its id, the counters left on it, and the seat that caused it."""

    status: str
    turns: int
    source: int


class _AnyStatus:
    """The statuses on a figure, as the value of one fact: it equals the id of each."""

    def __init__(self, figure: "Figure") -> None:
        self._figure = figure

    def __eq__(self, status: object) -> bool:
        return self._figure.bears((status,))


class Hazard(NamedTuple):
    """A square that costs Wounds to whoever ends a turn on it."""

    square: int
    wounds: int


class Figure:
    """All that is public about one fighter.

    `attack`, `defense`, `damage`, `armor`, `move`, `hand_size` and `held` include what its statuses do.
    `plays` lists the cards that it has spent since its last whole new hand, each with the kind of move. It
    last went for a foe in round `attacked_in`, and has backed away `retreats` times since.
    It keeps up one `hazard` at most. `uses` has the key of a rule for each use, if its uses are limited.
    `round` follows the game's round only while some rule's condition reads it.
    """

    __slots__ = (
        "armor", "attack", "attacked_in", "damage", "defense", "discards", "focus_count",
        "hand_size", "hazard", "held", "kit", "move", "plays", "retreats", "round", "seat", "square",
        "statuses", "uses", "wounds",
    )  # fmt: skip

    def __init__(self, seat: int, kit: Kit, square: int) -> None:
        self.seat = seat
        self.kit = kit
        self.square = square
        self.wounds = kit.wounds
        self.armor = kit.armor.value
        self.move = kit.move
        self.attack = self.defense = self.damage = self.focus_count = self.attacked_in = self.retreats = 0
        self.hand_size, self.round, self.held = kit.hand_size, 1, False
        self.uses: tuple[str, ...] = ()
        self.hazard: Hazard | None = None
        self.statuses: tuple[ActiveStatus, ...] = ()
        self.discards: list[int] = []
        self.plays: list[tuple[str, int]] = []

    @property
    def deck_count(self) -> int:
        return len(DECK) - self.hand_size - self.focus_count - len(self.discards)

    @property
    def wounds_percent(self) -> float:
        return 100 * self.wounds / self.kit.wounds

    @property
    def status(self) -> _AnyStatus:
        return _AnyStatus(self)

    def bears(self, statuses: Container[object]) -> bool:
        """Tell whether the figure has any of these statuses."""
        return bool(self.statuses) and any(held.status in statuses for held in self.statuses)

    def healing(self, offered: int) -> int:
        """Return how many of the offered Wounds would be regained: never more than have been lost."""
        lost = self.kit.wounds - self.wounds
        return offered if offered < lost else lost

    def __repr__(self) -> str:
        statuses = "".join(f", {held.status}" for held in self.statuses)
        return f"<{self.kit.name}: {self.wounds} of {self.kit.wounds} Wounds, square {self.square}{statuses}>"

    def copy(self) -> "Figure":
        twin = Figure(self.seat, self.kit, self.square)
        twin.wounds, twin.armor, twin.move, twin.held = self.wounds, self.armor, self.move, self.held
        twin.attack, twin.defense, twin.damage = self.attack, self.defense, self.damage
        twin.focus_count, twin.statuses = self.focus_count, self.statuses
        twin.attacked_in, twin.retreats, twin.hazard = self.attacked_in, self.retreats, self.hazard
        twin.hand_size, twin.round, twin.uses = self.hand_size, self.round, self.uses
        twin.discards, twin.plays = self.discards[:], self.plays[:]
        return twin
