format: jb-book
root: index
parts:
  - caption: Witless Minion
    chapters:
      - file: minion/first-attack
      - file: minion/dice
      - file: minion/turns
      - file: minion/attack
      - file: minion/damage
      - file: minion/wounds
      - file: minion/complications
      - file: minion/ranks
      - file: minion/abilities
      - file: minion/fight
      - file: minion/above-your-rank
  - caption: Running a fight
    chapters:
      - file: minion/tracker
      - file: minion/players
      - file: minion/evening
      - file: minion/encounters
      - file: minion/planner
      - file: minion/cast
      - file: minion/characters
      - file: minion/sheets
      - file: reference/gm-sheet
  - caption: The arena duel
    chapters:
      - file: arena/first-duel
      - file: arena/setup
      - file: arena/actions
      - file: arena/attacks
      - file: arena/watch
      - file: arena/combos
      - file: arena/fighters
      - file: arena/statuses
      - file: arena/terrain
      - file: arena/bots
      - file: arena/good-play
      - file: arena/play
  - caption: The dungeon
    chapters:
      - file: dungeon/delve
      - file: dungeon/treasure
      - file: dungeon/monsters
      - file: dungeon/play
      - file: dungeon/watch
      - file: dungeon/editor
      - file: dungeon/summary
      - file: dungeon/pieces
  - caption: The workshop
    chapters:
      - file: workshop/invent
      - file: workshop/house-rules
      - file: workshop/compare
      - file: workshop/dice-lab
      - file: workshop/balance
      - file: workshop/questions
      - file: workshop/point-buy
      - file: workshop/backup
      - file: workshop/your-book
      - file: workshop/playtests
  - caption: Reference
    chapters:
      - file: reference/rulings
      - file: reference/glossary
      - file: reference/credits
