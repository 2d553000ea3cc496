//! The chance that no strategy can beat in the game with passing.

use super::{anneal, cover};
use crate::game::Bound;
use crate::puzzles::hats::check::{Fraction, fraction};
use crate::puzzles::hats::setup::Setup;
use crate::puzzles::hats::wording::exact;
use crate::source::phrase::{count, grouped};

/// The least of the bounds that apply, with the simplest argument that gives it.
pub fn bound(setup: &Setup) -> (Fraction, Bound) {
    let (prisoners, colours) = (setup.prisoners as u64, u64::from(setup.colours.count()));
    // Only whole lines can be won.
    let whole = |chance: Fraction| match setup.lines() {
        Some(lines) => (chance * fraction(lines, 1)).floor() / fraction(lines, 1),
        None => chance,
    };
    let counting = format!(
        "A call is wrong on {} for each one on which it is right. A win takes a right call, and a lost line holds at most {}",
        count(colours - 1, "line"),
        count(prisoners, "wrong call"),
    );
    let mut bounds = vec![(whole(fraction(prisoners, prisoners + colours - 1)), "counting", counting)];
    if colours == 2 && prisoners % 2 == 0 {
        let reason = format!(
            "By van Wee's bound on covering codes (1988), this even number of prisoners loses at least 1 line in {}",
            grouped(prisoners)
        );
        bounds.push((whole(fraction(prisoners - 1, prisoners)), "theorem", reason));
    }
    if prisoners == 2 {
        let reason = format!(
            "A prisoner who calls for every hat that they may see wins 1 time in {} and no more. Otherwise each calls for at most {}, and is right on one line for each",
            grouped(colours),
            count(colours - 1, "hat"),
        );
        bounds.push((fraction(2 * (colours - 1), colours * colours), "pair", reason));
    }
    if let Some((won, lines)) = searched(setup) {
        let reason =
            format!("A complete search finds no strategy that wins more than {won} of the {lines} lines");
        bounds.push((fraction(won, lines), Bound::SEARCH, reason));
    }
    let (chance, method, reason) =
        bounds.into_iter().min_by(|one, other| one.0.cmp(&other.0)).expect("counting always applies");
    let reason = format!("{reason}, so the team's chance is at most {}.", exact(&chance));
    (chance, Bound { steps: None, method, reason })
}

fn searched(setup: &Setup) -> Option<(u64, u64)> {
    let (players, colours, lines) = (setup.prisoners, setup.colours.count() as usize, setup.lines()?);
    match colours {
        2 if players <= cover::MOST_PLAYERS => {
            Some((lines - u64::from(cover::smallest(players).count_ones()), lines))
        }
        _ if players > 2 && lines <= anneal::MOST_EXHAUSTED => {
            Some((anneal::most_won(players, colours) as u64, lines))
        }
        _ => None,
    }
}
