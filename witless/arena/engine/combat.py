"""An attack, from the reveal of both cards to the last of its effects."""

from witless.arena.engine import abilities, statuses
from witless.arena.engine.effects import heal
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import NO_ABILITY, Reveal, damage_pull, drained, hit_damage, reveal
from witless.arena.engine.moves import ABILITY, ANSWER, ATTACK, Move
from witless.arena.engine.state import State
from witless.arena.engine.wounds import survives
from witless.arena.schema.invented import DODGED, HIT, MISSED, WAS_HIT, WOUNDED


def resolve(state: State, attack: Move, answer: Move) -> None:
    """Reveal the committed attack and its answer together."""
    match = state.match
    _, chosen, _, target, weapon, attack_combo, _ = attack
    _, answered, _, _, _, answer_combo, _ = answer
    attacker, defender = state.figures[state.turn.seat], state.figures[target]
    aim = match.aim(attacker, defender, weapon)
    # Whoever chose no card turns one blind: a monster does, and under one reading of the rules everyone.
    card = chosen or state.pull(attacker.seat)
    other = answered or state.pull(defender.seat)
    boost = attacker.kit.abilities[attack_combo] if attack_combo else NO_ABILITY
    counter = defender.kit.abilities[answer_combo] if answer_combo else NO_ABILITY

    result = reveal(match.values, aim, card, other, boost, counter)
    hit, margin, boost, counter, aim = result
    boosted, countered = boost is not NO_ABILITY, counter is not NO_ABILITY
    # A combo that was shown is spent whole, even if it comes to nothing.
    if boosted:
        state.spend_all(attacker.seat, attack.cards, ABILITY)
    elif chosen:
        state.spend(attacker.seat, card, ATTACK)
    if countered:
        state.spend_all(defender.seat, answer.cards, ABILITY)
    elif answered:
        state.spend(defender.seat, other, ANSWER)
    state.log.clashed(attacker, defender, card, other, result)
    if boosted:
        abilities.show(state, attacker, attack, defender)
    if countered:
        abilities.show(state, defender, answer, attacker)

    lost = 0
    if hit:
        lost = _deal_damage(state, attacker, defender, result)
        if boosted:
            abilities.affect_foe(state, attacker, defender, boost)
            abilities.affect_user(state, attacker, boost)
    if countered and defender.wounds > 0:
        if counter.harms:
            abilities.strike(state, defender, attacker, counter)
        abilities.affect_user(state, defender, counter)
    if not match.has_triggers:
        return
    mine, theirs = (HIT, WAS_HIT) if hit else (MISSED, DODGED)
    defenders = match.triggers[target]
    if mine in match.triggers[attacker.seat] or theirs in defenders or (lost and WOUNDED in defenders):
        facts = {
            "weapon": attacker.kit.fighter.weapons[weapon],
            "weapon_kind": aim.weapon.kind,
            "attack_card": card,
            "defense_card": other,
            "margin": abs(margin),
            "damage": lost,
        }
        state.occurred(mine, attacker, defender, facts)
        state.occurred(theirs, defender, attacker, facts)
        if lost:
            state.occurred(WOUNDED, defender, attacker, facts)


def _deal_damage(state: State, attacker: Figure, defender: Figure, result: Reveal) -> int:
    """Pull for damage and apply it. Return the Wounds lost."""
    rules, (_, margin, boost, counter, aim) = state.match.arena, result
    card = state.pull(attacker.seat)
    pull = damage_pull(rules, state.match.values, aim, card)
    damage = hit_damage(rules, aim, pull, margin, boost, counter)
    lost = damage.wounds
    defender.wounds -= lost
    state.log.hit(defender, attacker, damage, card, pull, aim)
    if boost.drain:
        heal(state, attacker, attacker, drained(boost, lost))
    if survives(state, defender, attacker) and pull.status:
        statuses.inflict(state, attacker, defender, pull.status)
    return lost
