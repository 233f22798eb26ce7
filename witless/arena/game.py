"""What the arena, with its dungeon, brings to Witless."""

from witless.rules.games import Game, Lessons

GAME = Game(
    name="arena",
    title="Arena duel",
    order=2,
    schema="witless.arena.schema:ArenaRules",
    compare="witless.arena.balance.comparison:measure",
    compared=("fighters", "matchups"),
    samples="Duels a pairing",
    parts={"arena.dungeon": "Dungeon"},
    inventing="witless_widgets.arena.inventing:INVENTING",
    commands=(
        "witless.arena.cli.duel:duel",
        "witless.arena.cli.duel:replay",
        "witless.arena.cli.delve:dungeons",
        "witless.arena.cli.delve:delve",
        "witless.arena.cli.combos:combos",
        "witless.arena.cli.balance:balance",
        "witless.arena.cli.tune:tune",
        "witless.arena.cli.exploit:exploit",
    ),
    check_rules="witless.arena.cli.checks:check_rules",
    check_file="witless.arena.cli.checks:check_file",
    exercises={
        "arena": "witless_widgets.arena.exercises:KINDS",
        "dungeon": "witless_widgets.dungeon.exercises:KINDS",
    },
    lessons=Lessons(
        script="witless.arena.lesson:DuelLesson",
        key="duel",
        widget="witless_widgets.arena.guided_duel:GuidedDuel",
        ready=("first-duel",),
    ),
    chapters={
        "The arena duel": ("arena/", "workshop/balance", "workshop/point-buy", "workshop/questions"),
        "The dungeon": ("dungeon/",),
    },
    build_step="witless_widgets.lab.stored_run:build_run",
    playtests={"duel": "witless.arena.playtests:DUEL", "dungeon": "witless.arena.dungeon.playtests:DUNGEON"},
    invented="witless.arena.rule_text:invented_rules",
    widgets=("witless_widgets.arena", "witless_widgets.dungeon", "witless_widgets.lab"),
)
