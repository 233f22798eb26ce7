format: jb-book
root: index
chapters:
  - file: workshop/house-rules
  - file: workshop/dice-lab
  - file: reference/rulings
  - file: reference/glossary
