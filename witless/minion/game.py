"""What Witless Minion brings to Witless."""

from witless.rules.games import Game, Lessons

GAME = Game(
    name="minion",
    title="Witless Minion",
    order=1,
    schema="witless.minion.schema:MinionRules",
    invented="witless.minion.invented.sentences:invented_rules",
    compare="witless.minion.comparison:measure",
    compared=("attacks", "encounters"),
    rule_to_compare="minion.heavy_armor_loses_ties",
    inventing="witless_widgets.fights.inventing:INVENTING",
    commands=(
        "witless.minion.cli.attack:roll",
        "witless.minion.cli.attack:odds",
        "witless.minion.cli.encounter:encounter",
        "witless.minion.cli.encounter:cast",
    ),
    check_file="witless.minion.cli.checks:check_file",
    exercises={"minion": "witless_widgets.minion.exercises:KINDS"},
    lessons=Lessons(
        script="witless.minion.lesson:AttackLesson",
        key="attack",
        widget="witless_widgets.minion.guided_attack:GuidedAttack",
        ready=("first-attack",),
    ),
    playtests={"fight": "witless.minion.playtests:FIGHT"},
    chapters={"Witless Minion": ("minion/", "reference/gm-sheet")},
    widgets=("witless_widgets.minion", "witless_widgets.fights"),
)
