"""An attack, from the reveal of both cards to the last of its effects."""

from witless.arena.cards import IS_ACE, IS_FACE, hits
from witless.arena.engine import effects, statuses
from witless.arena.engine.events import Parts
from witless.arena.engine.moves import ABILITY, ANSWER, ATTACK, Move
from witless.arena.engine.state import State, names
from witless.arena.engine.view import Figure
from witless.rules.arena import Ability

# Stands for an ability that was not declared, or was declared and stays hidden.
_NONE = Ability(name="", when="attack")


def resolve(state: State, attack: Move, answer: Move) -> None:
    """Reveal the committed attack and its answer together."""
    match = state.match
    turn = state.turn
    attacker, defender = state.figures[turn.seat], state.figures[turn.waiting]
    shot = match.shots(attacker.seat, defender.seat, attacker.square, defender.square)[turn.weapon]
    assert shot is not None
    blind = match.blind
    card = state.pull(attacker.seat) if blind else attack.card
    other = state.pull(defender.seat) if blind else answer.card
    against = match.values.against
    total = against[card][other] + shot.attack + attacker.attack
    defense = against[other][card] + shot.defense + defender.defense

    # Neither player shows the rest of a combo unless the attack is about to land.
    boost = counter = _NONE
    if attack.combo:
        declared = attacker.kit.abilities[attack.combo]
        if hits(total + declared.accuracy - defense, card):
            boost = declared
            total += boost.accuracy
    hit = hits(total - defense, card)
    if hit and answer.combo:
        counter = defender.kit.abilities[answer.combo]
        defense += counter.guard
        hit = hits(total - defense, card)

    if boost is not _NONE:
        state.spend_all(attacker.seat, attack.cards, ABILITY)
    elif not blind:
        state.spend(attacker.seat, card, ATTACK)
    if counter is not _NONE:
        state.spend_all(defender.seat, answer.cards, ABILITY)
    elif not blind:
        state.spend(defender.seat, other, ANSWER)

    if state.events is not None:
        state.record(
            "clash",
            attacker.seat,
            target=defender.seat,
            weapon=attacker.kit.fighter.weapons[attack.weapon],
            cards=names([card, other]),
            total=total,
            against=defense,
            success=hit,
            amount=total - defense,
            parts=_parts(against[card][other], shot.attack, attacker.attack, boost.accuracy),
            against_parts=_parts(against[other][card], shot.defense, defender.defense, counter.guard),
        )
    if boost is not _NONE:
        effects.show(state, attacker, attack, defender.seat)
    if counter is not _NONE:
        effects.show(state, defender, answer, attacker.seat)
    if hit:
        _damage(state, attacker, defender, turn.weapon, shot.damage, total - defense, boost, counter)
        if boost is not _NONE:
            effects.hinder(state, attacker, defender, boost)
            effects.benefit(state, attacker, boost)
    if counter is not _NONE and defender.wounds > 0:
        if counter.harms:
            effects.strike(state, defender, attacker, answer.combo)
        effects.benefit(state, defender, counter)


def _damage(
    state: State,
    attacker: Figure,
    defender: Figure,
    slot: int,
    bonus: int,
    margin: int,
    boost: Ability,
    counter: Ability,
) -> None:
    """Pull a card, add the bonuses and the margin, and take off the armor."""
    arena, weapon = state.match.arena, attacker.kit.weapons[slot]
    card = state.pull(attacker.seat)
    critical = IS_ACE[card] and (arena.ace_critical or weapon.keen)
    value = arena.critical_value if critical else state.match.values.alone[card]
    bonus += attacker.damage_bonus()
    if not arena.margin_adds_damage:
        margin = 0
    armor = defender.armor - weapon.pierce - boost.pierce
    if armor < 0:
        armor = 0
    damage = value + bonus + margin + boost.damage - armor - counter.block
    if damage < 0:
        damage = 0
    defender.wounds -= damage
    if state.events is not None:
        parts = zip(
            ("card", "bonus", "margin", "ability", "armor", "block"),
            (value, bonus, margin, boost.damage, -armor, -counter.block),
            strict=True,
        )
        state.record(
            "damage",
            defender.seat,
            target=attacker.seat,
            amount=damage,
            detail="critical" if critical else "hit",
            weapon=attacker.kit.fighter.weapons[slot],
            cards=names([card]),
            parts=tuple(part for part in parts if part[1]),
        )
    if defender.wounds <= 0:
        effects.knock_out(state, defender)
    elif critical and arena.critical_status:
        statuses.inflict(state, attacker, defender, arena.critical_status)
    elif weapon.inflicts and IS_FACE[card]:
        statuses.inflict(state, attacker, defender, weapon.inflicts)


def _parts(card: int, bonus: int, status: int, ability: int) -> Parts:
    extras = (("status", status), ("ability", ability))
    return (("card", card), ("bonus", bonus), *(part for part in extras if part[1]))
