"""A seat's options from one position, apart from the cards that it holds."""

from collections.abc import Collection

from witless.arena.bots.valuation.footwork import Footwork
from witless.arena.bots.valuation.threats import NO_WEAPON, threats_for
from witless.arena.engine.chances import contest_chance
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import ability_reaches, foes_in_area, hazard_damage
from witless.arena.engine.moves import NOBODY, NOWHERE
from witless.arena.engine.view import View
from witless.arena.schema import Ability

NEVER = float("-inf")


class Stance:
    """Where to walk, where to Move and Attack, and what else can be done against `foe`.

    Each worth is the gain over standing still. `abilities` holds each action ability that is legal from
    here: its worth apart from healing, its square and its target. `actions` holds the same for the actions
    that a card pays for.
    """

    __slots__ = (
        "abilities", "actions", "armed", "charge", "charge_worth", "foe", "hunting", "spare_ceiling", "walk",
        "walk_worth", "weapon", "withdraw_worth",
    )  # fmt: skip

    def __init__(self, view: View, foe: Figure, footwork: Footwork) -> None:
        me = view.me
        here, threat, _ = footwork.standing(me.square, foe.square)
        self.foe, self.weapon, self.armed = foe.seat, threat.weapon, threat.weapon != NO_WEAPON
        self.hunting = footwork.hunting
        # No action that only parts with a spare card can be worth more than this.
        self.spare_ceiling = -NEVER
        self.walk = self.charge = me.square
        self.walk_worth = self.charge_worth = self.withdraw_worth = NEVER
        if not me.held:
            self.walk, self.charge = footwork.best_squares(me.square, foe.square, _safe(view, view.routes()))
            if underfoot := sum(lost for _, lost in hazard_damage(view.figures, me.square)):
                here -= underfoot * footwork.weights.horizon
            gain = footwork.standing(self.walk, foe.square)[0] - here
            if view.engaged_with():
                lead = me.kit.agility + me.kit.constant.withdraw - foe.kit.agility
                self.withdraw_worth = gain * float(contest_chance(view.match.values, lead))
            else:
                if self.walk != me.square:
                    # With nothing to attack, waiting would only invite a draw.
                    self.walk_worth = gain if self.armed or self.hunting else max(0.0, gain)
                if self.charge != me.square:
                    there, strike, _ = footwork.standing(self.charge, foe.square)
                    self.charge_worth = (
                        there - here + strike.wounds - threat.wounds - footwork.weights.charge_cost
                    )
        line = view.match.board.line(me.square, foe.square)
        self.abilities = {
            combo: _value_action(view, foe, footwork, ability)
            for combo, ability in footwork.match.kits[me.seat].abilities.items()
            if ability.when == "action" and (not ability.harms or ability_reaches(ability, *line))
        }
        self.actions = {
            kind: _value_action(view, foe, footwork, action.ability)
            for kind, action in footwork.match.actions.items()
            if not action.ability.harms or ability_reaches(action.ability, *line)
        }


def _safe(view: View, squares: Collection[int]) -> Collection[int]:
    if not view.match.has_hazards:
        return squares
    return [square for square in squares if not hazard_damage(view.figures, square)]


def _value_action(view: View, foe: Figure, footwork: Footwork, ability: Ability) -> tuple[float, int, int]:
    """Return an action's worth apart from healing, with its best square and its target."""
    me, match = view.me, footwork.match
    worth, square = footwork.appraiser.effects_on_user(ability), NOWHERE
    for each in foes_in_area(match.board, foe, view.foes, ability.area) if ability.harms else ():
        beside = match.board.distance(me.square, each.square) == 1
        appraiser = threats_for(match, me.seat, each.seat, footwork.weights).appraisers[beside]
        worth += appraiser.harm(ability, each.armor)
    if ability.step:
        square = me.square
        routes = () if me.held else _safe(view, view.routes(ability.step))
        end = footwork.best_squares(me.square, foe.square, routes)[ability.quick]
        here, threat, _ = footwork.standing(me.square, foe.square)
        there, strike, _ = footwork.standing(end, foe.square)
        if (better := there - here + ability.quick * (strike.wounds - threat.wounds)) > 0:
            worth, square = worth + better, end
    return worth, square, foe.seat if ability.harms else NOBODY
