//! The game with hands: each step feels some places and sets them, so the strategy branches.

mod parse;
mod plan;
mod proofread;
mod rules;
mod search;

use std::sync::Arc;

use super::dodge::Dodge;
use super::{Game, Played};
use crate::game::{Bound, Bounds, Budget, HOPELESS, Replay, Report, Rules, Stopped, Visited, check};
use crate::source::phrase::count;
use crate::source::{Diagnostic, Result};
use plan::{Exit, Plan};
use proofread::Proofreader;
pub use rules::{Feel, Hands, Response};
use search::Solver;

/// The most different things that the hands may feel.
const MOST_READINGS: u32 = 4096;

pub struct Outcome {
    pub rules: Hands,
    pub plan: Plan,
    pub replay: Replay<Hands>,
}

pub fn solve(
    game: &Arc<Game>,
    dodge: Option<Dodge>,
    budget: &Budget<'_>,
) -> Result<(Report, Option<Dodge>, Played)> {
    let (setup, rules) = (&game.setup, Hands(game.clone()));
    let (mut plan, mut faults) =
        setup.strategy.as_ref().map(|node| parse::parse(node, setup)).transpose()?.unwrap_or_default();
    let (is_authored, cases) = (!plan.steps.is_empty(), setup.board.cases());
    if let Some(bound) = dodge.as_ref().filter(|_| !is_authored).map(|dodge| dodge.bound(setup)) {
        return Ok((Report::impossible(cases, bound), dodge, Played::Not));
    }
    if setup.board.faces.pow(setup.hands as u32) > MOST_READINGS {
        let error = Diagnostic::error(format!(
            "`hands` is too large: they could feel more than {MOST_READINGS} different things"
        ));
        return Err(error.help("use fewer hands or faces").limit());
    }
    let solver = match Solver::new(game, budget) {
        Ok(solver) => solver,
        Err(stopped) => return Ok((Report::unknown(cases, searched(1), stopped), dodge, Played::Not)),
    };
    let mut best = Plan::default();
    let bounds = match dodge {
        Some(_) => Bounds { lower: HOPELESS, upper: None, stopped: None },
        None => solver.solve(
            solver.set(rules.starts()),
            &mut best,
            &budget.share(if is_authored { 4 } else { 1 }),
        ),
    };
    let bound = dodge.as_ref().map_or_else(|| searched(bounds.lower), |dodge| dodge.bound(setup));
    let mut stopped = bounds.stopped;
    match (bounds.upper, stopped) {
        _ if is_authored => stopped = complete(&mut plan, &rules, &solver, &budget.share(2))?.or(stopped),
        (Some(_), _) => plan = best,
        (None, Some(stopped)) => return Ok((Report::unknown(cases, bound, stopped), dodge, Played::Not)),
        (None, None) => return Ok((Report::impossible(cases, bound), dodge, Played::Not)),
    }
    let replay = check(&rules, plan.strategy())?;
    let (reader, courtesy) = (Proofreader { rules: &rules, plan: &plan, replay: &replay }, budget.share(10));
    let mut advice = Vec::new();
    if is_authored {
        faults.extend(reader.faults(!faults.is_empty(), &courtesy));
        advice.extend(reader.unplayed().filter(|_| faults.is_empty()));
        let is_longer = |&least: &u32| faults.is_empty() && least == bounds.lower && least < replay.steps();
        advice.extend(bounds.upper.filter(is_longer).map(|least| reader.advice(least, &solver, &courtesy)));
    }
    let mut report = Report { advice, stopped, ..Report::checked(&replay, bound, faults) };
    if !replay.passes() {
        report.cases_passed = Some(reader.starts_passed());
    }
    Ok((report, dodge, Played::Hands(Box::new(Outcome { rules, plan, replay }))))
}

/// Fills each `solve` with the best strategy for what can reach it.
fn complete(
    plan: &mut Plan,
    rules: &Hands,
    solver: &Solver<'_>,
    budget: &Budget<'_>,
) -> Result<Option<Stopped>> {
    let replay = check(rules, plan.strategy())?;
    let (visits, mut stopped) = (replay.visits(), None);
    for step in 0..plan.steps.len() {
        for rule in 0..plan.steps[step].exits.len() {
            if plan.steps[step].exits[rule].0 != Exit::Solve {
                continue;
            }
            let here = visits
                .iter()
                .filter(|visit| visit.state == step && matches!(visit.what, Visited::Act { .. }));
            let reached = here.flat_map(|visit| visit.next()).filter(|&&(taken, _)| taken == rule);
            let first = plan.steps.len();
            let bounds = solver.solve(
                solver.set(reached.flat_map(|&(_, next)| visits[next].cases.iter().copied())),
                plan,
                budget,
            );
            stopped = stopped.or(bounds.stopped);
            plan.steps[step].exits[rule].0 = bounds
                .upper
                .map_or(Exit::Solve, |steps| if steps == 0 { Exit::Win } else { Exit::To(first) });
        }
    }
    Ok(stopped)
}

fn searched(lower: u32) -> Bound {
    let reason = match lower {
        0 => "Every arrangement is won already.".to_owned(),
        1 => "Some starts are not won already, so it takes a step.".to_owned(),
        HOPELESS => "A complete search of all that the player can come to know finds that the table always has a spin that avoids the win.".to_owned(),
        _ => format!("A complete search of every way to feel and set the places finds none that is sure to win in {}.", count(lower - 1, "step")),
    };
    Bound { steps: Some(lower).filter(|&lower| lower != HOPELESS), method: Bound::SEARCH, reason }
}
