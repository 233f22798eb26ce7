format: jb-book
root: index
chapters:
  - file: workshop/house-rules
  - file: reference/rulings
  - file: reference/glossary
