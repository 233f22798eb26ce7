format: jb-book
root: index
chapters:
- file: widgets
- file: outputs
- file: figures
- file: files
- file: failing
