"""Each switch as the sentence that it stands for, for the GM sheet and the exercises."""

from witless import Rules
from witless.minion import words


def tens_on_tests(rules: Rules) -> str:
    if rules.minion.tens_double_on_tests:
        return "A ten counts as two successes."
    return "A ten counts as one success, like any other."


def ties(rules: Rules) -> str:
    if rules.minion.heavy_armor_loses_ties:
        return "The defender wins a tie, unless they wear heavy armor."
    return "The defender wins a tie, whatever they wear."


def least_hit(rules: Rules) -> str:
    if rules.minion.hit_needs_a_success:
        return "An attack that would miss an unaware target always misses."
    return "Only the comparison matters, so an attack with no successes can hit on a tie."


def ganging_up(rules: Rules) -> str:
    if not rules.minion.gang_up_penalty:
        return "A defense loses no dice, however many came before it this round."
    whose = "the defender's own rank" + (" or higher" if rules.minion.gang_up_from != "same" else "")
    lost = words.dice(rules.minion.gang_up_penalty)
    return f"A defense loses {lost} for each earlier defense this round, counting only attacks from {whose}."


def bulk(rules: Rules) -> str:
    if penalty := rules.minion.heavy_armor_agility_penalty:
        return f"Heavy armor takes {words.dice(penalty)} off a Dodge."
    return "Heavy armor takes no dice off a Dodge unless the GM says so."


def attack_tens(rules: Rules) -> str:
    if rules.minion.attack_tens_add_damage:
        return "Add a die for each ten in the attack roll."
    return "Tens in the attack roll add nothing."


def damage_tens(rules: Rules) -> str:
    return "Each success is a wound" + (", and a ten is two." if rules.minion.tens_double_on_damage else ".")


def hit_difficulty(rules: Rules) -> str:
    if rules.minion.hit_difficulty == "successes":
        return "“To hit” comes off the attacker's successes."
    return "“To hit” raises the face that the attacker needs."
