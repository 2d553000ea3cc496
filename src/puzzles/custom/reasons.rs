//! What the solver proved, in sentences, and how a strategy's mean compares with it.

use num_rational::Ratio;

use super::Game;
use super::explain::Played;
use super::keys::{Custom, Minimise};
use super::names::Nouns;
use super::solver::{Finding, Proof};
use crate::figure::Words;
use crate::game::{Bound, HOPELESS, Report, Rules, Status};
use crate::source::Diagnostic;
use crate::source::phrase::{grouped, list};

pub const MOST_CASES_NAMED: usize = 4;

pub fn bound(puzzle: &Custom, game: &Game, finding: &Finding) -> Bound {
    let (nouns, steps) =
        (Nouns::of(puzzle, Words::built_in()), Some(finding.lower).filter(|&lower| lower != HOPELESS));
    let Some(least) = finding.least_total else {
        let method = match finding.proof {
            Proof::Counting { .. } => "counting",
            Proof::Volume => "volume",
            Proof::Stuck(_) => "lookalikes",
            Proof::Search => Bound::SEARCH,
        };
        return Bound { steps, method, reason: worst_case(&nouns, game, finding) };
    };
    let (method, subject) = match least.is_searched {
        true => (Bound::SEARCH, "A complete search"),
        false => ("counting", "Counting how many can be settled by each step"),
    };
    let (total, cases) = (nouns.action.count(least.steps), nouns.case.count(game.starts));
    let mean = decimal(least.steps, game.starts);
    Bound {
        steps,
        method,
        reason: format!("{subject} shows that the {cases} take at least {total} in all, a mean of {mean}."),
    }
}

pub fn worst_case(nouns: &Nouns, game: &Game, finding: &Finding) -> String {
    sentence(nouns, game, &finding.proof, finding.lower)
}

/// Why fewer than `lower` steps are not enough.
pub fn sentence(nouns: &Nouns, game: &Game, proof: &Proof, lower: u32) -> String {
    let action = &nouns.action;
    let fewer = match lower {
        0 => return "The answer is known from the start.".to_owned(),
        1 => return format!("The game is not over at the start, so it takes at least one {}.", action.one),
        HOPELESS => format!("any number of {}", action.many),
        _ => action.count(lower - 1),
    };
    match proof {
        Proof::Counting { need, capacity, of_answers: true } => format!(
            "There are {} possible answers, and however they are chosen, {fewer} can tell at most {} apart.",
            grouped(need),
            grouped(capacity)
        ),
        Proof::Counting { need, capacity, .. } => format!(
            "However they are chosen, {fewer} can settle at most {} of the {}.",
            grouped(capacity),
            nouns.case.count(need)
        ),
        Proof::Volume => format!(
            "The opponent can give each answer several runs of outcomes, and {fewer} have too few runs for them all."
        ),
        Proof::Stuck(cases) => {
            let named = cases.iter().take(MOST_CASES_NAMED).map(|&case| format!("\"{}\"", game.cases[case as usize]));
            let others = cases.len().checked_sub(MOST_CASES_NAMED).filter(|&more| more > 0);
            let names = list(named.chain(others.map(|more| format!("{} more", grouped(more)))), "and");
            let is_forbidden = |action| cases.iter().any(|&case| game.effect(case, action).is_forbidden);
            match cases.len() {
                _ if game.all_actions().all(is_forbidden) => {
                    format!("Among {names}, each {} is forbidden for some {}, so none may be made.", action.one, nouns.case.one)
                }
                1 => format!("If the {} is {names}, no {} is sure to end the game.", nouns.case.one, action.one),
                _ => format!("No {} is sure to rule out any of {names}, and no one answer fits them all.", action.one),
            }
        }
        Proof::Search if lower == HOPELESS => {
            "A complete search of all that the player could come to know finds no way to be sure of finishing.".to_owned()
        }
        Proof::Search => format!("A complete search shows that no strategy is sure to finish within {fewer}."),
    }
}

/// A mean to three places, without the zeros that would end it.
pub fn decimal(total: u64, cases: u32) -> String {
    let text = format!("{:.3}", total as f64 / f64::from(cases));
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Adds the mean to a report. When the mean is what is minimised, it decides what is optimal.
pub fn judge_mean(
    puzzle: &Custom,
    game: &Game,
    finding: &Finding,
    played: Option<&Played>,
    report: &mut Report,
) {
    let exact = |total: u64| Ratio::new(total, game.starts.into()).to_string();
    let total = played.and_then(Played::total).filter(|_| report.status == Status::Solved);
    report.scores.insert("average".to_owned(), total.map(exact).into());
    if puzzle.minimise == Minimise::Worst {
        return;
    }
    let least = finding.least_total.map(|least| least.steps);
    report.scores.insert("average_lower_bound".to_owned(), least.map(exact).into());
    report.optimal = total.is_some() && total == least;
    let best = finding.plan.as_ref().filter(|_| puzzle.strategy.is_some());
    let best = best.and_then(|plan| plan.length(game, &game.starts())).map(|length| length.total);
    if let Some((total, best)) = total.zip(best).filter(|(total, best)| best < total) {
        let (own, other) = (decimal(total, game.starts), decimal(best, game.starts));
        let advice = Diagnostic::advice(format!(
            "this strategy is right, but its mean is {own} and another's is {other}"
        ));
        report.advice.push(advice.help("`solve --notation`, without `strategy`, prints that one"));
    }
}
