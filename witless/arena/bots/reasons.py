"""A bot's reason for a move, in one sentence of its own."""

from witless.arena.bots.valuation.clashes import WeighedClash
from witless.arena.bots.valuation.hands import Combos
from witless.arena.cards import DECK, IS_ACE, NAME
from witless.arena.describe import combo_text
from witless.arena.engine import moves
from witless.arena.engine.moves import Move
from witless.arena.engine.view import View
from witless.words import listed

_LONG_SHOT = 0.25


def reason_for(view: View, move: Move, clash: WeighedClash | None, combos: Combos) -> str:
    """Explain a move in a sentence. `clash` is the bot's valuation of it, for an attack or an answer."""
    card = NAME[move.card]
    if move.combo:
        return _combo_reason(view, move)
    if clash:
        return _clash_reason(view, move, clash, combos) + _rules_note(view, move, clash)
    if move.kind in view.match.actions:
        return _action_reason(view, move)
    match move.kind:
        case moves.ASSESS if move.cards:
            return (
                f"Only {' and '.join(NAME[kept] for kept in move.cards)} is worth keeping, so I draw again."
            )
        case moves.ASSESS:
            return "A new hand should do more for me than this one can."
        case moves.FOCUS if move.card in combos.saved:
            return f"I set {card} aside, to collect towards {_combo(view, combos.wanted)}."
        case moves.FOCUS:
            return f"I have no good attack, so I set {card} aside and draw another card."
        case moves.MOVE_AND_ATTACK:
            return f"{card} lets me {_direction(view, move)} and still attack."
        case moves.MOVE:
            return f"I fight better if I {_direction(view, move)}, and I can spare {card}."
        case moves.WITHDRAW:
            return "I do better at a distance, so I try to break away."
        case moves.RESHUFFLE:
            return "My discards are better than what is left in my deck."
    return "No square within reach is better than this one."


def _combo(view: View, combo: str) -> str:
    return combo_text(view.match.arena.combos[combo].name)


def _action_reason(view: View, move: Move) -> str:
    action, card = view.match.actions[move.kind].rule, NAME[move.card]
    if move.kind == moves.DEFEND:
        return f"My attack would be weak, so I brace myself and get rid of {card}."
    return f"{action.name} is worth more to me than {card}{'' if action.quick else ' and my action'}."


def _combo_reason(view: View, move: Move) -> str:
    ability, combo = view.me.kit.abilities[move.combo].name, _combo(view, move.combo)
    if move.kind == moves.ABILITY:
        return f"I hold {combo}, and {ability} is the best use of it."
    card = NAME[move.card] or "My card"
    moment = "my attack would land" if move.kind == moves.ATTACK else "I would be hit"
    return f"{card} hides {combo}, so I can show {ability} if {moment}."


def _clash_reason(view: View, move: Move, clash: WeighedClash, combos: Combos) -> str:
    attacking = move.kind == moves.ATTACK
    chance = clash.hit[move.card] if attacking else 1 - clash.hit[move.card]
    outcome = f"{'hit' if attacking else 'stop this attack'} {_how_often(chance)}"
    if not move.card:
        return f"The top of my deck should {outcome}."
    card = NAME[move.card]
    best = max(view.cards, key=clash.wounds.__getitem__)
    if clash.wounds[best] > clash.wounds[move.card] + 1:
        if best in combos.saved:
            return f"{card} should {outcome}, and leaves me collecting towards {_combo(view, combos.wanted)}."
        if chance < _LONG_SHOT:
            return f"I get rid of {card} here, and keep {NAME[best]} for a better moment."
        return f"{card} should {outcome}, and lets me keep {NAME[best]}."
    if IS_ACE[move.card]:
        return f"{card} would beat a Face card, and should {outcome}."
    return f"{card} should {outcome}."


def _rules_note(view: View, move: Move, clash: WeighedClash) -> str:
    """Name the invented modifiers that this card brings in, whatever the foe plays."""
    stakes = clash.stakes
    if not stakes.value.by_suit:
        return ""
    figures = view.me, view.figures[stakes.foe]
    attacker, defender = figures if stakes.attacking else figures[::-1]
    names = []
    for each in view.match.aim(attacker, defender, stakes.weapon).by_clash:
        cards = each.attack_cards, each.defense_cards
        mine, theirs = cards if stakes.attacking else cards[::-1]
        names += [each.name] * (move.card in mine and len(theirs) == len(DECK))
    return f" It brings in {listed(names)}." if names else ""


def _how_often(chance: float) -> str:
    percent = 5 * round(chance * 20)
    return {0: "hardly ever", 100: "almost every time"}.get(percent, f"about {percent}% of the time")


def _direction(view: View, move: Move) -> str:
    def gap(square: int) -> int:
        return min(view.match.board.distance(square, foe.square) for foe in view.foes if foe.wounds > 0)

    change = gap(move.square) - gap(view.me.square)
    return "close in" if change < 0 else "open the range" if change > 0 else "take a better square"
