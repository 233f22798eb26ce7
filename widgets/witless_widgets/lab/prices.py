"""The price list as tables, and one build's bill."""

from witless import Rules
from witless.arena.pointbuy.builds import STATS, Line, ability_sets, wounds_price
from witless.rules.pointbuy import BONUSES
from witless_widgets.kit import Child, Html, book_rules, signed, table, tag
from witless_widgets.lab.subjects import names_in

# Each table of prices, with its heading and the table of the rules that it prices.
GEAR = {
    "weapons": ("Weapon", "weapons"),
    "armor": ("Armor", "armor"),
    "ability_sets": ("Abilities", "fighters"),
}


def offers(rules: Rules, tariff: str, abilities: str = "") -> dict[str, tuple[str, int | None]]:
    """List the name and price of all that a build may take of one kind, the cheapest first."""
    prices = rules.arena.point_buy
    usual = getattr(prices, tariff)
    names = names_in(rules, GEAR[tariff][1])
    keys = ability_sets(rules) if tariff == "ability_sets" else names
    return {
        key: (
            names[key],
            prices.weapon_price(key, abilities) if tariff == "weapons" else usual.get(key),
        )
        for key in sorted(keys, key=lambda key: (key not in usual, usual.get(key)))
    }


def price_text(price: int | None) -> str:
    return "no price" if price is None else str(price)


def stat_prices(rules: Rules | None = None) -> Html:
    prices = (rules or book_rules()).arena.point_buy
    rows = [[stat.capitalize(), *getattr(prices, stat)] for stat in STATS if stat != "skill"]
    rows += [["Physique, with a spell", *prices.spell_physique], ["Will, with a spell", *prices.spell_will]]
    return table(["Stat", *map(signed, BONUSES)], rows, "What the other stats cost")


def wound_prices(rules: Rules | None = None) -> Html:
    prices = (rules or book_rules()).arena.point_buy
    rows: list[list[str | int]] = [[f"The first {prices.free_wounds}", 0, 0]]
    for (bottom, top), price in zip(prices.bands, prices.wound_prices, strict=True):
        rows.append([f"{bottom + 1} to {top}", price, wounds_price(top, prices)])
    return table(["Wounds", "Each", "In all, at the top"], rows, "What Wounds cost")


def armor_prices(rules: Rules | None = None) -> Html:
    rows = ([name, price_text(price)] for name, price in offers(rules or book_rules(), "armor").values())
    return table(["Armor", "Points"], rows, "What armor costs")


def ability_prices(rules: Rules | None = None) -> Html:
    """Tabulate each set of abilities: its own price, and the prices that depend on it."""
    rules = rules or book_rules()
    prices, sets = rules.arena.point_buy, ability_sets(rules)
    rows: list[list[Child]] = [["The abilities", *(price_text(prices.ability_sets.get(key)) for key in sets)]]
    rows += [[f"Skill {signed(n)}", *(prices.skill_price(n, key) for key in sets)] for n in BONUSES]
    for weapon, (name, _) in offers(rules, "weapons").items():
        rows.append([name, *(price_text(prices.weapon_price(weapon, key)) for key in sets)])
    names = (tag("span", names_in(rules, "fighters")[key]) for key in sets)
    grid = table(["With those of the", *names], rows, "What abilities, Skill and weapons cost")
    return tag("div", grid, class_="l-prices")


def bill_table(lines: list[Line], rules: Rules) -> Html:
    def choice(line: Line) -> str:
        if line.tariff in GEAR:
            return f"{GEAR[line.tariff][0]}: {names_in(rules, GEAR[line.tariff][1])[str(line.value)]}"
        return f"{line.choice.capitalize()} {signed(int(line.value)) if line.choice in STATS else line.value}"

    return table(["Choice", "Points"], ([choice(line), price_text(line.price)] for line in lines), "The bill")
