# Publishes the site on every push. In the repository's settings, under Pages, set the source
# to "GitHub Actions".
name: Publish

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/puzzlepress
          key: puzzlepress-VERSION
      # If you installed puzzlepress from a git repository, put `--git URL` in place of `--version`.
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install puzzlepress --locked --version VERSION
      - id: pages
        uses: actions/configure-pages@v5
      - run: puzzlepress build --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: output
      - id: deploy
        uses: actions/deploy-pages@v4
