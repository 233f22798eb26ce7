"""What statuses and abilities are worth in Wounds, judged from their data alone."""

from witless.arena.bots.weights import Weights
from witless.arena.cards import DECK
from witless.arena.engine.match import Kit, Match
from witless.rules.arena import Ability, Status

EVEN = 0.5
# A hold that is contested every turn lasts about this share of its counters.
CONTEST_LASTS = 0.6


def pass_chance(match: Match, bonus: int, number: int) -> float:
    return sum(match.values.alone[card] + bonus >= number for card in DECK) / len(DECK)


def contest_chance(match: Match, lead: int) -> float:
    """About how often a blind pull wins against another, with this lead in bonuses."""
    values = [match.values.alone[card] for card in DECK[::4]]
    wins = sum(a + lead > b for a in values for b in values)
    ties = sum(a + lead == b for a in values for b in values)
    return (wins + ties / 4) / len(values) ** 2


def status_worth(status: Status, weights: Weights) -> float:
    """What a status is worth to its bearer, over all the time that it lasts."""
    attacking = status.attack * weights.point + status.damage * EVEN
    defending = status.defense * weights.point + status.armor * EVEN
    lost = status.bleed + status.stuns * weights.action + status.holds * weights.square
    return (attacking - lost) * status.turns + defending * (status.turns + EVEN)


def harm_worth(match: Match, kit: Kit, foe: Kit, status_id: str | None, weights: Weights) -> float:
    """What it is worth to try to inflict a status on a foe."""
    if status_id is None:
        return 0.0
    status = match.arena.statuses[status_id]
    sticks = 1.0
    if status.test == "check":
        sticks -= pass_chance(match, foe.stat(status.stat), match.arena.check_number)
    elif status.test == "contest":
        sticks = CONTEST_LASTS * contest_chance(match, kit.stat(status.stat) - foe.stat(status.stat))
    return -sticks * status_worth(status, weights)


def side_worth(match: Match, kit: Kit, foe: Kit, ability: Ability, weights: Weights) -> float:
    """The worth of everything but a clash's own numbers and healing, once an ability is shown."""
    worth = harm_worth(match, kit, foe, ability.inflicts, weights) + ability.push * weights.square
    if ability.when != "attack":
        armor = max(0, foe.armor.value - ability.pierce)
        dodges = ability.reflex * pass_chance(match, foe.agility, match.arena.reflex_number)
        worth = (1 - dodges) * (worth + max(0, ability.damage - armor))
        worth += dodges * max(0, ability.damage // 2 - armor)
    if ability.gains:
        status = match.arena.statuses[ability.gains]
        worth += status_worth(status, weights)
        if ability.quick:
            worth += status.attack * weights.point + status.damage * EVEN
    return worth


def full_worth(match: Match, kit: Kit, foe: Kit, ability: Ability, weights: Weights) -> float:
    """Roughly what one use of an ability gains over an ordinary turn."""
    worth = side_worth(match, kit, foe, ability, weights) + ability.heal + ability.step * weights.square
    if ability.when == "action":
        return worth if ability.quick else worth - weights.action
    points = ability.accuracy + ability.guard
    if ability.when == "attack":
        worth += ability.damage + min(ability.pierce, foe.armor.value)
    shown = min(1.0, EVEN + points / len(DECK[::4]))
    return points * weights.point + shown * (worth + ability.block)
