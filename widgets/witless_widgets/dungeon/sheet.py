"""The dungeon on one sheet of paper, with as much of the duel as a turn needs, from the rules in force."""

from witless import Rules
from witless.arena.dungeon.monsters import OMENS
from witless.words import count, signed
from witless_widgets.arena.sheet import Lines, RuleSheet, attack_lines, card_actions, invented_lines


def _sections(rules: Rules) -> dict[str, Lines]:
    """Write the sheet's lines, by heading and then by the words that lead each line."""
    arena, own = rules.arena, rules.arena.dungeon
    pace = f"Move {own.pace}" if own.pace else "Your card's Move"
    shove = {"Shove": f"Win at pull + Physique to push an adjacent foe {count(own.shove_squares, 'square')}."}
    return {
        "Setting up": {
            "You": f"{pace}, {own.wounds_percent}% of your Wounds rounded up, and "
            f"{count(arena.hand_size, 'card')}.",
            "The map": "A token face down on each chest, the prize face up, the monsters, the torch.",
            "Initiative": "Pull + Agility. In that order, take entrances a, b, c, d.",
        },
        "A round": {
            "1 Omen": "Turn a dungeon card face up.",
            "2 Adventurers": "Statuses, any quick action, then one action. Refill your hand at once.",
            "3 Monsters": "Top row first, left to right.",
            "4 Torch": f"Burn 1, {signed(own.face_burn)} on a Face omen, {signed(own.leaver_burn)} if "
            "anyone has left.",
            "The end": "At torch 0, or when all have left. Of those who left, the most gold wins, then the "
            "first to leave. Bounties count. Alone, reach the map's goal.",
        },
        "Actions": {
            "Move": "Discard a card. Stepping next to an enemy ends it.",
            "Attack": "Or discard a Face card to move and then attack.",
            "Withdraw": "To leave an enemy's side, beat each at pull + Agility. Then Move or Leave.",
            **card_actions(arena),
            **(shove if own.shove_squares else {}),
            "Leave": "Move to an exit, with no card. Take nothing from it. You are out for good.",
        },
        "An attack": attack_lines(arena),
        "Treasure": {
            "Take": "Stop on it. Newest on top of your pile, the prize above all.",
            "Load": f"−1 Move for each full ({own.load_step} + Physique) of weight, down to Move 1.",
            "Gear": "Use it as your quick action. It is then worth nothing.",
            "Spill": f"Lose {own.spill_wounds} Wounds or more to one blow and stay up: your top token skids "
            "a square towards the attacker, unless that is wall, cover or pit. An adventurer there "
            "catches it.",
            "Knocked out": "Spill nothing, but drop all except your best face-down token. Lose statuses and "
            "worn gear. Next turn, wake healed on your entrance, and act.",
            "Bounty": f"{own.knockout_bounty} gold for a rival, or a monster's own, to whoever last wounded "
            "it with a blow or pushed it. If that was a monster, or has left, nobody is paid.",
        },
        "Squares": {
            "Sight": f"No farther than {count(own.light, 'square')}, for anyone or anything.",
            "Door": "Ends a move. Blocks sight, except to and from whoever is in it.",
            "Hazardous ground": "Ends a move. Costs Wounds if you end a turn on it.",
            "Trap": "Ends a move. Turn a dungeon card, and see the map for its suit.",
            "Pit": f"If pushed at it, stop at the edge. Pass a reflex test or lose {own.fall_wounds} Wounds.",
        },
        "Invented rules": invented_lines(rules),
        "The omen": {f"{suit} {name}": meaning for suit, (name, meaning) in OMENS.items()},
        "A monster's turn": {
            "1 Notice": "Those in sight within its Senses (anyone in sight, while wounded). If any are "
            "adjacent, only those.",
            "2 Target": "On ♦ the heaviest load. Then the nearest, the fewest Wounds left, the earliest "
            "in turn order.",
            "3 Move": "Not on ♥, if held, or if in reach. Get in reach, or else as near as it can, on plain "
            "floor only. Ties: fewest steps, top row, leftmost.",
            "4 Strike": "If in reach: on ♣ its trick, with no clash; otherwise it attacks with the omen. "
            "A harmless trick needs no reach. Its other cards come off the dungeon deck.",
        },
    }


class DungeonSheet(RuleSheet):
    """Every step of a game, laid out to print."""

    title = "The dungeon at the table"
    credit = "The duel is from a sketch by Lowell Francis. The dungeon is our addition."

    def sections(self) -> dict[str, Lines]:
        return _sections(self.rules)
