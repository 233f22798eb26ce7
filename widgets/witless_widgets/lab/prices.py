"""The price list as tables, and one build's bill."""

from witless import Rules
from witless.arena.pointbuy import STATS, Line, ability_sets, wounds_price
from witless.rules.pointbuy import BONUSES
from witless_widgets.kit import Html, book_rules, columns, signed, stack, table

# Each table of prices, with its heading and the table of the rules that it prices.
GEAR = {
    "weapons": ("Weapon", "weapons"),
    "armor": ("Armor", "armor"),
    "ability_sets": ("Abilities", "fighters"),
}


def offers(rules: Rules, tariff: str) -> dict[str, tuple[str, int | None]]:
    """The name and the price of everything of one kind that a build may take, cheapest first."""
    entries, prices = getattr(rules.arena, GEAR[tariff][1]), getattr(rules.arena.point_buy, tariff)
    keys = ability_sets(rules) if tariff == "ability_sets" else entries
    ordered = sorted(keys, key=lambda key: (key not in prices, prices.get(key)))
    return {key: (entries[key].name, prices.get(key)) for key in ordered}


def price_text(price: int | None) -> str:
    return "no price" if price is None else str(price)


def stat_prices(rules: Rules | None = None) -> Html:
    prices = (rules or book_rules()).arena.point_buy
    rows = [[stat.capitalize(), *getattr(prices, stat)] for stat in STATS]
    rows += [["Physique, with a spell", *prices.spell_physique], ["Will, with a spell", *prices.spell_will]]
    return table(["Stat", *map(signed, BONUSES)], rows, "What each bonus costs")


def wound_prices(rules: Rules | None = None) -> Html:
    prices = (rules or book_rules()).arena.point_buy
    rows: list[list[str | int]] = [[f"The first {prices.free_wounds}", 0, 0]]
    for (bottom, top), price in zip(prices.bands, prices.wound_prices, strict=True):
        rows.append([f"{bottom + 1} to {top}", price, wounds_price(top, prices)])
    return table(["Wounds", "Each", "In all, at the top"], rows, "What Wounds cost")


def gear_prices(rules: Rules | None = None) -> Html:
    def listing(tariff: str, caption: str) -> Html:
        rows = ([name, price_text(price)] for name, price in offers(rules or book_rules(), tariff).values())
        return table([GEAR[tariff][0], "Points"], rows, caption)

    return columns(
        listing("weapons", "What weapons cost"),
        stack(
            listing("armor", "What armor costs"), listing("ability_sets", "What each set of abilities costs")
        ),
    )


def bill_table(lines: list[Line], rules: Rules) -> Html:
    def choice(line: Line) -> str:
        if line.tariff in GEAR:
            return f"{GEAR[line.tariff][0]}: {rules.value(f'arena.{GEAR[line.tariff][1]}')[line.value].name}"
        return f"{line.choice.capitalize()} {signed(int(line.value)) if line.choice in STATS else line.value}"

    return table(["Choice", "Points"], ([choice(line), price_text(line.price)] for line in lines), "The bill")
