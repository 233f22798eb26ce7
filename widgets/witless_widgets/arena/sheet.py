"""The duel on one sheet of paper, from the rules in force. The dungeon's sheet shares some of its lines."""

from witless import Rules
from witless.arena import LEAST_MOVE
from witless.arena.describe import duration_text, status_text
from witless.arena.in_force import has_signatures
from witless.arena.schema import ArenaRules
from witless.words import count, signed
from witless_widgets.kit import Child, Panel, hint, tag

# The text of each line, by the words that lead it.
Lines = dict[str, str]


def card_actions(arena: ArenaRules) -> Lines:
    """Describe the actions that are the same in a duel and in a dungeon."""
    focus = "" if arena.focus_limit is None else f", {arena.focus_limit} at most"
    keeps = f", keeping up to {arena.assess_keeps}" if arena.assess_keeps else ""
    defending = arena.statuses[arena.defend_status].name
    defend = {"Defend": f"Discard a card to be {defending}. With a Face card, move first."}
    return {
        "Focus": f"Set a card aside{focus}.",
        "Assess": f"Draw a new hand{keeps}.",
        "Ability": "Show a combo from your fighter's card.",
        "Reshuffle": "Spend an Ace to shuffle your discards in.",
        **(defend if arena.defend_action else {}),
    }


def attack_lines(arena: ArenaRules) -> Lines:
    """Describe what cards are worth, the clash, damage and tests."""
    source = "from hand or Focus" if arena.clash_cards == "hand" else "unseen from the deck"
    status = f" and causes {arena.statuses[arena.critical_status].name}" if arena.critical_status else ""
    keen = "An Ace" if arena.ace_critical else "With a keen weapon, an Ace"
    signature = "On your fighter's card. It costs nothing. One that starts “When” follows the attack."
    return {
        "Cards": f"Ace {arena.ace_value}, Face {arena.face_value}. An Ace against a Face is "
        f"{arena.ace_against_face}.",
        "Clash": f"A card each, {source}. Card + bonus to hit against card + Agility (Will against a spell), "
        f"{signed(arena.cover_bonus)} in cover. On a tie a {arena.attack_ties} attack hits.",
        "Damage": f"Pull + bonus to damage{' + margin' * arena.margin_adds_damage} − armor. "
        f"{keen} is {arena.critical_value}{status}.",
        "Tests": f"A check needs {arena.check_number} on pull + stat. A reflex test needs "
        f"{arena.reflex_number} on pull + Agility. Between two pulls, black wins a tie.",
        **({"Signature": signature} if has_signatures(arena) else {}),
    }


def invented_lines(rules: Rules) -> Lines:
    """List the invented rules, apart from the removal of a fighter."""
    return {
        rule.name: rule.sentence for rule in rules.invented_rules("arena") if ".fighters." not in rule.key
    }


class RuleSheet(Panel):
    """Headed lists of short rules, laid out to print on one page."""

    on_paper = True
    credit = ""

    def sections(self) -> dict[str, Lines]:
        """Return the sheet's lines, by heading. A heading with no lines is left out."""
        raise NotImplementedError

    def view(self) -> Child:
        sections = (
            tag(
                "section",
                tag("p", name, class_="w-sheet-title"),
                (tag("p", tag("b", lead), ". ", text) for lead, text in lines.items()),
            )
            for name, lines in self.sections().items()
            if lines
        )
        return tag("div", sections, class_="w-sheet a-sheet"), hint(self.credit)

    def summary(self) -> str:
        return "The sheet shows " + (
            "the book's own rules." if self.rules == self.book_rules else "your house rules."
        )


class DuelSheet(RuleSheet):
    """Every step of a duel, laid out to print."""

    title = "The duel at the table"
    credit = "From a sketch by Lowell Francis, with our rulings and additions."

    def sections(self) -> dict[str, Lines]:
        arena = self.rules.arena
        winded = {
            "Winded": f"After {count(arena.winded_after or 0, 'move')} away from your nearest enemy, your "
            f"Move is {LEAST_MOVE} until you attack."
        }
        follows = "before the 2 or after the King" if arena.ace_high_straights else "before the 2 only"
        one_card = "Play one card of the combo" if arena.clash_cards == "hand" else "Keep the combo in hand"
        return {
            "Setting up": {
                "Figures": "Two start on the squares marked 1 and 2. Three or four start on a, b, c, d.",
                "Initiative": "Pull (turn over your top card) + Agility. The highest goes first all duel.",
                "Hand": f"{count(arena.hand_size, 'card')}. Refill it at once, whenever a card leaves it. "
                "If your deck runs out, shuffle your discards.",
                "The end": "With no Wounds left you are out. The last one standing wins. After "
                f"{count(arena.round_limit, 'round')} it is a draw.",
            },
            "A turn": {
                "1 Statuses": "Each has a coin for every turn left. End those with none, try to slip a hold, "
                "take a coin off each, and suffer what they do.",
                "2 Quick action": "One, if you have one and can pay for it.",
                "3 Action": "One of those below.",
            },
            "Actions": {
                "Attack": "An enemy in range and in sight.",
                "Move": "Discard a card. A diagonal is one step. Stepping next to an enemy ends the move.",
                "Move and Attack": "Discard a Face card, move at least a square, and attack.",
                "Withdraw": "To leave an enemy's side, beat each at pull + Agility. Then Move.",
                **card_actions(arena),
                **({} if arena.winded_after is None else winded),
            },
            "An attack": attack_lines(arena),
            "The board": {
                "Range": "Free up to short range, at the weapon's penalty up to long range.",
                "Wall": "Blocks a move, and a line of sight from centre to centre.",
                "Low cover": "Blocks a move. A target next to it is in cover from attacks that cross it.",
                "Pit": "Blocks a move, but not an attack.",
            },
            "Combos": {
                "Cards": "From hand and Focus, by printed rank. A Small Straight is "
                f"{arena.straight_length} in a row, with an Ace {follows}.",
                "With an attack": f"{one_card}. If the ability's bonus gives a hit, show and discard it all.",
                "With a defense": f"{one_card}. If you would be hit, show and discard it all.",
                "As an action": "Show and discard it. There is no clash: deal its damage, less armor. Where "
                "it allows a reflex test, a pass halves the damage and avoids the rest.",
            },
            "Statuses": {
                status.name: f"{status_text(status, arena)} ({duration_text(status)})"
                for status in arena.statuses.values()
            },
            "Invented rules": invented_lines(self.rules),
        }
