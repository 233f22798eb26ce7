"""The printed text of fighters, gear and statuses, made from their data."""

from collections.abc import Iterable, Mapping

from witless.arena.engine.effects import ON_A_FOE, ON_THE_USER, Effect
from witless.arena.engine.figures import cards_kept
from witless.arena.schema import Ability, ArenaRules, Armor, Constant, Status, Weapon
from witless.words import count, listed, signed

__all__ = ["duration_text", "status_text"]

TIMINGS = {"attack": "With an attack", "defense": "With a defense", "action": "Action"}


def _present(*clauses: tuple[object, str]) -> list[str]:
    """Keep the text of each clause whose first item is true."""
    return [text for applies, text in clauses if applies]


def _sentences(clauses: Iterable[str], otherwise: str = "No effect.") -> str:
    return " ".join(f"{clause[0].upper()}{clause[1:]}." for clause in clauses) or otherwise


def _status_name(status: str | None, rules: ArenaRules) -> str:
    return rules.statuses[status].name if status else ""


def _effects(effects: Mapping[str, Effect], ability: Ability, rules: ArenaRules) -> list[str]:
    return [
        effect.says(value, rules) for name, effect in effects.items() if (value := getattr(ability, name))
    ]


def timing(ability: Ability) -> str:
    return "Quick action" if ability.quick else TIMINGS[ability.when]


def ability_text(ability: Ability, rules: ArenaRules) -> str:
    """Describe what an ability does, for the text after its name and timing."""
    effects = _effects(ON_A_FOE, ability, rules)
    direct = ability.damage and ability.when != "attack"
    harm = _present((direct, f"takes {ability.damage} damage less armor")) + effects
    within = "next to you" if ability.reach == 1 else f"within {ability.reach} squares"
    foe = {"attack": "the target", "defense": "the attacker", "action": f"a foe {within}"}[ability.when]
    area = count(ability.area, "square")
    bonuses = _present(
        (ability.accuracy, f"{signed(ability.accuracy)} to hit"),
        (ability.damage and ability.when == "attack", f"{signed(ability.damage)} damage"),
        (ability.guard, f"{signed(ability.guard)} defense"),
    )
    escape = _present(
        (ability.damage, "halves the damage"),
        (effects, "avoids the rest" if ability.damage else "avoids it"),
    )
    gains = _effects(ON_THE_USER, ability, rules)
    return _sentences(
        _present(
            (ability.cost, f"pay {count(ability.cost, 'Wound')}"),
            (ability.reach and ability.when == "attack", f"only against a foe {within}"),
            (bonuses, listed(bonuses)),
            (ability.block, f"take {ability.block} less damage"),
            (ability.step, f"move up to {count(ability.step, 'square')}, as if no foe could engage you"),
            (harm, f"{foe} {listed(harm)}"),
            (
                harm and ability.area,
                f"also hits foes within {area} of that one, unless a wall is between",
            ),
            (ability.pierce, f"ignores {ability.pierce} armor"),
            (harm and ability.reflex, f"a reflex test {listed(escape)}"),
            (ability.drain, "regain as many Wounds as the foe loses"),
            (gains, listed(gains)),
        )
    )


def constant_text(constant: Constant, rules: ArenaRules) -> str:
    return _sentences(
        _present(
            (constant.keeps, f"you may keep {count(cards_kept(rules, constant), 'card')} when you Assess"),
            (constant.extra_cards, f"hold {count(constant.extra_cards, 'more card')} in your hand"),
            (constant.assess_heal, f"regain {count(constant.assess_heal, 'Wound')} when you Assess"),
            (
                constant.fury,
                f"{signed(constant.fury)} damage on a hit while you have half your Wounds or fewer",
            ),
            (constant.shield, f"{signed(constant.shield)} defense against attackers who are not next to you"),
            (constant.skirmish, f"any card worth {constant.skirmish} or more pays for Move and Attack"),
            (constant.withdraw, f"{signed(constant.withdraw)} to withdraw"),
        )
    )


def range_text(weapon: Weapon) -> str:
    """Describe a weapon's ranges and their penalties."""
    text = "next square" if weapon.reach == 1 else f"up to {weapon.short_range}"
    if weapon.reach > weapon.short_range:
        text += f", or {weapon.reach} at {signed(-weapon.long_penalty)}"
    return f"{text}; {signed(-weapon.close_penalty)} when adjacent" if weapon.close_penalty else text


def specials_text(weapon: Weapon, rules: ArenaRules) -> str:
    """Describe a weapon's special properties. A plain weapon gives an empty string."""
    return _sentences(
        _present(
            (weapon.kind == "spell", "a spell: defended with Will"),
            (weapon.pierce, f"ignores {weapon.pierce} armor"),
            (weapon.keen, "keen: an Ace on the damage pull is critical"),
            (weapon.inflicts, f"a Face card on the damage pull: {_status_name(weapon.inflicts, rules)}"),
        ),
        otherwise="",
    )


def armor_text(armor: Armor) -> str:
    costs = _present(
        (armor.move_penalty, f"{armor.move_penalty} Move"),
        (armor.agility_penalty, f"{armor.agility_penalty} Agility"),
    )
    stops = f"stops {armor.value} damage" if armor.value else "stops no damage"
    return _sentences([f"{stops}, and costs {listed(costs)}" if costs else stops])


def status_text(status: Status) -> str:
    """Describe what a status does to its bearer."""
    shifts = _present(
        (status.attack, f"{signed(status.attack)} to hit"),
        (status.defense, f"{signed(status.defense)} defense"),
        (status.damage, f"{signed(status.damage)} damage on a hit"),
        (status.armor, f"{signed(status.armor)} armor"),
        (status.move, f"{signed(status.move)} Move"),
    )
    return _sentences(
        _present(
            (status.stuns, "lose your action"),
            (status.holds, "you cannot move"),
            (status.bleed, f"lose {count(status.bleed, 'Wound')} as each of your turns starts"),
            (status.regenerate, f"regain {count(status.regenerate, 'Wound')} as each of your turns starts"),
            (shifts, listed(shifts)),
        )
    )


def duration_text(status: Status) -> str:
    """Say how long a status lasts."""
    return count(status.turns, "turn") if status.turns else "until your next turn"


def resistance_text(status: Status, rules: ArenaRules) -> str:
    """Describe the test that resists a status, or return an empty string if it has none."""
    stat = status.stat.capitalize()
    return {
        "automatic": "",
        "check": f"{stat} check of {rules.check_number}",
        "contest": f"{stat} contest side by side, again each turn",
    }[status.test]
