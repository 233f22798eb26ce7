"""How one turn looks to a bot: the time left, who is ahead, and what things are worth in gold."""

from functools import lru_cache
from statistics import fmean

from witless.arena.cards import DECK, IS_FACE, Values
from witless.arena.dungeon.bots.paths import PathCosts
from witless.arena.dungeon.loot import spill_square
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.dungeon.scoring import gold_of
from witless.arena.dungeon.view import LEFT, DelveView
from witless.arena.engine.chances import contest_chance, pass_chance
from witless.arena.engine.figures import Figure
from witless.arena.schema.fighting import GROUND, PIT, TRAP

_FACE_SHARE = sum(IS_FACE) / len(DECK)
# Turns kept in hand for the way out, and more of them while engaged.
_MARGIN, _TO_BREAK_AWAY = 2.0, 1.2
# In gold: being rid of a monster that is in the way, and the time that a knock-out costs.
_NUISANCE, _SETBACK = 4.0, 2.0
# The share of the Wounds dealt to a rival that leads to a knock-out, and of its treasure that is then won.
_FOLLOWED_UP, _SPOILS = 0.45, 0.8
_HAZARD_WOUNDS = 5.0
# How much less a blow is worth against a rival with nothing than against the richest.
_ENVY = 1.0


@lru_cache(maxsize=16)
def mean_token(match: DungeonMatch) -> float:
    return fmean([match.dungeon_rules.treasures[token].gold for token in match.bag] or [0])


@lru_cache(maxsize=256)
def _contest_chance(values: Values, lead: int) -> float:
    return float(contest_chance(values, lead))


class Outlook:
    """Estimates the turns left and what things are worth, for one decision and from the view alone."""

    def __init__(self, view: DelveView, paths: PathCosts) -> None:
        match, me, table = view.match, view.me, view.table
        rules = match.dungeon_rules
        self.view, self.match, self.me, self.purses = view, match, me, table.purses
        self.token, self.prize = mean_token(match), rules.treasures[match.dungeon.prize].gold
        self.pace = view.pace(me.seat)
        self.hurt = me.wounds * 3 <= me.kit.wounds
        self.engaged = view.engaged_with()
        # In turn order, so that no tie between rivals is settled by their seats.
        others = [view.figures[seat] for seat in view.turn.order if seat != me.seat]
        self.rivals = [figure for figure in others if figure.wounds > 0]
        self.monsters = [figure for figure in view.figures[len(match.party) :] if figure.wounds > 0]
        self.carried = gold_of(match, view.pack)
        self.top = rules.treasures[view.pack[-1]].gold if view.pack else 0
        self.gold = self.carried + table.purses[me.seat].bounty
        # The gold that is certain to be needed, and the most that anyone seems to have.
        self.to_beat = max([table.purses[seat].gold + 1 for seat in table.left], default=0)
        if not others:
            self.to_beat = match.dungeon.goal
        self.lead = self.gold - max([self.to_beat - 0.5, *[self.wealth(figure.seat) for figure in others]])
        self.richest = max([self.wealth(rival.seat) for rival in self.rivals], default=0.0)
        self.last_one_in = len(table.left) == len(others)

        draught = 1.0 if table.left else 0.5 * bool(others)
        burn = 1 + rules.face_burn * _FACE_SHARE + rules.leaver_burn * draught
        self.turns_left = 1 + max(0, table.torch - view.burn()) / burn
        self.to_exit = paths.to_exit
        self.tie_break = paths.tie_break(match.starts[view.turn.order.index(me.seat)])
        self.margin = _MARGIN + _TO_BREAK_AWAY * bool(self.engaged)
        self.spare = self.turns_left - self.margin - self.to_exit[me.square] / self.pace

    def wealth(self, seat: int) -> float:
        """Estimate a rival's gold, counting each face-down token as an average one."""
        purse = self.purses[seat]
        if purse.place == LEFT:
            return purse.gold
        return purse.bounty + (purse.tokens - purse.prize) * self.token + purse.prize * self.prize

    def gold_on(self, square: int) -> float:
        """Estimate the gold that lies on a square."""
        table = self.view.table
        return table.floor[square] * self.token + (self.prize - self.token) * (square == table.prize_square)

    def in_time(self, turns: float, square: int) -> bool:
        """Tell whether there is time to spend so many turns, end on a square, and still get out."""
        return turns + self.margin + self.to_exit[square] / self.pace <= self.turns_left

    def wound_worth(self) -> float:
        """Return the worth in gold of one of this adventurer's own Wounds."""
        return (_SETBACK + 0.6 * self.carried) / (2 * self.me.wounds + 10)

    def knockout_worth(self, foe: Figure) -> float:
        """Return the worth in gold of knocking a foe out."""
        match = self.match
        if foe.seat in match.party:
            at_stake = self.wealth(foe.seat) - self.purses[foe.seat].bounty
            return match.dungeon_rules.knockout_bounty + _SPOILS * max(0.0, at_stake - self.token)
        gap = match.board.distance(self.me.square, foe.square)
        return match.monster(foe.seat).bounty + _NUISANCE / gap * (gap <= match.senses[foe.seat])

    def hit_worth(self, foe: Figure, wounds: float, spill: float, square: int) -> float:
        """Return the worth in gold of wounding a foe from a square, with some chance of a spill."""
        share = min(0.9, wounds / (foe.wounds + 3))
        if foe.seat not in self.match.party:
            return share * self.knockout_worth(foe)
        worth = share * self.knockout_worth(foe) * (_FOLLOWED_UP + (1 - _FOLLOWED_UP) * share)
        purse = self.purses[foe.seat]
        if purse.tokens and (lands := spill_square(self.view, foe.square, square)) is not None:
            # A treasure that is caught is one more for me, and one less for a rival.
            won = 1 + 0.8 / len(self.rivals) if lands == square else 0.5
            worth += spill * won * (self.prize if purse.prize else self.token)
        # Only the richest can take the game from me, so it matters most that they lose something.
        return worth * (1 + _ENVY * (self.wealth(foe.seat) - self.richest) / (self.richest + 1))

    def push_worth(self, foe: Figure, squares: int) -> float:
        """Return the worth in gold of pushing a foe from where this adventurer stands."""
        board, match = self.match.board, self.match
        step = board.direction(self.me.square, foe.square)
        path = board.slide(foe.square, step, squares, [f.square for f in self.view.figures if f.wounds > 0])
        if len(path) > 1 and board.terrain[path[-1]] in (TRAP, GROUND):
            return self.hit_worth(foe, _HAZARD_WOUNDS, 0.0, self.me.square)
        if len(path) <= squares and board.beyond(path[-1], step) == PIT:
            holds_on = pass_chance(match.values, foe.kit.agility, match.arena.reflex_number)
            fall = match.dungeon_rules.fall_wounds
            spills = fall >= match.dungeon_rules.spill_wounds and len(path) == 1
            return (1 - float(holds_on)) * self.hit_worth(foe, fall, spills, self.me.square)
        return 0.0

    def contest_chance(self, lead: int) -> float:
        return _contest_chance(self.match.values, lead)

    def escape_chance(self) -> float:
        """Return the chance of being free to move this turn."""
        chance, kit = float(not self.me.held), self.me.kit
        for foe in self.engaged:
            chance *= self.contest_chance(kit.agility + kit.constant.withdraw - foe.kit.agility)
        return chance
