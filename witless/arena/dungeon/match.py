"""Who enters which dungeon: all that stays fixed from game to game.

To the engine a monster is a fighter, and gear is an ability or a status. `_with_the_dungeon` adds them
to the arena's tables, under ids with a colon, which no id in a rules file can hold.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from witless.arena.combos import COMBOS
from witless.arena.dungeon.board import DungeonBoard, board_of
from witless.arena.dungeon.generator import dungeon_id, find_dungeon
from witless.arena.dungeon.maps import treasure_bag
from witless.arena.engine.figures import Figure, Kit
from witless.arena.engine.match import Match
from witless.arena.schema import Ability, ArenaRules, Armor, Constant, Fighter, Status
from witless.arena.schema.dungeon import ENTRANCES, MAX_TORCH, Dungeon, Monster
from witless.errors import WitlessError, unknown
from witless.files import slug
from witless.rules import Rules
from witless.rules.schema import Table
from witless.words import count

MONSTER, GEAR = "monster:", "gear:"
OWN_DUNGEON = "own"


class DungeonMatch(Match):
    """One to four adventurers in a dungeon, given by its id or whole. Monsters take the next seats."""

    board: DungeonBoard

    def __init__(self, rules: Rules, fighters: Sequence[str], dungeon: str | Dungeon | None = None) -> None:
        if isinstance(fighters, str) or not 1 <= len(fighters) <= len(ENTRANCES):
            raise WitlessError("A dungeon takes a list of one to four fighters.")
        own = self.dungeon_rules = rules.arena.dungeon
        if isinstance(dungeon, Dungeon):
            self.dungeon_id, self.dungeon = OWN_DUNGEON, dungeon
        else:
            self.dungeon_id = own.default_dungeon if dungeon is None else dungeon_id(rules, dungeon)
            self.dungeon = find_dungeon(rules, self.dungeon_id)
        self.map_id = self.dungeon_id
        board = board_of(self.dungeon.name, self.dungeon.rows, own.light, rules.arena.squares)
        marks = ENTRANCES[: len(fighters)]
        if any(mark not in board.starts for mark in marks):
            raise WitlessError(
                f"{self.dungeon.name} has no room for {count(len(marks), 'adventurer')}: "
                f"its rows need the entrance{'s' * (len(marks) > 1)} {', '.join(marks)}."
            )
        self.starts = tuple(board.starts[mark] for mark in marks)
        self.party = range(len(fighters))
        self.monsters = range(len(fighters), len(fighters) + len(board.lairs))
        letters = own.letters()
        self.monster_ids = {
            seat: letters[letter] for seat, (_, letter) in zip(self.monsters, board.lairs, strict=True)
        }

        self.senses = {seat: min(own.light, self.monster(seat).senses) for seat in self.monsters}

        arena = _with_the_dungeon(rules.arena)
        adventurers = [_adventurer(arena, slug(fighter)) for fighter in fighters]
        kits = (*adventurers, *(_monster(arena, key) for key in self.monster_ids.values()))
        self._seat(rules, arena, kits, (*self.party, *[len(self.party)] * len(self.monsters)), board)
        self.bag = tuple(treasure_bag(self.dungeon, rules))
        if board.chests and not self.bag:
            raise WitlessError("The bag holds no treasure but this dungeon's prize.")

    def starting_figures(self) -> list[Figure]:
        """Make a figure for each seat: adventurers on the entrances in order, and monsters in their lairs."""
        squares = (*self.starts, *(square for square, _ in self.board.lairs))
        return [Figure(seat, self.kits[seat], squares[seat]) for seat in self.seats]

    def monster(self, seat: int) -> Monster:
        return self.dungeon_rules.monsters[self.monster_ids[seat]]

    def load_step(self, seat: int) -> int:
        """Return the weight that costs an adventurer a square of Move."""
        return max(1, self.dungeon_rules.load_step + self.kits[seat].physique)

    def power(self, treasure: str) -> Ability:
        """Return what using a piece of gear does."""
        return self.arena.abilities[GEAR + treasure]


def _adventurer(arena: ArenaRules, fighter: str) -> Kit:
    if fighter not in arena.fighters:
        raise unknown("fighter", fighter, (key for key in arena.fighters if not key.startswith(MONSTER)))
    kit, own = Kit(arena, fighter), arena.dungeon
    kit.move = own.pace or kit.move
    kit.wounds = -(-kit.wounds * own.wounds_percent // 100)
    return kit


def _monster(arena: ArenaRules, key: str) -> Kit:
    kit = Kit(arena, MONSTER + key)
    kit.hand_size = kit.keeps = 0
    return kit


@lru_cache(maxsize=8)
def _with_the_dungeon(arena: ArenaRules) -> ArenaRules:
    fighters, armor, weapons = dict(arena.fighters), dict(arena.armor), dict(arena.weapons)
    abilities, statuses = dict(arena.abilities), dict(arena.statuses)
    for name, monster in arena.dungeon.monsters.items():
        key = MONSTER + name
        armor[key], weapons[key] = Armor(name="Armor", value=monster.armor), monster.weapon
        abilities[key] = monster.trick
        stats = "name", "physique", "skill", "agility", "will", "move", "wounds"
        fields = {stat: getattr(monster, stat) for stat in stats}
        fields.update({combo.replace("-", "_"): key for combo in COMBOS})
        fighters[key] = Fighter(
            **fields,
            armor=key,
            weapons=(key,),
            constant=MONSTER,
        )
    for name, treasure in arena.dungeon.treasures.items():
        key = GEAR + name
        if treasure.gear:
            abilities[key] = replace(treasure.use or Ability(name="", when="action"), name=treasure.name)
        if treasure.worn:
            statuses[key] = Status(name=treasure.name, turns=MAX_TORCH, **vars(treasure.worn))
    return replace(
        arena,
        round_limit=MAX_TORCH,
        winded_after=None,
        fighters=Table(fighters),
        armor=Table(armor),
        weapons=Table(weapons),
        abilities=Table(abilities),
        statuses=Table(statuses),
        constants=Table({**arena.constants, MONSTER: Constant(name="")}),
    )
