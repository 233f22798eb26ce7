"""What Witless Minion brings to Witless."""

from witless.rules.games import Game

GAME = Game(
    name="minion",
    title="Witless Minion",
    order=1,
    schema="witless.minion.schema:MinionRules",
    widgets=("witless_widgets.minion", "witless_widgets.fights"),
)
