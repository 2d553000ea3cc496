# Hats: the titles of puzzles.
title_line: "{prisoners} {prisoners|prisoner|prisoners} in a line, hats in {colours} colours"
title_together: "{prisoners} {prisoners|prisoner|prisoners} calling at once, hats in {colours} colours"
title_pass: "{prisoners} {prisoners|prisoner|prisoners} who may pass, hats in {colours} colours"

# Tables.
strategies_title: "Strategies for {prisoners} {prisoners|prisoner|prisoners} and {colours} colours"
strategy: Strategy
sure: Right for sure
expected: Right on average
chance: The team's chance
percent: In per cent
even_hats: Averages and chances assume that each hat is drawn by itself, with every colour equally likely.
strategy_copy: Call the next hat
strategy_pairs: Pairs
strategy_parity: Parity
strategy_sum: The sum
strategy_tables: These tables
strategy_rule: This rule
strategy_sampled: This rule, on a sample
strategy_guess: One guesses, the rest pass
strategy_hamming: Hamming's check number
strategy_checks: These check numbers
strategy_list: This list of lines
strategy_bound: No strategy can beat
first_rows: "These are the first {count} rows of {all}."
no_call: no call
code_title: The code
number: Number
colour: Colour
weighs: Hats that count for it
announced_as: As a sum, announce
decoded_as: As a difference, call
avoid_title: The lines that the team gives up
line: Line
hats_in_order: Hats, from prisoner 1 on
labels_title: Each prisoner's label
prisoner_heading: Prisoner
label: Label
in_binary: In binary
checks_given_up: "The team gives up the check {count|number|numbers} {numbers}."
