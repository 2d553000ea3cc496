title: My puzzles
description: Logic puzzles, solved and checked.
language: en

# With the address of the published site you also get a sitemap, a feed and link previews.
# The GitHub Pages workflow supplies it for you.
# base_url: https://example.org/puzzles/
