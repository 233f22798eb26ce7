# Publishes the book on each push to the default branch.
# In the repository's settings, set Pages to "GitHub Actions".
name: Publish the book

on:
  push:
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publish:
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    concurrency: pages
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install vendor/witless-*.whl
      - if: hashFiles('packages.txt')
        run: python -m pip install -r packages.txt
      - run: witless build --out _build/pages
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/pages
      - id: deploy
        uses: actions/deploy-pages@v5
