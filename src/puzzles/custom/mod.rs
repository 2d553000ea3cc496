//! `kind: custom`: any one-player puzzle of hidden information, from the author's own rules.
//!
//! The host tabulates the rules into a [`Game`], the [`solver`] or the author gives a strategy, and
//! the checker's replay of it is [`explain`]ed.

mod dialect;
mod explain;
mod facts;
mod figures;
mod game;
mod keys;
mod names;
mod proofread;
mod reasons;
mod solver;
mod tables;
#[cfg(all(test, feature = "custom"))]
mod tests;

use std::sync::Arc;

use super::script::{Job, Task, encode};
use super::{Explain, Host, Kind, Solvable};
use crate::game::{Budget, HOPELESS, Report, Rules, Stopped, Strategy, check};
use crate::source::{Diagnostic, Result};
use explain::{Explained, Played};
pub use game::{Action, Answer, Effect, Game, Name, Outcome};
use keys::{Custom, Minimise};
use solver::symmetry::{self, Symmetry};
use solver::{Finding, Solver};

pub const KIND: Kind =
    Kind { name: "custom", keys: keys::KEYS, read: |fields, host| Ok(Arc::new(keys::read(fields, host)?)) };

impl Solvable for Custom {
    fn solve(&self, host: &dyn Host) -> Result<(Report, Box<dyn Explain>)> {
        let job = self.rules.job(&self.parameters, Task::Tabulate);
        let game = self.rules.run(&job, host, Game::is_sound)?;
        self.refuse_mean_with_opponent(&game)?;
        let finding = self.finding(&job, &game, host)?;
        let (bound, cases) = (reasons::bound(self, &game, &finding), Some(game.starts.into()));
        let (mut report, played) = match (&self.strategy, &finding.plan) {
            (Some(text), _) => {
                let (report, played) = proofread::proofread(self, &game, text, &finding, host)?;
                (report, Some(played))
            }
            (None, Some(plan)) => {
                let replay = check(&game, Strategy { states: plan.states(0) })?;
                (Report::checked(&replay, bound, Vec::new()), Some(Played::found(replay)))
            }
            (None, None) if finding.lower == HOPELESS => (Report::impossible(cases, bound), None),
            (None, None) => (Report::unknown(cases, bound, finding.stopped.unwrap_or(Stopped::Work)), None),
        };
        reasons::judge_mean(self, &game, &finding, played.as_ref(), &mut report);
        report.stopped =
            report.stopped.or(finding.stopped.filter(|_| !report.optimal && report.faults.is_empty()));
        report.advice.extend(game.unused.iter().map(|name| self.unused(name)));
        report.advice.extend(self.idle_observation(&game));
        Ok((report, Box::new(Explained { puzzle: self.clone(), game, finding, played })))
    }
}

impl Custom {
    /// What the host remembers, if its strategy still passes the checker, or else a fresh search.
    fn finding(&self, job: &Job, game: &Game, host: &dyn Host) -> Result<Finding> {
        let limits = host.limits();
        let key = encode(&("finding", job, self.minimise == Minimise::Average, limits.work, limits.memory));
        let recalled = host.recall(&key).and_then(|bytes| postcard::from_bytes::<Finding>(&bytes).ok());
        if let Some(finding) = recalled.filter(|finding| finding.holds_for(game)) {
            return Ok(finding);
        }
        let (symmetries, budget) = (self.symmetries(game)?, Budget::new(limits, host));
        let finding = Solver::new(game, &symmetries, self.minimise, &budget).best(&game.starts(), &budget);
        if !host.interrupted() {
            host.remember(&key, &encode(&finding));
        }
        Ok(finding)
    }

    fn symmetries(&self, game: &Game) -> Result<Vec<Symmetry>> {
        symmetry::verified(game).map_err(|fault| {
            Diagnostic::error(format!("symmetry {} does not hold", fault.number + 1))
                .at(&self.rules.definition("symmetries"))
                .note(fault.evidence)
                .help("correct it or remove it; symmetries only make the search faster")
                .wrong()
        })
    }

    fn refuse_mean_with_opponent(&self, game: &Game) -> Result<()> {
        let Some(key) = self
            .minimise_at
            .as_ref()
            .filter(|_| self.minimise == Minimise::Average && game.opponent_chooses())
        else {
            return Ok(());
        };
        Err(Diagnostic::error("there is no mean to minimise when the opponent has a choice")
            .at(key)
            .note("the rules use `either`, and its options have no chances")
            .help("write `minimise: worst`, or make the opponent's choices part of the cases")
            .into())
    }

    fn idle_observation(&self, game: &Game) -> Option<Diagnostic> {
        let is_idle = game.outcomes.len() == 1 && game.cases.len() > 1 && !game.can_be_won();
        (is_idle && self.rules.text().contains("def observe")).then(|| {
            Diagnostic::warning("`observe` gives the same result for every case and action")
                .at(&self.rules.definition("observe"))
                .help("check that it has a `return`")
        })
    }

    fn unused(&self, name: &str) -> Diagnostic {
        Diagnostic::warning(format!("nothing calls `{name}`"))
            .at(&self.rules.definition(name))
            .help("the puzzle is defined by `observe`, `change`, `wins`, `answer` and `allowed`")
    }
}
