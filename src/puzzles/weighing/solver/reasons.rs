//! Why a number of weighings is too few.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::knowledge::{self, Knowledge};
use super::one_fake::Counts;
use super::{codes, fewest_steps, first_bound};
use crate::game::{Bound, Case, HOPELESS, Rules};
use crate::puzzles::weighing::rules::{Balance, Direction, Goal};
use crate::source::phrase::{count, grouped};

/// Two cases with different answers that no weighing tells apart. A balance sees only which coins
/// are heavier than the others, so these exist just when half the coins, or all, are fake.
pub fn look_alikes(balance: &Balance, cases: &[Case]) -> Option<[Case; 2]> {
    let (total, fakes) = (balance.coins.total(), balance.settings.fakes);
    if total != fakes && total != 2 * fakes {
        return None;
    }
    let everyone = (1u32 << total) - 1;
    let mut seen = FxHashMap::default();
    cases.iter().find_map(|&case| {
        let truth = balance.truth(case);
        let group: u32 = truth.fakes.iter().map(|coin| 1 << coin).sum();
        let heavier = if truth.direction == Some(Direction::Lighter) { everyone - group } else { group };
        let first = *seen.entry(heavier % everyone).or_insert(case);
        (balance.answer(first) != balance.answer(case)).then_some([first, case])
    })
}

/// How many sequences of outcomes some cases take up in a number of steps, and how many there are.
#[derive(Clone, Copy)]
pub struct Tally {
    pub needed: u64,
    pub available: u64,
}

impl Tally {
    pub fn of(balance: &Balance, cases: &[Case], steps: u32) -> Self {
        let settings = &balance.settings;
        let needed = match settings.goal {
            Goal::Name if settings.lies == 0 => cases.len() as u64,
            Goal::Direction if settings.lies == 0 => {
                cases.iter().map(|&case| balance.answer(case)).unique().count() as u64
            }
            Goal::Find if settings.lies == 0 => {
                let has_pair =
                    cases.windows(2).any(|pair| balance.answer(pair[0]) == balance.answer(pair[1]));
                cases.len() as u64 - u64::from(has_pair)
            }
            _ => knowledge::load(settings, &Knowledge::of(balance, cases).0.cases, steps),
        };
        Self { needed, available: settings.outcomes().saturating_pow(steps) }
    }

    /// The count as a sentence, if it shows that the steps are too few.
    pub fn shortfall(balance: &Balance, cases: &[Case], steps: u32) -> Option<String> {
        let Self { needed, available } = Self::of(balance, cases, steps);
        let because = match balance.settings.lies {
            0 if needed == cases.len() as u64 => "",
            0 => " to be told apart",
            _ => ", counting those with wrong readings",
        };
        (needed > available).then(|| {
            let (cases, steps) = (count(cases.len(), "case"), count(steps, "weighing"));
            format!(
                "{cases} need {} different sequences of outcomes{because}, and {steps} can give only {}",
                grouped(needed),
                grouped(available)
            )
        })
    }
}

/// One way to start on suspects that may each be heavy or light.
pub struct Opening {
    /// How many suspects go on the scales.
    pub weighed: u64,
    /// The cases after the fullest scale tips, and after all balance, with the steps that they still need.
    pub tipped: (u64, u32),
    pub balanced: (u64, u32),
}

/// Every first weighing, but for those with needless spare coins or unevenly loaded scales, which
/// are never better. There are none when the puzzle is not of the kind that starts this way.
pub fn openings(balance: &Balance) -> Vec<Opening> {
    let (settings, counts) = (&balance.settings, Counts(balance));
    if !settings.is_plain() || settings.direction.is_some() || settings.goal == Goal::Direction {
        return Vec::new();
    }
    let (suspects, spares) = (balance.coins.suspects().len() as u64, balance.coins.spares().len() as u64);
    let scales = u64::from(settings.scales);
    let opening = |weighed: u64| {
        // The smallest room that takes them all gives the most even spread.
        let even = weighed.div_ceil(scales);
        let fullest =
            (even..=even + 2).find_map(|room| counts.spread(weighed, spares, room))?.into_iter().max()?;
        let rest = suspects - weighed;
        Some(Opening {
            weighed,
            tipped: (fullest, counts.need_sided(fullest.div_ceil(2), fullest / 2, false)),
            balanced: (2 * rest + u64::from(settings.maybe_none), counts.need_open(rest)),
        })
    };
    (1..=suspects).filter_map(opening).collect()
}

/// The bound `lower` with the simplest argument that proves it. `case` puts a case in words.
pub fn bound(balance: &Balance, lower: u32, case: impl Fn(Case) -> String) -> Bound {
    let (settings, starts) = (&balance.settings, balance.starts());
    if lower == HOPELESS {
        let alike = look_alikes(balance, &starts)
            .into_iter()
            .flatten()
            .map(|alike| format!("\"{}\"", case(alike)))
            .join(" and ");
        let reason = format!(
            "Every weighing comes out the same for {alike}, because a balance only compares coins with each other."
        );
        return Bound { steps: None, method: "alike", reason };
    }
    let Some(fewer) = lower.checked_sub(1) else {
        return Bound {
            steps: Some(0),
            method: "trivial",
            reason: "There is only one possible answer.".to_owned(),
        };
    };
    let too_few = count(fewer, "weighing");
    let (method, reason) = if fewer == 0 {
        ("counting", "There is more than one possible answer, so a weighing is needed.".to_owned())
    } else if let Some(shortfall) = Tally::shortfall(balance, &starts, fewer) {
        ("counting", format!("{shortfall}."))
    } else if lower > first_bound(balance) {
        let kind = if settings.fixed { "fixed strategy" } else { "strategy" };
        (Bound::SEARCH, format!("A complete search found no {kind} of {too_few}."))
    } else if lower > fewest_steps(balance, &starts) && codes::is_barred_by_parity(balance, fewer) {
        (
            "parity",
            format!(
                "In {too_few}, the coins would need every pattern of places but the empty one and one other, and then some pans are uneven."
            ),
        )
    } else if !settings.is_plain() {
        let readings = count(2 * settings.lies + 1, "reading");
        (
            "outvoting",
            format!(
                "Two answers must differ in {readings}, or wrong readings could make one look like the other."
            ),
        )
    } else if settings.direction.is_some() {
        ("odd_coin", "A single weighing holds an even number of coins, so one coin stays off, and it looks the same as no fake.".to_owned())
    } else if settings.goal == Goal::Direction {
        ("both_pans", "A single weighing says nothing of a suspect that stays off, and suspects on both pans make a tilt mean either direction.".to_owned())
    } else {
        (
            "first_weighing",
            format!(
                "Every first weighing has an outcome that leaves more than {} can settle.",
                count(fewer - 1, "further weighing")
            ),
        )
    };
    Bound { steps: Some(lower), method, reason }
}
