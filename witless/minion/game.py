"""What Witless Minion brings to Witless."""

from witless.rules.games import Game

GAME = Game(
    name="minion",
    title="Witless Minion",
    order=1,
    schema="witless.minion.schema:MinionRules",
    compare="witless.minion.comparison:measure",
    compared=("attacks", "encounters"),
    widgets=("witless_widgets.minion", "witless_widgets.fights"),
)
