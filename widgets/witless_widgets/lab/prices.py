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


def offers(rules: Rules, priced_in: str, abilities: str = "") -> dict[str, tuple[str, int | None]]:
    """List the name and price of all that a build may take of one kind, the cheapest first."""
    prices = rules.arena.point_buy
    usual = getattr(prices, priced_in)
    names = names_in(rules, GEAR[priced_in][1])
    keys = ability_sets(rules) if priced_in == "ability_sets" else names
    return {
        key: (
            names[key],
            prices.weapon_price(key, abilities) if priced_in == "weapons" else usual.get(key),
        )
        for key in sorted(keys, key=lambda key: (key not in usual, usual.get(key)))
    }


def price_text(price: int | None) -> str:
    return "no price" if price is None else str(price)


def stat_prices(rules: Rules | None = None) -> Html:
    prices = (rules or book_rules()).arena.point_buy
    rows = [[stat.capitalize(), *getattr(prices, stat)] for stat in STATS]
    spells = {"Physique": prices.spell_physique, "Will": prices.spell_will}
    rows += [[f"{stat}, with a spell", *its] for stat, its in spells.items() if its]
    return table(["Stat", *map(signed, BONUSES)], rows, "What stats cost")


def wound_prices(rules: Rules | None = None) -> Html:
    """Tabulate the whole price of each number of Wounds, in fives, so that nobody has to add them up."""
    prices = (rules or book_rules()).arena.point_buy
    rows = [[wounds, wounds_price(wounds, prices)] for wounds in prices.wounds[::5]]
    halves = rows[: -(-len(rows) // 2)], rows[-(-len(rows) // 2) :]
    tables = (
        table(["Wounds", "Points"], half, f"{half[0][0]} to {half[-1][0]} Wounds") for half in halves if half
    )
    return tag("div", tables, class_="l-price-lists")


def _price_list(rules: Rules, priced_in: str, caption: str) -> Html:
    rows = ([name, price_text(price)] for name, price in offers(rules, priced_in).values())
    return table([GEAR[priced_in][0], "Points"], rows, caption)


def armor_prices(rules: Rules | None = None) -> Html:
    return tag("div", _price_list(rules or book_rules(), "armor", "What armor costs"), class_="l-price-lists")


def ability_prices(rules: Rules | None = None) -> Html:
    """Tabulate the prices of the sets of abilities and of weapons, and any `extras` that a book adds."""
    rules = rules or book_rules()
    lists = (
        _price_list(rules, "ability_sets", "What abilities cost"),
        _price_list(rules, "weapons", "What weapons cost"),
    )
    fighters, weapons = names_in(rules, "fighters"), names_in(rules, "weapons")
    extras: list[list[Child]] = [
        [f"{fighters[key]}: {choice}", signed(extra)]
        for key, its in rules.arena.point_buy.extras.items()
        for choice, extra in (
            *zip((f"Skill {signed(bonus)}" for bonus in BONUSES), its.skill, strict=True),
            *((weapons[weapon], extra) for weapon, extra in its.weapons.items()),
        )
        if extra and key in fighters
    ]
    more = table(["With those of the", "Add"], extras, "Extras") if extras else None
    return tag("div", lists, more, class_="l-price-lists")


def bill_table(lines: list[Line], rules: Rules) -> Html:
    def choice(line: Line) -> str:
        if line.priced_in in GEAR:
            return f"{GEAR[line.priced_in][0]}: {names_in(rules, GEAR[line.priced_in][1])[str(line.value)]}"
        return f"{line.choice.capitalize()} {signed(int(line.value)) if line.choice in STATS else line.value}"

    return table(["Choice", "Points"], ([choice(line), price_text(line.price)] for line in lines), "The bill")
