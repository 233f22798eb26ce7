"""Setting off triggers. Occasions are queued while a move is played, and settled when it is done."""

from witless.arena.engine import abilities, statuses
from witless.arena.engine.board import Position
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import ability_reaches, can_pay, foes_in_area
from witless.arena.engine.invented import ActiveTrigger
from witless.arena.engine.match import Match
from witless.arena.engine.moves import OVER
from witless.arena.engine.state import State
from witless.arena.schema.invented import DODGED, HIT, MAX_TRIGGER_DEPTH, MISSED, WAS_HIT, WOUNDED

# A trigger, and whether it is the attacker's.
OwnedTrigger = tuple[ActiveTrigger, bool]


def settle(state: State) -> None:
    """Fire the triggers of the queued occasions, and then of those that they cause, up to the stated depth.

    A trigger that has already fired for a fighter is not set off again by another trigger in the same chain.
    """
    fired: set[tuple[int, str]] = set()
    for depth in range(MAX_TRIGGER_DEPTH):
        if not state.occasions:
            return
        occasions, state.occasions = state.occasions, []
        for figure, foe, facts, candidates in occasions:
            for trigger in candidates:
                if (
                    figure.wounds > 0
                    and state.turn.phase != OVER
                    and trigger.holds(state.match.board, figure, foe, facts)
                    and not (depth and (figure.seat, trigger.key) in fired)
                    and _fire(state, trigger, figure, foe)
                ):
                    fired.add((figure.seat, trigger.key))
    state.occasions.clear()


def _fire(state: State, trigger: ActiveTrigger, figure: Figure, foe: Figure) -> bool:
    """Apply a trigger's effects, unless it cannot be paid for or has nobody to act on. Say whether it did."""
    ability, board = trigger.ability, state.match.board
    foes = state.views[figure.seat].foes
    target = None
    if ability.harms:
        in_reach = [
            each
            for each in ([foe] if trigger.rule.has_foe else foes)
            if each.wounds > 0 and ability_reaches(ability, *board.line(figure.square, each.square))
        ]
        target = min(in_reach, key=lambda each: board.distance(figure.square, each.square), default=None)
    if not (target or ability.gains or figure.healing(ability.heal)) or not can_pay(figure, ability):
        return False
    if trigger.rule.times:
        figure.uses += (trigger.key,)
    state.log.add("rule", figure, target, detail=trigger.key)
    abilities.pay(state, figure, ability)
    for each in foes_in_area(board, target, foes, ability.area) if target else ():
        abilities.strike(state, figure, each, ability)
    abilities.affect_user(state, figure, ability)
    if ability.gains and state.turn.seat != figure.seat:
        statuses.last_through_next_turn(figure, ability.gains)
    return True


def clash_triggers(match: Match, seat: int, target: int) -> list[OwnedTrigger]:
    """List both sides' triggers for the occasions of one seat's attack on another."""
    mine, theirs = match.triggers[seat], match.triggers[target]
    attackers = [(each, True) for on in (HIT, MISSED) for each in mine.get(on, ())]
    return attackers + [(each, False) for on in (WAS_HIT, DODGED, WOUNDED) for each in theirs.get(on, ())]


def possible_triggers(
    match: Match, attacker: Figure, defender: Figure, weapon: int, position: Position
) -> tuple[OwnedTrigger, ...]:
    """List the triggers that an attack from this position could set off, depending on the cards."""
    if not (match.has_triggers and (owned := clash_triggers(match, attacker.seat, defender.seat))):
        return ()
    kit, (distance, sight, here, there) = attacker.kit, position
    facts = {
        "weapon": kit.fighter.weapons[weapon],
        "weapon_kind": kit.weapons[weapon].kind,
        "distance": distance,
    }
    sides = {
        True: (attacker, defender, facts | {"self_square": here, "foe_square": there}),
        False: (defender, attacker, facts | {"self_square": there, "foe_square": here}),
    }
    return tuple(
        (each, attackers)
        for each, attackers in owned
        if each.holds(match.board, *sides[attackers])
        and (not each.ability.harms or ability_reaches(each.ability, distance, sight))
    )
