format: jb-book
root: index
parts:
  - caption: "Witless Minion: Learn"
    chapters:
      - file: minion/index
      - file: minion/first-attack
  - caption: "Witless Minion: Rules"
    chapters:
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
      - file: reference/gm-sheet
  - caption: "Witless Minion: Play"
    chapters:
      - file: minion/evening
      - file: minion/cast
      - file: minion/tracker
        sections:
          - file: minion/players
  - caption: "Witless Minion: Tools"
    chapters:
      - file: minion/encounters
      - file: minion/planner
      - file: minion/characters
      - file: minion/sheets
  - caption: "The arena duel: Learn"
    chapters:
      - file: arena/index
      - file: arena/first-duel
      - file: arena/watch
  - caption: "The arena duel: Rules"
    chapters:
      - file: arena/setup
      - file: arena/actions
      - file: arena/attacks
      - file: arena/combos
      - file: arena/fighters
      - file: arena/statuses
      - file: arena/terrain
      - file: arena/summary
  - caption: "The arena duel: Play"
    chapters:
      - file: arena/play
      - file: arena/bots
      - file: arena/good-play
  - caption: "The arena duel: Tools"
    chapters:
      - file: workshop/point-buy
      - file: workshop/balance
      - file: workshop/questions
  - caption: The dungeon
    chapters:
      - file: dungeon/delve
      - file: dungeon/treasure
      - file: dungeon/monsters
      - file: dungeon/summary
      - file: dungeon/play
      - file: dungeon/watch
      - file: dungeon/pieces
      - file: dungeon/editor
  - caption: The workshop
    chapters:
      - file: workshop/invent
      - file: workshop/house-rules
      - file: workshop/compare
      - file: workshop/dice-lab
      - file: workshop/your-book
      - file: workshop/playtests
      - file: workshop/backup
  - caption: Reference
    chapters:
      - file: reference/rulings
      - file: reference/glossary
      - file: reference/credits
