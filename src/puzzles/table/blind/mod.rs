//! The game without hands: one fixed sequence of moves must win from every start, under every spin.

mod complete;
mod escape;
mod ladder;
mod mend;
mod parse;
mod proofread;
mod rules;
mod script;

use fixedbitset::FixedBitSet;

use super::board::{Board, Goal};
use super::dodge::Dodge;
use super::{Game, Played};
use crate::game::{Bound, Budget, Course, Report, Status, Stopped, Sweep};
use crate::source::Result;
use crate::source::phrase::{count, grouped};
pub use escape::Escape;
pub use ladder::{Ladder, legal_moves};
use parse::Parsed;
use proofread::Proofreader;
use rules::Blind;
pub use script::Script;

pub struct Outcome {
    pub ladder: Ladder,
    pub script: Script,
    /// There is none if there is no strategy, or if a limit came before the end of the check.
    pub sweep: Option<Sweep>,
}

pub fn solve(
    game: &Game,
    dodge: Option<Dodge>,
    budget: &Budget<'_>,
) -> Result<(Report, Option<Dodge>, Played)> {
    let setup = &game.setup;
    let parsed = setup.strategy.as_ref().map(|node| parse::parse(node, setup)).transpose()?;
    let is_authored = parsed.is_some();
    let Parsed { mut script, is_open, mut faults } = parsed.unwrap_or_else(|| Parsed {
        script: Script::new(setup.named_moves()),
        is_open: true,
        faults: Vec::new(),
    });
    let ladder = Ladder::climb(game);
    let dodge = dodge.or_else(|| ladder.dodge(game));
    let bound = dodge.as_ref().map_or_else(|| counting(&setup.board), |dodge| dodge.bound(setup));
    let cases = setup.board.cases();
    let mut sweep = None;
    let report = if dodge.is_some() && is_open && script.main.is_empty() && faults.is_empty() {
        Report::impossible(cases, bound)
    } else {
        match play(game, &ladder, &mut script, is_open && dodge.is_none() && faults.is_empty(), budget) {
            Err(stopped) if faults.is_empty() => Report::unknown(cases, bound, stopped),
            Err(stopped) => {
                Report { status: Status::Faulty, faults, ..Report::unknown(cases, bound, stopped) }
            }
            Ok((played, stopped)) => {
                let reader = Proofreader { game, ladder: &ladder, script: &script, bound: &bound, budget };
                faults.extend(reader.faults(&played));
                let advice =
                    if is_authored && faults.is_empty() { reader.advice(&played) } else { Vec::new() };
                let passed = |sure: &_| starts_passed(game, &script.moves[played.order()[0]].turns, sure);
                let report = Report { advice, stopped, ..played.report(bound, faults, passed) };
                sweep = Some(played);
                report
            }
        }
    };
    Ok((report, dodge, Played::Blind(Box::new(Outcome { ladder, script, sweep }))))
}

/// Checks the script, having completed it if it is open. Also tells what cut a completion short.
fn play(
    game: &Game,
    ladder: &Ladder,
    script: &mut Script,
    is_open: bool,
    budget: &Budget<'_>,
) -> Result<(Sweep, Option<Stopped>), Stopped> {
    let mut stopped = None;
    if is_open {
        // The check takes about this much, and it is kinder to stop before it than halfway through.
        let moves = counting(&game.setup.board).steps.unwrap_or(0) as usize;
        budget.share(1).spend(moves * game.patterns.all().len() / 4)?;
        if script.main.is_empty() {
            ladder.write(script);
        } else {
            stopped = complete::complete(game, ladder, script, budget)?;
        }
    }
    let actions = script.moves.iter().map(|each| each.turns.clone());
    let course = Course::new(&Blind { game, is_strict: true }, actions, budget)?;
    Ok((Sweep::new(course, script.expand(&script.main), budget)?, stopped))
}

/// The table does not spin before the first move, so the spins of one pattern may fare differently.
fn starts_passed(game: &Game, first: &[u32], sure: &FixedBitSet) -> u64 {
    let (patterns, first) = (&game.patterns, game.setup.board.code(first));
    let starts = (0..patterns.arrangements()).filter(|&code| !patterns.is_winning_code(code));
    let after = starts.map(|code| patterns.of_code(patterns.turned(code, first)));
    after.filter(|&pattern| patterns.is_won(pattern) || sure.contains(pattern as usize)).count() as u64
}

fn counting(board: &Board) -> Bound {
    let cases = board.cases().unwrap_or_default();
    let steps = cases / board.won();
    let wins = if board.goal == Goal::Same { grouped(board.won()) } else { "one".to_owned() };
    let reason = match cases {
        0 => "Every arrangement is won already.".to_owned(),
        1 => "One start is not won already, and it takes a move.".to_owned(),
        _ => format!(
            "Even if the table never spun, each move could win for only {wins} of the {} starts that are not won already. That takes {}.",
            grouped(cases),
            count(steps, "move")
        ),
    };
    Bound { steps: Some(steps as u32), method: "counting", reason }
}
