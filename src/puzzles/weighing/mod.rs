//! `kind: weighing`: finding fake coins with a balance.
//!
//! [`rules`] says what a balance does, [`solver`] finds strategies, [`notation`] reads the author's,
//! and [`show`] draws what the checker has passed.

mod coins;
mod notation;
mod rules;
mod settings;
mod show;
mod solver;
mod standing;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::notation::{proofread, text_of};
use super::{Explain, Host, Kind, Solvable};
use crate::figure::Words;
use crate::game::{Bound, Budget, HOPELESS, Report, Rules, Status, check};
use crate::source::phrase::count;
use crate::source::{Diagnostic, Excerpt, Fields, Result, Span};
use notation::spelling::Manner;
use rules::Balance;
use show::{Played, Shown};

pub const KIND: Kind = Kind { name: "weighing", keys: settings::KEYS, read };

struct Puzzle {
    balance: Arc<Balance>,
    strategy: Option<Excerpt>,
    /// Where the table starts, and its text.
    answers: Option<(Span, Vec<notation::answers::Text>)>,
}

fn read(fields: &mut Fields<'_>, _: &dyn Host) -> Result<Arc<dyn Solvable>> {
    let strategy = fields.read("strategy", text_of);
    let answers = fields
        .key("answers")
        .map(|key| key.span.clone())
        .zip(fields.read("answers", notation::answers::text_of));
    let (coins, settings) = settings::read(fields)?;
    Ok(Arc::new(Puzzle { balance: Arc::new(Balance::new(coins, settings)), strategy, answers }))
}

impl Solvable for Puzzle {
    fn solve(&self, host: &dyn Host) -> Result<(Report, Box<dyn Explain>)> {
        let budget = Budget::new(host.limits(), host);
        let (report, played) = match &self.strategy {
            Some(text) => self.proofread(text, &budget)?,
            None => self.find_strategy(&budget)?,
        };
        let shown = Shown { balance: Arc::clone(&self.balance), played, lower_bound: report.bound.steps };
        Ok((report, Box::new(shown)))
    }
}

impl Puzzle {
    fn bound(&self, lower: u32) -> Bound {
        solver::reasons::bound(&self.balance, lower, |case| {
            show::case_name(&self.balance, case, Words::built_in())
        })
    }

    fn find_strategy(&self, budget: &Budget<'_>) -> Result<(Report, Option<Played>)> {
        let (balance, settings) = (&*self.balance, &self.balance.settings);
        let answer = solver::solve(balance, settings.budget, budget);
        let (bound, cases) = (self.bound(answer.lower), Some(balance.starts().len() as u64));
        let Some((_, strategy)) = answer.best else {
            return Ok((
                answer.stopped.map_or_else(
                    || Report::impossible(cases, bound.clone()),
                    |stopped| Report::unknown(cases, bound.clone(), stopped),
                ),
                None,
            ));
        };
        let replay = check(balance, strategy)?;
        let report = Report::checked(&replay, bound, Vec::new());
        let played = Played {
            replay,
            labels: Vec::new(),
            flaws: Vec::new(),
            is_fixed: settings.fixed,

            manner: Manner::Plain,
        };
        Ok((Report { stopped: answer.stopped.filter(|_| !report.optimal), ..report }, Some(played)))
    }

    fn proofread(&self, text: &Excerpt, budget: &Budget<'_>) -> Result<(Report, Option<Played>)> {
        let (balance, settings) = (&*self.balance, &self.balance.settings);
        let reader = notation::Reader::new(balance, budget);
        let mut read = proofread(&reader, text)?;
        let mut faults = std::mem::take(&mut read.faults);
        let first_line = text.span_of(text.text.trim().lines().next().unwrap_or_default());
        if settings.fixed && !read.is_fixed {
            let fault = Diagnostic::error(
                "`fixed: true` asks for weighings that are chosen in advance, but this strategy has branches",
            );
            faults
                .push(fault.at(&first_line).help("list the weighings, one on each line, or remove `fixed`"));
        }
        let mut with_answers = None;
        match &self.answers {
            Some((key, _)) if !read.is_fixed => {
                let fault = Diagnostic::error("`answers` belongs to a list of weighings without branches");
                faults.push(fault.at(key).help("put each verdict in its branch, and remove `answers`"));
            }
            Some((key, table)) => {
                let (replay, more) = notation::answers::apply(&reader, &read.replay, table, key)?;
                with_answers = Some(replay);
                faults.extend(more);
            }
            None => {}
        }
        let steps = read.replay.steps();
        if let Some(most) = settings.budget.filter(|&most| steps > most && faults.is_empty()) {
            let fault = Diagnostic::error(format!(
                "the strategy takes {}, but `weighings` allows {most}",
                count(steps, "weighing")
            ));
            faults.push(fault.at(&first_line).help("shorten it, or allow more"));
        }
        let mut lower = solver::first_bound(balance);
        if let Some(stopped) = read.stopped.filter(|_| faults.is_empty()) {
            return Ok((Report::unknown(Some(read.replay.score().0), self.bound(lower), stopped), None));
        }

        // Only a right strategy that is longer than the quick bound is worth a search for a better one.
        let (mut best, mut stopped) = (None, None);
        if faults.is_empty() && lower < steps && lower != HOPELESS {
            let answer = solver::solve(balance, Some(steps - 1), budget);
            let shorter = answer.best.map(|(_, strategy)| check(balance, strategy)).transpose()?;
            (lower, best, stopped) = (
                answer.lower,
                shorter.filter(|replay| replay.passes()).map(|replay| replay.steps()),
                answer.stopped,
            );
        }
        let mut report =
            Report::checked(with_answers.as_ref().unwrap_or(&read.replay), self.bound(lower), faults);
        report.advice = read.advice(&reader, &report, best);
        report.stopped = stopped.filter(|_| report.status == Status::Solved);
        let is_fixed = read.is_fixed;
        let flaws = if with_answers.is_some() { Vec::new() } else { read.flaws };
        let replay = with_answers.unwrap_or(read.replay);
        Ok((report, Some(Played { replay, labels: read.labels, flaws, is_fixed, manner: reader.manner() })))
    }
}
