title: The puzzlepress gallery
description: Classic logic puzzles, each with a strategy that has been checked on every case.
language: en
