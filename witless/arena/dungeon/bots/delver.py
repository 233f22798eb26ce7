"""The default bot. It puts a worth in gold on each thing that it could do this turn, and does the best."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple, cast

from witless.arena.bots import plays
from witless.arena.bots.base import Bot
from witless.arena.bots.valuation.actions import cheapest_card, is_open
from witless.arena.bots.valuation.hands import Combos
from witless.arena.dungeon.bots import errands, reasons
from witless.arena.dungeon.bots.errands import Errand
from witless.arena.dungeon.bots.fighting import Fighting, Strike, fighting_for
from witless.arena.dungeon.bots.outlook import Outlook
from witless.arena.dungeon.bots.paths import PathCosts, path_costs
from witless.arena.dungeon.moves import LEAVE, SHOVE, USE
from witless.arena.dungeon.view import DelveView
from witless.arena.engine import moves
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import ability_reaches, can_pay, foes_in_area
from witless.arena.engine.moves import NOBODY, NOWHERE, Move
from witless.arena.engine.view import View
from witless.arena.schema import Ability
from witless.arena.schema.dungeon import Worn

# In gold: a turn spent on a new hand, and the least gain for which a Face card is spent on the way.
_IDLE, _LEAST_GAIN_TO_CHARGE = 0.02, 0.35
# In gold, for each turn left: a point of a worn bonus to attack or defense.
_WORN_POINT = 0.085
# The best of hands does this much more than a good card.
_BEST_HAND = 1.3
# Breaking away keeps this share of its worth when the foe is quick enough to follow.
_FOLLOWED = 0.6
# In steps: ending a move beside a foe who is not the quarry.
_ENTANGLED = 3
# How many of the squares nearest to a goal are looked at closely.
_SHORTLIST = 8


class Option(NamedTuple):
    """Something to do: its worth, how to make the move, and how to say why."""

    worth: float
    move: Callable[[], Move]
    reason: Callable[[], str]


class Delver(Bot):
    title = "Default"
    about = (
        "Goes for treasure, robs whoever is worth robbing, and runs for the door when ahead or short of time."
    )

    def choose(self, view: View) -> Move:
        self.view = view = cast(DelveView, view)
        self.fighting: Fighting = fighting_for(view.match, view.seat)
        phase = view.turn.phase
        if phase == moves.ANSWERING:
            move, loss = self.fighting.answer(view)
            self._reason: Callable[[], str] = partial(reasons.for_answer, view, move, loss)
            return move
        self.paths: PathCosts = path_costs(view.match.board)
        self.outlook = Outlook(view, self.paths)
        best: Option
        if phase == moves.STRIKING:
            foes = self.outlook.rivals + self.outlook.monsters
            (best,) = self._attack(foes, self.fighting.combos(view), -errands.URGENT)
        elif phase == moves.ESCAPING:
            best = self._travel(self._errand(self.quarry()))
        else:
            best = self._best_action()
        self._reason = best.reason
        return best.move()

    def explain(self, view: View, move: Move) -> str:
        return self._reason()

    # The simple bots override these three.

    def wanted(self) -> Sequence[int]:
        """List the squares whose treasure the bot would go for."""
        return list(self.view.table.floor)

    def quarry(self) -> Sequence[int]:
        """List the seats that the bot would pick a fight with."""
        return [figure.seat for figure in self.outlook.rivals + self.outlook.monsters]

    def way_out(self) -> Errand:
        return errands.way_out(self.outlook)

    def _errand(self, quarry: Collection[int]) -> Errand:
        best = self.way_out()
        if best.worth < errands.URGENT:
            best = errands.best_treasure(self.outlook, self.paths, self.wanted(), best)
            best = errands.best_chase(self.outlook, self.paths, self.fighting, quarry, best)
        return best

    def _best_action(self) -> Option:
        view, outlook = self.view, self.outlook
        combos, quarry = self.fighting.combos(view), self.quarry()
        errand = self._errand(quarry)
        # It fights back against any monster that holds it up.
        foes = [view.figures[seat] for seat in quarry]
        foes += [foe for foe in outlook.engaged if foe.seat in view.match.monsters and foe not in foes]
        if not view.turn.quick_used and (quick := self._quick(foes, combos, errand)):
            return quick
        options = [
            Option(_IDLE, partial(plays.assess, view, self.fighting.keep), reasons.for_waiting),
            self._travel(errand),
            *self._attack(foes, combos, errand.worth * (not outlook.engaged)),
            *self._abilities(foes, combos, errand, quick=False),
            *self._shoves(foes, errand),
        ]
        return max(options, key=itemgetter(0))

    def _target(self, foes: Iterable[Figure], square: int) -> tuple[float, Figure, Strike] | None:
        """Pick the foe that is best to attack from a square, assuming a good card."""
        best, me, distance = None, self.view.me, self.view.match.board.distance
        for foe in foes:
            if foe.wounds > 0 and distance(square, foe.square) <= self.fighting.reach:
                estimate = self.fighting.estimate(me, foe, square)
                if estimate:
                    worth = self.outlook.hit_worth(foe, estimate.wounds, estimate.spill, square)
                    if best is None or worth > best[0]:
                        best = worth, foe, estimate
        return best

    def _attack(self, foes: Iterable[Figure], combos: Combos, least: float) -> Iterator[Option]:
        """Yield the best attack, unless it cannot be worth `least`."""
        view, fighting = self.view, self.fighting
        target = self._target(foes, view.me.square)
        if target and (combos.attack or target[0] * _BEST_HAND >= least):
            _, foe, estimate = target
            strike = fighting.strike(view, foe, estimate.weapon, combos)
            worth = self.outlook.hit_worth(foe, strike.wounds, strike.spill, view.me.square)
            if strike.holding and (push := view.me.kit.abilities[strike.holding.combo].push):
                worth += strike.hit * self.outlook.push_worth(foe, push)
            move = partial(fighting.attack, view, foe, strike)
            yield Option(worth, move, partial(reasons.for_attack, view, foe, strike))

    def _shoves(self, foes: Collection[Figure], errand: Errand) -> Iterator[Option]:
        view, outlook, squares = self.view, self.outlook, self.view.match.dungeon_rules.shove_squares
        for foe in outlook.engaged if squares else ():
            worth = outlook.push_worth(foe, squares) if foe in foes else 0.0
            ahead = errand.foe != foe.seat and errand.costs[foe.square] < errand.costs[view.me.square]
            if blocks := ahead and self._stuck(errand):
                worth += min(errand.worth, 2.0) / 2
            if worth:
                worth *= outlook.contest_chance(view.me.kit.physique - foe.kit.physique)
                move = partial(Move, SHOVE, target=foe.seat)
                yield Option(worth, move, partial(reasons.for_shove, view, foe, blocks))

    def _abilities(
        self, foes: Sequence[Figure], combos: Combos, errand: Errand, quick: bool
    ) -> Iterator[Option]:
        view = self.view
        for holding in combos.action:
            ability = view.me.kit.abilities[holding.combo]
            if ability.quick == quick and can_pay(view.me, ability):
                worth, target, square = self._best_use(ability, foes, errand)
                cards = holding.pick(view.cards)
                move = partial(
                    Move, moves.ABILITY, square=square, target=target, combo=holding.combo, cards=cards
                )
                yield Option(worth, move, partial(reasons.for_power, view, ability, target))
        for kind in view.match.arena.actions:
            action, keep = view.match.actions[kind], self.fighting.keep
            ability, card = action.ability, cheapest_card(view, action, keep, ())
            if (
                ability.quick == quick
                and card
                and is_open(view, action)
                and not view.me.bears([ability.gains])
            ):
                worth, target, square = self._best_use(ability, foes, errand)
                move = partial(Move, kind, card, view.me.square if action.moves else square, target)
                worth -= max(0.0, keep[card]) * self.outlook.wound_worth()
                yield Option(worth, move, partial(reasons.for_power, view, ability, target))

    def _quick(self, foes: Sequence[Figure], combos: Combos, errand: Errand) -> Option | None:
        """Return a quick ability or a use of gear, if one is worth more than it costs."""
        view, outlook = self.view, self.outlook
        options = (
            list(self._abilities(foes, combos, errand, quick=True))
            if combos.action or view.match.arena.actions
            else []
        )
        for token in view.pack:
            treasure = view.match.dungeon_rules.treasures[token]
            needed_to_win = outlook.last_one_in and 0 <= outlook.gold - outlook.to_beat < treasure.gold
            if treasure.gear and not needed_to_win:
                power = view.match.power(token)
                worth, target, square = self._best_use(power, foes, errand)
                if treasure.worn and token not in outlook.purses[view.seat].worn:
                    worth += _points(treasure.worn) * _WORN_POINT * (outlook.turns_left - outlook.margin)
                move = partial(Move, USE, square=square, target=target, combo=token)
                options.append(
                    Option(worth - treasure.gold, move, partial(reasons.for_gear, view, treasure, target))
                )
        return max((option for option in options if option.worth > _IDLE), key=itemgetter(0), default=None)

    def _best_use(self, ability: Ability, foes: Sequence[Figure], errand: Errand) -> tuple[float, int, int]:
        """Return the worth of an action when used at its best, with its target and its square."""
        outlook, me, board = self.outlook, self.view.me, self.view.match.board
        near = bool(outlook.engaged)
        worth = (
            self.fighting.benefit(ability) * near + me.healing(ability.heal) * (0.5 + near / 2)
        ) * outlook.wound_worth()
        square, target = NOWHERE, NOBODY
        if ability.step:
            square = me.square if me.held else self._nearest(errand, ability.step)
            gained = (errand.costs[me.square] - errand.costs[square]) / outlook.pace
            worth += min(errand.worth, 3.0) * gained * (1 + bool(outlook.engaged))
        if ability.harms:
            aims = [
                (self._harm(ability, foe), foe.seat)
                for foe in foes
                if ability_reaches(ability, *board.line(me.square, foe.square))
            ]
            harm, target = max(aims, key=itemgetter(0), default=(-errands.URGENT, NOBODY))
            worth += harm
        return worth, target, square

    def _harm(self, ability: Ability, target: Figure) -> float:
        view, outlook, here = self.view, self.outlook, self.view.me.square
        worth = 0.0
        for foe in foes_in_area(view.match.board, target, view.foes, ability.area):
            wounds = self.fighting.harm(ability, foe.seat, foe.armor, foe in outlook.engaged)
            spills = ability.damage and wounds >= view.match.dungeon_rules.spill_wounds
            worth += outlook.hit_worth(foe, wounds, 0.8 * spills, here)
            if ability.push:
                worth += outlook.push_worth(foe, ability.push)
        return worth

    def _nearest(self, errand: Errand, leap: int = 0) -> int:
        """Return the square within a move, or a leap, that best serves an errand."""
        view, costs, extra, tie_break = self.view, errand.costs, self.paths.extra, self.outlook.tie_break
        routes = view.routes(leap)
        if errand.square in routes:
            return errand.square
        board, floor, here = view.match.board, view.table.floor, view.me.square
        # Stopping on a door costs nothing more, and treasure on the way is worth a detour.
        ranked = sorted(routes, key=costs.__getitem__)[:_SHORTLIST]
        shortlist = [square for square in ranked if costs[square] < costs[here]] or ranked
        foes = {foe.square for foe in view.foes if foe.wounds > 0 and foe.seat != errand.foe}

        def cost(square: int) -> float:
            entangled = _ENTANGLED * (not foes.isdisjoint(board.neighbours[square])) if costs[square] else 0
            harm = extra[square] - 2 if extra[square] else 0
            return (
                costs[square]
                + harm
                + entangled
                + 9 * (square == here)
                - 2 * (square in floor)
                + tie_break[square]
            )

        return min(shortlist, key=cost)

    def _stuck(self, errand: Errand) -> bool:
        """Tell whether no square within a move is nearer to the goal."""
        return min(map(errand.costs.__getitem__, self.view.routes())) >= errand.costs[self.view.me.square]

    def _travel(self, errand: Errand) -> Option:
        view, outlook = self.view, self.outlook
        me, reason = view.me, partial(reasons.for_errand, outlook, errand)
        leaving, escaping = errand.square == NOWHERE, view.turn.phase == moves.ESCAPING
        if leaving and me.square in view.match.board.exits:
            return Option(errand.worth, partial(Move, LEAVE, square=me.square), reason)
        if not escaping and (me.held or outlook.engaged):
            chance = 0.0 if me.held or self._stuck(errand) else outlook.escape_chance()
            if not leaving and any(foe.move >= outlook.pace - 1 for foe in outlook.engaged):
                chance *= _FOLLOWED
            worth = errand.worth * chance if chance else -errands.URGENT
            return Option(
                worth, partial(Move, moves.WITHDRAW), partial(reasons.for_withdrawal, outlook, errand)
            )
        return Option(errand.worth, partial(self._walk, errand, escaping), reason)

    def _walk(self, errand: Errand, escaping: bool) -> Move:
        view, keep = self.view, self.fighting.keep
        if errand.square == NOWHERE:
            routes = view.routes()
            for square in view.match.board.exits:
                if square in routes:
                    return Move(LEAVE, square=square)
        square = self._nearest(errand)
        if not escaping and square != view.me.square and (face_card := plays.charge_card(view, keep)):
            target = self._target([view.figures[seat] for seat in self.quarry()], square)
            if target and target[0] > _LEAST_GAIN_TO_CHARGE:
                self._reason = partial(reasons.for_charge, self.outlook, errand, target[1])
                return Move(moves.MOVE_AND_ATTACK, face_card, square)
        if escaping:
            self._reason = partial(reasons.for_escape, self.outlook, errand, square)
        return Move(moves.MOVE, plays.worst_card(view, keep, ()), square)


def _points(worn: Worn) -> float:
    return worn.attack + worn.defense + worn.move + (worn.damage + worn.armor) / 2
