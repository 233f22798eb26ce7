"""Who fights whom, where, and under which rules: all that stays fixed from duel to duel."""

from collections.abc import Sequence
from dataclasses import dataclass

from witless.arena.cards import IS_FACE, card_values
from witless.arena.combos import COMBOS, exact_combos
from witless.arena.engine.board import BLOCKED, COVERED, board_of
from witless.errors import WitlessError, unknown
from witless.files import slug
from witless.rules import Rules
from witless.rules.arena import BRAWL_STARTS, DUEL_STARTS, ArenaRules, Weapon
from witless.rules.reader import same_name

MAX_NAME = 40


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
        self.abilities = {combo: rules.abilities[fighter.ability(combo)] for combo in COMBOS}
        self.physique, self.skill, self.will = fighter.physique, fighter.skill, fighter.will
        self.agility = fighter.agility - self.armor.agility_penalty
        self.move = max(1, fighter.move - self.armor.move_penalty)
        self.wounds = fighter.wounds
        self.hand_size = rules.hand_size + self.constant.extra_cards
        self.keeps = min(rules.assess_keeps + self.constant.keeps, self.hand_size - 1)
        # By card, whether it pays for Move and Attack.
        self.charges_with = tuple(
            face or 0 < self.constant.skirmish <= value
            for face, value in zip(IS_FACE, card_values(rules).alone, strict=True)
        )

    def stat(self, name: str) -> int:
        value: int = getattr(self, name)
        return value


@dataclass(frozen=True, slots=True)
class Shot:
    """The bonuses of one weapon from one square to another, before statuses and abilities."""

    attack: int
    defense: int
    damage: int


class Match:
    """Two to four fighters on a map. Fighters with the same number in `teams` are friends."""

    def __init__(
        self,
        rules: Rules,
        fighters: Sequence[str],
        *,
        map_id: str | None = None,
        teams: Sequence[int] | None = None,
    ) -> None:
        arena = self.arena = rules.arena
        self.rules = rules
        if isinstance(fighters, str) or not len(DUEL_STARTS) <= len(fighters) <= len(BRAWL_STARTS):
            raise WitlessError("A duel takes a list of two, three or four fighters.")
        self.seats = range(len(fighters))
        self.kits = tuple(Kit(arena, slug(fighter)) for fighter in fighters)
        self.fighters = tuple(kit.id for kit in self.kits)
        self.names = tuple(
            f"{kit.name} {seat + 1}" if self.fighters.count(kit.id) > 1 else kit.name
            for seat, kit in enumerate(self.kits)
        )
        self.teams = tuple(self.seats if teams is None else teams)
        if len(self.teams) != len(fighters) or len(set(self.teams)) < 2:
            raise WitlessError("Give each fighter a team, and use at least two teams.")
        self.foes = tuple(
            tuple(other for other in self.seats if self.teams[other] != team) for team in self.teams
        )
        self.map_id = arena.default_map if map_id is None else slug(map_id)
        if self.map_id not in arena.maps:
            raise unknown("map", self.map_id, arena.maps)
        self.board = board_of(arena.maps[self.map_id])
        self.starts = self._starts()
        self.values = card_values(arena)
        self.combos = exact_combos(arena.straight_length, arena.ace_high_straights)
        self.statuses = dict(arena.statuses)
        self.blind = arena.clash_cards == "top"
        self._shots_at: dict[tuple[int, int, int, str], tuple[Shot | None, ...]] = {}
        self._shots: list[list[dict[int, tuple[Shot | None, ...]]]] = [
            [{} for _ in self.seats] for _ in self.seats
        ]

    def shots(self, seat: int, target: int, start: int, end: int) -> tuple[Shot | None, ...]:
        """For each of a fighter's weapons, its bonuses, or None if it cannot reach the target."""
        known = self._shots[seat][target]
        line = start * self.board.size + end
        try:
            return known[line]
        except KeyError:
            known[line] = self.shots_at(
                seat, target, self.board.distance(start, end), self.board.sight(start, end)
            )
            return known[line]

    def shots_at(self, seat: int, target: int, distance: int, sight: str) -> tuple[Shot | None, ...]:
        key = seat, target, distance, sight
        if key not in self._shots_at:
            kit, foe = self.kits[seat], self.kits[target]
            self._shots_at[key] = tuple(
                self.shot(kit, weapon, foe, distance, sight) for weapon in kit.weapons
            )
        return self._shots_at[key]

    def shot(self, kit: Kit, weapon: Weapon, foe: Kit, distance: int, sight: str) -> Shot | None:
        if distance > weapon.reach or sight == BLOCKED:
            return None
        spell = weapon.kind == "spell"
        attack = kit.skill + weapon.accuracy
        if distance > weapon.short_range:
            attack -= weapon.long_penalty
        if distance == 1:
            attack -= weapon.close_penalty
        defense = foe.will if spell else foe.agility
        if sight == COVERED:
            defense += self.arena.cover_bonus
        if distance > 1:
            defense += foe.constant.shield
        return Shot(attack, defense, weapon.damage + (kit.will if spell else kit.physique))

    def _starts(self) -> tuple[int, ...]:
        count = len(self.seats)
        marks = DUEL_STARTS if count == len(DUEL_STARTS) else BRAWL_STARTS[:count]
        if any(mark not in self.board.starts for mark in marks):
            raise WitlessError(
                f"The map {self.map_id!r} has no room for {count} fighters: "
                f"its rows need the starting squares {', '.join(marks)}."
            )
        return tuple(self.board.starts[mark] for mark in marks)


def free_id(name: str, rules: Rules) -> str:
    """An id for a fighter of this name, which no fighter in `rules` has."""
    stem = slug(name)
    if not stem or len(name) > MAX_NAME:
        raise WitlessError(f"A fighter's name needs a letter or a digit, and at most {MAX_NAME} characters.")
    taken = {same_name(key) for key in rules.arena.fighters}
    ids = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2)))
    return next(key for key in ids if same_name(key) not in taken)
