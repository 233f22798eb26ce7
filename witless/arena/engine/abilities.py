"""Using an ability: showing its combo, and working through its effects."""

from witless.arena.cards import NO_CARD
from witless.arena.engine import movement
from witless.arena.engine.effects import ON_A_FOE, ON_THE_USER, heal
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import ability_damage, drained, foes_in_area
from witless.arena.engine.moves import OVER, Move
from witless.arena.engine.pulls import check
from witless.arena.engine.state import State
from witless.arena.engine.wounds import survives
from witless.arena.schema import Ability
from witless.arena.schema.invented import WOUNDED


def use_as_action(state: State, user: Figure, move: Move) -> None:
    ability = user.kit.abilities[move.combo]
    target = state.figures[move.target] if ability.harms else None
    state.spend_all(user.seat, move.cards, move.kind)
    show(state, user, move, target)
    take_effect(state, user, ability, target, move.square)


def take_effect(state: State, user: Figure, ability: Ability, target: Figure | None, square: int) -> None:
    """Apply all the effects of an action that has been paid for."""
    if ability.step and square != user.square:
        movement.walk(state, user, square, "step", NO_CARD, ability.step)
    if target:
        movement.note_attack(state, user)
        for foe in foes_in_area(state.match.board, target, state.views[user.seat].foes, ability.area):
            strike(state, user, foe, ability)
    affect_user(state, user, ability)


def show(state: State, user: Figure, move: Move, target: Figure | None) -> None:
    """Lay a combo face up, and pay for it."""
    state.abilities_used.append((user.seat, move.combo))
    state.log.showed(user, move, target)
    pay(state, user, user.kit.abilities[move.combo])


def pay(state: State, user: Figure, ability: Ability) -> None:
    """Take an ability's cost in Wounds from its user."""
    if cost := ability.cost:
        user.wounds -= cost
        state.log.lost(user, user, cost, "cost")


def strike(state: State, user: Figure, foe: Figure, ability: Ability) -> None:
    """Harm a foe with no clash of cards. Armor applies, and a reflex test if one is allowed."""
    dodged = ability.reflex and check(state, foe, foe.kit.agility, state.match.arena.reflex_number, "reflex")
    if ability.damage:
        damage = ability_damage(ability, foe.armor, dodged)
        foe.wounds -= damage.wounds
        state.log.struck(foe, user, damage, ability)
        if state.match.has_triggers and damage.wounds:
            state.occurred(WOUNDED, foe, user, {"damage": damage.wounds})
        if ability.drain:
            heal(state, user, user, drained(ability, damage.wounds))
    if survives(state, foe, user) and not dodged:
        affect_foe(state, user, foe, ability)


def affect_foe(state: State, user: Figure, foe: Figure, ability: Ability) -> None:
    """Apply an ability's effects on a foe, other than damage."""
    for name, effect in ON_A_FOE.items():
        if (value := getattr(ability, name)) and foe.wounds > 0:
            effect.does(state, user, foe, value)


def affect_user(state: State, user: Figure, ability: Ability) -> None:
    """Apply an ability's effects on its user."""
    for name, effect in ON_THE_USER.items():
        if (value := getattr(ability, name)) and user.wounds > 0 and state.turn.phase != OVER:
            effect.does(state, user, user, value)
