"""The monsters' procedure: notice, target, move, strike. It reads only what lies in the open."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from witless.arena.cards import NAME, SUITS
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.engine.board import BLOCKED
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import reaches
from witless.words import count, listed

HUNT, TRICK, LURK, GREED = tuple(SUITS)
OMENS = {
    HUNT: ("Hunt", "Monsters go for the nearest adventurer, and attack."),
    TRICK: ("Trick", "Monsters go for the nearest adventurer, and use their tricks."),
    LURK: ("Lurk", "Monsters stay where they are, and attack whoever is in reach."),
    GREED: ("Greed", "Monsters go for the heaviest load, and attack."),
}
ATTACK, USE_TRICK, MOVE, WAIT = "attack", "trick", "move", "wait"


class Plan(NamedTuple):
    """What a monster will do. `path` starts where it stands, and `steps` gives the reason for each step."""

    seat: int
    target: int | None
    path: tuple[int, ...]
    act: str
    steps: tuple[str, ...] = ()

    @property
    def reason(self) -> str:
        return " ".join(self.steps)


class Procedure:
    """The procedure for one position. `order` lists the adventurers by turn, and `loads` is by seat."""

    def __init__(
        self,
        match: DungeonMatch,
        figures: Sequence[Figure],
        order: Sequence[int],
        loads: Sequence[int],
        omen: int,
    ) -> None:
        self.match, self.board, self.figures, self.loads, self.omen = match, match.board, figures, loads, omen
        self.party = [figures[seat] for seat in order]
        self.suit = SUITS[omen % len(SUITS)]

    def plan(self, monster: Figure, *, explain: bool = True) -> Plan:
        noticed = notice(self.match, monster, self.party)
        if not noticed:
            why = (f"It sees nobody{'' if _wounded(monster) else f' within {self._senses(monster)}'}.",)
            return Plan(monster.seat, None, (monster.square,), WAIT, why)
        target = min(noticed, key=lambda figure: self._rank(monster, figure))
        card = self.match.monster(monster.seat)
        tricks = self.suit == TRICK
        # A trick that harms nobody needs no target, and the monster closes in as if to attack.
        reach = card.trick.reach if tricks and card.trick.harms else card.weapon.reach
        stays = self._why_it_stays(monster, target, reach)
        path = (monster.square,) if stays else self._approach(monster, target, reach)
        if (tricks and not card.trick.harms) or self._in_reach(path[-1], target, reach):
            act = USE_TRICK if tricks else ATTACK
        else:
            act = MOVE if len(path) > 1 else WAIT
        if not explain:
            return Plan(monster.seat, target.seat, path, act)
        steps = (
            self._noticing(monster, noticed),
            self._targeting(monster, noticed, target),
            stays or self._moving(target, path, reach),
            self._striking(monster, target, act),
        )
        return Plan(monster.seat, target.seat, path, act, tuple(filter(None, steps)))

    def _rank(self, monster: Figure, figure: Figure) -> tuple[int, int, int, int]:
        greed = -self.loads[figure.seat] if self.suit == GREED else 0
        return (
            greed,
            self.board.distance(monster.square, figure.square),
            figure.wounds,
            self.party.index(figure),
        )

    def _in_reach(self, square: int, target: Figure, reach: int) -> bool:
        return self.board.distance(square, target.square) <= reach and reaches(
            reach, *self.board.line(square, target.square)
        )

    def _why_it_stays(self, monster: Figure, target: Figure, reach: int) -> str:
        """Return why the monster does not move; nothing if it may."""
        if self._in_reach(monster.square, target, reach):
            return "Its target is already in reach."
        if self.suit == LURK:
            return "On a heart it lurks, and does not move."
        return "It is held, and cannot move." if monster.held else ""

    def _approach(self, monster: Figure, target: Figure, reach: int) -> tuple[int, ...]:
        ground, start = self.board.for_monsters, monster.square
        near = [
            figure
            for figure in self.figures
            if figure.wounds > 0 and 0 < ground.distance(start, figure.square) <= monster.move
        ]
        foes = tuple([figure.square for figure in near if figure.seat in self.match.party])
        others = tuple([figure.square for figure in near if figure.seat not in self.match.party])
        routes = ground.routes(start, monster.move, foes, others)
        steps = {start: -1}
        ranked = []
        for square, before in routes.items():
            steps[square] = steps[before] + 1
            gap = ground.distance(square, target.square)
            ranked.append(
                (0 if gap <= reach and self._in_reach(square, target, reach) else gap, steps[square], square)
            )
        return tuple(ground.path(routes, min(ranked)[2]))

    def _senses(self, monster: Figure) -> str:
        return count(self.match.senses[monster.seat], "square")

    def _noticing(self, monster: Figure, noticed: Sequence[Figure]) -> str:
        names = listed([self.match.names[figure.seat] for figure in noticed])
        farthest = max(self.board.distance(monster.square, figure.square) for figure in noticed)
        if farthest == 1:
            return f"It is engaged with {names}."
        if farthest > self.match.monster(monster.seat).senses:
            return f"It is wounded, so it notices {names} beyond its Senses."
        return f"It notices {names}."

    def _targeting(self, monster: Figure, noticed: Sequence[Figure], target: Figure) -> str:
        if len(noticed) == 1:
            return ""
        first, second = sorted(self._rank(monster, figure) for figure in noticed)[:2]
        decider = next(place for place, rank in enumerate(first) if rank != second[place])
        why = (
            "who has the heaviest load",
            "who is nearest",
            "who is as near and has fewer Wounds",
            "who ties on all else and is earlier in turn order",
        )
        return f"It picks {self.match.names[target.seat]}, {why[decider]}."

    def _moving(self, target: Figure, path: Sequence[int], reach: int) -> str:
        end = self.board.label(path[-1])
        if len(path) == 1:
            return "It can get no nearer, so it stays."
        if self._in_reach(path[-1], target, reach):
            return f"It takes {count(len(path) - 1, 'step')} to {end}, the fewest to get in reach."
        return f"It cannot get in reach, so it goes as near as it can, to {end}."

    def _striking(self, monster: Figure, target: Figure, act: str) -> str:
        if act == USE_TRICK:
            return f"On a club it uses {self.match.monster(monster.seat).trick.name}."
        return f"It attacks with {NAME[self.omen]}." if act == ATTACK else ""


def in_acting_order(match: DungeonMatch, figures: Sequence[Figure]) -> list[Figure]:
    """List the living monsters in the order of their turns: top row first, and left to right."""
    return sorted([each for each in figures[len(match.party) :] if each.wounds > 0], key=attrgetter("square"))


def _wounded(monster: Figure) -> bool:
    return monster.wounds < monster.kit.wounds


def notice(match: DungeonMatch, monster: Figure, party: Sequence[Figure]) -> list[Figure]:
    """List the adventurers from whom a monster picks its target."""
    xy = match.board.xy
    senses = match.board.light if _wounded(monster) else match.senses[monster.seat]
    x, y = xy[monster.square]
    seen, beside = [], []
    for figure in party:
        at_x, at_y = xy[figure.square]
        if figure.wounds > 0 and abs(at_x - x) <= senses and abs(at_y - y) <= senses:
            distance, sight = match.board.line(monster.square, figure.square)
            if distance == 1:
                beside.append(figure)
            elif sight != BLOCKED:
                seen.append(figure)
    return beside or seen
