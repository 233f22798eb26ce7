from witless.rules.games import Game

GAME = Game(
    name="tug",
    title="Tug of war",
    schema="witless.tug.schema:TugRules",
    commands=("witless.tug.cli:pull",),
    widgets=("witless.tug",),
)
