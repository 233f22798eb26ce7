format: jb-book
root: index
chapters:
- file: core
- file: design
- file: more
- file: cells
- file: glue-number
- file: glued
- file: maths
- file: label-maths
- file: wide
- file: bash-cell
- file: results
- file: references
- file: genindex
