"""What the arena, with its dungeon, brings to Witless."""

from witless.rules.games import Game

GAME = Game(
    name="arena",
    title="Arena duel",
    order=2,
    schema="witless.arena.schema:ArenaRules",
    compare="witless.arena.balance.comparison:measure",
    compared=("fighters", "matchups"),
    widgets=("witless_widgets.arena", "witless_widgets.dungeon", "witless_widgets.lab"),
)
