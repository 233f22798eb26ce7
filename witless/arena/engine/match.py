"""Who fights whom, where, and under which rules: all that stays fixed from duel to duel."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from witless.arena.cards import card_values
from witless.arena.combos import ladder_of
from witless.arena.engine.board import Board, board_of
from witless.arena.engine.figures import Figure, Kit
from witless.arena.engine.formulas import Aim, Shot, aim, shot
from witless.arena.engine.invented import actions_of, triggers_of
from witless.arena.engine.moves import IllegalMoveError
from witless.arena.schema import BRAWL_STARTS, DUEL_STARTS, ArenaRules
from witless.arena.schema.invented import PLAIN_FLOOR
from witless.errors import WitlessError, unknown
from witless.files import slug
from witless.rules import Rules
from witless.rules.conditions import facts_read
from witless.rules.reader import same_name

MAX_NAME = 40
OUT_OF_RANGE = "The target is out of that weapon's range or out of sight."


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
        arena = rules.arena
        if isinstance(fighters, str) or not len(DUEL_STARTS) <= len(fighters) <= len(BRAWL_STARTS):
            raise WitlessError("A duel takes a list of two, three or four fighters.")
        kits = tuple(Kit(arena, slug(fighter)) for fighter in fighters)
        teams = tuple(range(len(kits)) if teams is None else teams)
        if len(teams) != len(fighters) or len(set(teams)) < 2:
            raise WitlessError("Give each fighter a team, and use at least two teams.")
        self.map_id = arena.default_map if map_id is None else slug(map_id)
        if self.map_id not in arena.maps:
            raise unknown("map", self.map_id, arena.maps)
        self._seat(rules, arena, kits, teams, board_of(arena.maps[self.map_id], arena.squares))
        self.starts = self._starts()

    def _seat(
        self, rules: Rules, arena: ArenaRules, kits: tuple[Kit, ...], teams: tuple[int, ...], board: Board
    ) -> None:
        """Build the tables that follow from the rules, the fighters and the board."""
        self.rules, self.arena, self.kits, self.teams, self.board = rules, arena, kits, teams, board
        self.seats = range(len(kits))
        self.fighters = tuple(kit.id for kit in kits if not kit.is_monster)
        self.names = _names(kits)
        self.foes = tuple(tuple(other for other in self.seats if teams[other] != team) for team in teams)
        self._squares = board.size
        self.values = card_values(arena)
        self.ladder = ladder_of(arena)
        self.actions = actions_of(arena)
        self.triggers = [triggers_of(arena, kit) for kit in kits]
        self.has_triggers = any(self.triggers)
        tables = arena.modifiers, arena.triggers, arena.actions
        conditional: list[Any] = [rule for table in tables for rule in table.values()]
        self.reads_round = "round" in facts_read(rule.when for rule in conditional)
        self.resizes_hands = any(status.extra_cards for status in arena.statuses.values())
        self.statuses = dict(arena.statuses)
        effects = *arena.abilities.values(), *arena.actions.values(), *arena.triggers.values()
        self.has_hazards = any(each.hazard for each in effects)
        self.blind = arena.clash_cards == "top"
        self._shots_at: dict[tuple[int, int, int, str, str, str], tuple[Shot | None, ...]] = {}
        self._shots: list[list[dict[int, tuple[Shot | None, ...]]]] = [
            [{} for _ in self.seats] for _ in self.seats
        ]

    def shots(self, seat: int, target: int, start: int, end: int) -> tuple[Shot | None, ...]:
        """Return each weapon's bonuses from `start` to `end`, with None for a weapon that cannot reach."""
        known = self._shots[seat][target]
        line = start * self._squares + end
        try:
            return known[line]
        except KeyError:
            known[line] = self.shots_at(seat, target, *self.board.position(start, end))
            return known[line]

    def shots_at(
        self,
        seat: int,
        target: int,
        distance: int,
        sight: str,
        here: str = PLAIN_FLOOR,
        there: str = PLAIN_FLOOR,
    ) -> tuple[Shot | None, ...]:
        """Return the same as `shots`, from a `Position` in place of two squares."""
        key = seat, target, distance, sight, here, there
        if key not in self._shots_at:
            kit, foe = self.kits[seat], self.kits[target]
            self._shots_at[key] = tuple(
                shot(self.arena, kit, weapon, foe, distance, sight, here, there) for weapon in kit.weapons
            )
        return self._shots_at[key]

    def aim(self, attacker: Figure, defender: Figure, weapon: int) -> Aim:
        """Return the numbers of an attack between two figures, as they now stand."""
        try:
            found = self._shots[attacker.seat][defender.seat][
                attacker.square * self._squares + defender.square
            ][weapon]
        except KeyError:
            found = self.shots(attacker.seat, defender.seat, attacker.square, defender.square)[weapon]
        if found is None:
            raise IllegalMoveError(OUT_OF_RANGE)
        if found.plain and not (attacker.statuses or defender.statuses):
            return found.plain
        return aim(found, attacker, defender)

    def _starts(self) -> tuple[int, ...]:
        count = len(self.seats)
        marks = DUEL_STARTS if count == len(DUEL_STARTS) else BRAWL_STARTS[:count]
        if any(mark not in self.board.starts for mark in marks):
            raise WitlessError(
                f"The map {self.map_id!r} has no room for {count} fighters: "
                f"its rows need the starting squares {', '.join(marks)}."
            )
        return tuple(self.board.starts[mark] for mark in marks)


def _names(kits: Sequence[Kit]) -> tuple[str, ...]:
    """Name each seat. Fighters who share a name are told apart by seat, and monsters by number."""
    all_of, so_far = Counter(kit.name for kit in kits), Counter[str]()
    names = []
    for seat, kit in enumerate(kits):
        so_far[kit.name] = so_far[kit.name] + 1 if kit.is_monster else seat + 1
        names.append(f"{kit.name} {so_far[kit.name]}" if all_of[kit.name] > 1 else kit.name)
    return tuple(names)


def free_id(name: str, rules: Rules) -> str:
    """Make an id from a fighter's name that no fighter in `rules` has yet."""
    stem = slug(name)
    if not stem or len(name) > MAX_NAME:
        raise WitlessError(f"A fighter's name needs a letter or a digit, and at most {MAX_NAME} characters.")
    # A renamed fighter's old id still leads to that fighter.
    former = (key.rpartition(".")[2] for key in rules.renamed if key.startswith("arena.fighters."))
    taken = {same_name(key) for key in (*rules.arena.fighters, *former)}
    ids = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2)))
    return next(key for key in ids if same_name(key) not in taken)
